import type { Warning } from '../../base/warning';
import { countOf, LINES_NAMED, Occurrences } from '../../base/wording';
import { seededRandom } from '../../learn/fit/folds';
import type { Model } from '../../model/model';
import type { TrainingTable } from '../../table/table';
import { firstEqualRows } from './equalRows';
import { sampleRows } from './sample';

/** Below these shares of the rows, conflicts and copies barely move a score. */
const CONFLICT_SHARE = 0.005;
const COPY_SHARE = 0.05;
/** Columns that could tell apart 2^5 times more rows than there are do not repeat a row by chance. */
const SPARE_BITS = 5;
const FINE_COLUMN_VALUES = 20;

/** A sample is drawn so that it would hold this many pairs, if just enough rows repeated to warn of. */
const EXPECTED_PAIRS = 12;
const COLUMNS_SAMPLED = 4;

/** Rows that agree on every used column: with different labels, or as copies that flatter the score. */
export function repeatWarnings(table: TrainingTable, model: Model): Warning[] {
  const features = table.columns.filter(({ schema }) => schema.used).map(({ values }) => values);
  if (!mayRepeat(features, table.rowCount)) return [];
  const firsts = firstEqualRows(features, table.rowCount);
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
  if (model.task === 'classification' && conflicts.count >= CONFLICT_SHARE * table.rowCount) {
    const message =
      `Some rows are equal in every used column and have different labels, such as lines ${example[0]} and ` +
      `${example[1]}; ${countOf(conflicts.count, 'row')} in all ${conflicts.count > 1 ? 'contradict' : 'contradicts'} an ` +
      'earlier one. No tree can get them all right: a label may be wrong, or a column that tells them apart is missing.';
    warnings.push({ code: 'conflicting-rows', message, lines: [...new Set(example)] });
  }
  const copyShare = copies.count / table.rowCount;
  if (
    model.training?.score &&
    copyShare >= COPY_SHARE &&
    !repeatByChance(features, table.rowCount, copyShare)
  ) {
    const message =
      `${countOf(copies.count, 'row')} (${Math.round(100 * copyShare)}%) duplicate earlier rows: ${copies.where}. ` +
      'A tree that is tested on copies of rows that it learned from scores too well. Remove them if they are not separate cases.';
    warnings.push(...copies.report('duplicates', message));
  }
  return warnings;
}

/** False when a random sample shows that too few rows repeat to matter, which spares a pass over a large table. */
function mayRepeat(features: readonly Float64Array[], rowCount: number): boolean {
  const share = Math.sqrt(EXPECTED_PAIRS / (CONFLICT_SHARE * rowCount));
  if (share > 0.25) return true;
  const random = seededRandom(0);
  const columns = features.slice(0, COLUMNS_SAMPLED);
  const keys = new Set<number>();
  const gapScale = 1 / Math.log(1 - share);
  for (let row = 0; row < rowCount; row += 1 + Math.floor(Math.log(1 - random()) * gapScale)) {
    // Equal rows get equal keys. Unequal ones rarely do, and then only cost the full pass.
    let key = 0;
    for (let i = 0; i < columns.length; i++) key = key * Math.PI + (columns[i][row] || 0);
    if (keys.has(key)) return true;
    keys.add(key);
  }
  return false;
}

/**
 * Whether the columns are too coarse for equal rows to mean anything. Related columns of few values
 * coincide far more than their variety suggests, so they count only when about half of the rows are copies.
 */
function repeatByChance(features: readonly Float64Array[], rowCount: number, copyShare: number): boolean {
  const rows = sampleRows(rowCount, 2000);
  let bitsWanted = Math.log2(rowCount) + SPARE_BITS;
  for (const values of features) {
    const counts = new Map<number, number>();
    for (const row of rows) counts.set(values[row], (counts.get(values[row]) ?? 0) + 1);
    const chanceOfEqual = [...counts.values()].reduce((sum, count) => sum + (count / rows.length) ** 2, 0);
    if (counts.size > FINE_COLUMN_VALUES || copyShare >= 0.5) bitsWanted += Math.log2(chanceOfEqual);
    if (bitsWanted <= 0) return false;
  }
  return true;
}
