import type { Warning } from '../../base/warning';
import type { Model } from '../../model/model';
import type { RowPlan } from '../validation/rowPlan';
import { baselineWarnings } from './baseline';
import { targetWarnings } from './classes';
import { leakageWarnings } from './leakage';
import { placeholderWarnings } from './placeholders';
import { repeatWarnings } from './repeats';

/** What usually makes a tree wrong, the gravest first. Each check samples the table or passes over it once. */
export function diagnose(plan: RowPlan, model: Model): Warning[] {
  const { table } = plan;
  return [
    ...leakageWarnings(plan, model),
    ...baselineWarnings(model),
    ...placeholderWarnings(table),
    ...repeatWarnings(plan, model),
    ...targetWarnings(table, model),
  ];
}
