import type { Warning } from '../../base/warning';
import { quote } from '../../base/wording';
import type { Model } from '../../model/model';
import type { Column, TrainingTable } from '../../table/table';
import { importance } from '../score/importance';
import { Foresight } from './foresight';
import { sampleRows } from './sample';

/** Shares of the baseline's error that one column removes: enough by itself, and enough if no other comes near. */
const BARS = {
  classification: { alone: 0.985, amongWeak: 0.9 },
  regression: { alone: 0.995, amongWeak: 0.97 },
};
const WEAK = 0.4;
const STRONG = 0.8;
/** Being blank is no measurement, so less makes it suspect. */
const BLANK_BAR = 0.85;
/** A tree leans on a leak, so only columns with this much of its importance start an inquiry. */
const LEANED_ON = 0.3;
/** With more columns that each tell the target, the problem is simply easy. */
const MOST_LEAKS = 3;
const LEAST_ROWS = 30;
const ROWS_TO_BE_SURE = 200;
const LEAST_WRONG_ROWS = 8;
const CELLS_COMPARED = 300_000;

export function leakageWarnings(table: TrainingTable, model: Model): Warning[] {
  const used = table.columns.filter(({ schema }) => schema.used);
  const shares = importance(model);
  const suspects = table.columns.filter((_, column) => shares[column] >= LEANED_ON);
  if (used.length < 2 || suspects.length === 0 || table.rowCount < LEAST_ROWS) return [];

  const target = table.columns[table.target];
  const isClass = model.task === 'classification';
  const rows = sampleRows(table.rowCount, sampleSize(model));
  const foresight = new Foresight(rows, target.values, isClass);
  if (foresight.baselineError < (isClass ? LEAST_WRONG_ROWS : Number.MIN_VALUE)) return [];
  const { alone, amongWeak } = BARS[model.task];
  const tellsByBlank = ({ schema, values }: Column): boolean =>
    schema.missing > 0 && foresight.ofBlanks(values) >= BLANK_BAR;
  if (
    !suspects.some(
      (column) => tellsByBlank(column) || foresight.ofValues(column.values, amongWeak) >= amongWeak,
    )
  )
    return [];

  const compared = [...new Set([...suspects, ...used.slice(0, CELLS_COMPARED / rows.length)])];
  const strengths = compared.map(({ values }) => foresight.ofValues(values));
  const standsAlone = strengths.filter((strength) => strength > WEAK).length === 1;
  // On a few rows, two good measurements can both be faultless by luck.
  const isDoubtful =
    rows.length < ROWS_TO_BE_SURE && strengths.filter((strength) => strength > STRONG).length > 1;
  const bar = standsAlone ? amongWeak : isDoubtful ? Infinity : alone;
  const warnings = compared.flatMap((column, index) => {
    const byBlank = tellsByBlank(column);
    if (!byBlank && strengths[index] < bar) return [];
    const { name } = column.schema;
    const message =
      `${byBlank ? `Whether ${quote(name)} is blank` : `${quote(name)} alone`} all but gives away ` +
      `${quote(target.schema.name)}. If it is derived from the target, or known only afterwards, ` +
      'it is leakage: leave it out and retrain.';
    return [{ code: 'leakage', message, column: name }];
  });
  return warnings.length > MOST_LEAKS ? [] : warnings;
}

/** Large enough to hold about a hundred rows outside the commonest class. */
function sampleSize(model: Model): number {
  const { samples, counts = [0] } = model.trees[0].node(0);
  const minority = 1 - Math.max(...counts) / samples;
  return Math.min(50_000, Math.max(2000, 100 / minority));
}
