import type { Warning } from '../../base/warning';
import { countOf, LINES_NAMED, Occurrences } from '../../base/wording';
import type { Model } from '../../model/model';
import { equalRowsIn, LEAST_EQUAL_SHARE } from '../validation/copies';
import type { RowPlan } from '../validation/rowPlan';

/** Fewer copies than this share of the rows are not worth a warning: where they flatter the score, and where they cannot. */
const COPY_SHARE = { parted: 0.05, together: 0.1 };

/** Rows that agree on every used column: with different labels, or as copies. */
export function repeatWarnings({ table, settings, origins }: RowPlan, model: Model): Warning[] {
  // A table of counts is meant to have both.
  const equal = origins ? undefined : equalRowsIn(table);
  if (!equal) return [];
  const { firsts } = equal;
  const targets = table.columns[table.target].values;
  const conflicts = new Occurrences();
  const copies = new Occurrences();
  const example: number[] = [];
  for (let row = 0; row < firsts.length; row++) {
    const first = firsts[row];
    if (first === row) continue;
    if (targets[row] === targets[first]) copies.add(table.lines[row]);
    else {
      conflicts.add(table.lines[row]);
      if (example.length < LINES_NAMED) example.push(table.lines[first], table.lines[row]);
    }
  }
  const warnings: Warning[] = [];
  if (model.task === 'classification' && conflicts.count >= LEAST_EQUAL_SHARE * table.rowCount) {
    const message =
      `Some rows are equal in every used column and have different labels, such as lines ${example[0]} and ` +
      `${example[1]}; ${countOf(conflicts.count, 'row')} in all ${conflicts.count > 1 ? 'contradict' : 'contradicts'} an ` +
      'earlier one. No tree can get them all right: a label may be wrong, or a column that tells them apart is missing.';
    warnings.push({ code: 'conflicting-rows', message, lines: [...new Set(example)] });
  }
  const copyShare = copies.count / table.rowCount;
  if (
    copyShare >= COPY_SHARE[settings.copies ? 'together' : 'parted'] &&
    !model.training?.unscored &&
    !settings.groups &&
    equal.areCopies
  ) {
    const effect = settings.copies
      ? 'No row was tested on a tree that had learned its copy, but each copy counts as a row.'
      : 'A tree that is tested on copies of rows that it learned from scores too well.';
    const message =
      `${countOf(copies.count, 'row')} (${Math.round(100 * copyShare)}%) duplicate earlier rows: ${copies.where}. ` +
      `${effect} Remove them if they are not separate cases.`;
    warnings.push(...copies.report('duplicates', message));
  }
  return warnings;
}
