import { sum, zeros } from '../../base/arrays';
import type { Model } from '../../model/model';
import type { ColumnSchema } from '../../table/columnSchema';
import type { Table } from '../../table/table';
import type { Groups } from '../validation/splitters';
import { chanceBar, designEffect, gStatistic } from './chance';
import { medianOf } from './profile';
import { knownLabels, referenceOf, type Bin } from './reference';

/** The customary index from which a shift is worth a look. */
export const NOTABLE_PSI = 0.1;
/** Stands for an empty bin's share, whose logarithm would be infinite. */
const LEAST_SHARE = 1e-4;
const LABELS_NAMED = 3;

/** How a column can drift: in its spread, past its range, by new categories or by more gaps. */
export type Sign = 'spread' | 'range' | 'categories' | 'gaps';

/** Shares of the rows, in training and in the new file. */
export interface Shares {
  before: number;
  after: number;
}

export interface ColumnDrift {
  column: number;
  /** Empty if it has not drifted. */
  signs: Sign[];
  /** The population stability index, over `bins` and the missing values. */
  psi: number;
  bins: (Bin & Shares)[];
  missing: Shares;
  /** How many rows lie outside training's range, or have a new category. Absent where the model cannot tell. */
  strangers?: number;
  /** The first few new categories. */
  newLabels?: string[];
  /** Of the new file's numbers. */
  now?: { min: number; max: number; median?: number };
  /** How many rows say as much of this column as one independent row. */
  worth: number;
}

/** Rows of a new file that was read for a model. */
export interface NewRows {
  table: Table;
  rows: Int32Array;
  /** How many cases each row stands for, where training read a column so. */
  counts?: Float64Array;
  groups?: Groups;
  /** In place of the groups: how many rows to count as one. */
  worth?: number;
}

export function stabilityIndex(before: readonly number[], after: readonly number[]): number {
  const [a, b] = [sum(before), sum(after)];
  const terms = before.map((count, bin) => {
    const [then, now] = [count / a, after[bin] / b].map((share) => share || LEAST_SHARE);
    return (now - then) * Math.log(now / then);
  });
  return sum(terms);
}

/** The one rule for drift: the shift is large enough to matter, and luck would give it with under this chance. */
export function hasShifted(before: number[], after: number[], worth: number, chance: number): boolean {
  const freedom = before.filter((count, bin) => count + after[bin] > 0).length - 1;
  return (
    freedom > 0 &&
    stabilityIndex(before, after) >= NOTABLE_PSI &&
    gStatistic(before, after) / worth > chanceBar(chance, freedom)
  );
}

/** Whether a value is unlike any of training's: outside their range, or a new category. Undefined if that is unknown. */
export function strangerTest(column: ColumnSchema): ((value: number) => boolean) | undefined {
  const labels = knownLabels(column);
  if (labels) return (column.levelCount ?? 0) > labels.length ? undefined : (level) => level >= labels.length;
  const { min, max } = column.histogram ?? {};
  if (min === undefined || max === undefined) return undefined;
  return (value) => (value < min || value > max) && Number.isFinite(value);
}

/** Undefined if the model kept nothing of the column. A false alarm has no more than `chance`. */
export function columnDrift(
  model: Model,
  column: number,
  data: NewRows,
  chance: number,
): ColumnDrift | undefined {
  const schema = model.columns[column];
  const reference = referenceOf(model, column);
  if (!reference || data.rows.length === 0) return undefined;
  const { values, schema: read } = data.table.columns[column];
  // A histogram counts the file's rows, and a profile its cases.
  const counts = schema.profile && data.counts;
  const isStranger = strangerTest(schema);
  const before = [...reference.counts, reference.missing];
  const gap = before.length - 1;
  const after = zeros(before.length);
  const binOfRow = new Uint8Array(values.length);
  let strangers = 0;
  for (const row of data.rows) {
    const [value, cases] = [values[row], counts ? counts[row] : 1];
    after[(binOfRow[row] = Number.isNaN(value) ? gap : reference.binOf(value))] += cases;
    if (isStranger?.(value)) strangers += cases;
  }

  const [then, now] = [sum(before), sum(after)];
  const inBin = before.map((_, bin) => (row: number) => Number(binOfRow[row] === bin));
  const worth = data.worth ?? designEffect(data.groups, data.rows, inBin);
  const hasRisen = (from: number, to: number): boolean =>
    to / now > from / then && hasShifted([from, then - from], [to, now - to], worth, chance / 3);
  const signs: Sign[] = [];
  if (hasRisen(reference.loners ?? 0, strangers)) signs.push(schema.levels ? 'categories' : 'range');
  if (hasRisen(before[gap], after[gap])) signs.push('gaps');
  if (hasShifted(before, after, worth, chance / 3)) signs.push('spread');
  const sharesOf = (bin: number): Shares => ({ before: before[bin] / then, after: after[bin] / now });
  const labels = isStranger && knownLabels(schema);
  return {
    column,
    signs,
    psi: stabilityIndex(before, after),
    bins: reference.bins.map((bin, at) => ({ ...bin, ...sharesOf(at) })),
    missing: sharesOf(gap),
    strangers: isStranger && strangers,
    newLabels: labels && read.levels?.slice(labels.length, labels.length + LABELS_NAMED),
    now: schema.levels ? undefined : rangeOf(values, data.rows, !counts),
    worth,
  };
}

function rangeOf(values: Float64Array, rows: Int32Array, withMedian: boolean): ColumnDrift['now'] {
  const sorted = new Float64Array(rows.length);
  let count = 0;
  for (const row of rows) if (Number.isFinite(values[row])) sorted[count++] = values[row];
  if (count === 0) return undefined;
  sorted.subarray(0, count).sort();
  const median = withMedian ? medianOf(count, (place) => sorted[place]) : undefined;
  return { min: sorted[0], max: sorted[count - 1], median };
}
