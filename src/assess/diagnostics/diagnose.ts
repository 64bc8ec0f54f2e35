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
    ...targetWarnings(table, model),
    ...placeholderWarnings(table),
    ...repeatWarnings(plan, model),
  ];
}

/** The warnings that depend on the tree. */
const OF_THE_TREE = new Set(['leakage', 'no-better-than-baseline', 'rare-class', 'constant-target']);

/** An edited model, with what is true of its tree now. */
export function rediagnosed<Given extends Model>(plan: RowPlan, model: Given): Given {
  const others = model.warnings.filter(({ code }) => !OF_THE_TREE.has(code));
  const warnings = [
    ...leakageWarnings(plan, model),
    ...baselineWarnings(model),
    ...targetWarnings(plan.table, model),
    ...others,
  ];
  return { ...model, warnings };
}
