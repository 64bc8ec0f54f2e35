import type { Warning } from '../../base/warning';
import type { Model } from '../../model/model';
import type { TrainingTable } from '../../table/table';
import { baselineWarnings } from './baseline';
import { targetWarnings } from './classes';
import { leakageWarnings } from './leakage';
import { placeholderWarnings } from './placeholders';
import { repeatWarnings } from './repeats';

/** What usually makes a tree wrong, the gravest first. Each check samples the table or passes over it once. */
export function diagnose(table: TrainingTable, model: Model): Warning[] {
  return [
    ...leakageWarnings(table, model),
    ...baselineWarnings(model),
    ...placeholderWarnings(table),
    ...repeatWarnings(table, model),
    ...targetWarnings(table, model),
  ];
}
