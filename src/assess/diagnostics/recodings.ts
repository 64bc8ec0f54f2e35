import { keepRows } from '../../base/arrays';
import { rowsSortedBy } from '../../learn/grow/sorter';
import type { Column } from '../../table/table';

/** How likely it may be that any of the table's columns fits so well by luck. */
const LUCK = 0.001;
const LEAST_COPIED_ROWS = 3;
const FIRST_ROWS = 40;
/** With more values for each class, a column is a measurement that happens to part the classes. */
const CODES_PER_CLASS = 3;

export type Recoding = 'copy' | 'recoding';

/** Whether a column is the target again: as it is, or in other labels, units or bands. */
export function recodingOf(
  column: Column,
  target: Column,
  sample: Int32Array,
  columns: number,
): Recoding | undefined {
  // Nearly every column fails on a few rows, which spares sorting them all.
  if (sample.length > FIRST_ROWS && failsOn(column, target, sample.subarray(0, FIRST_ROWS))) return undefined;
  const rows = keepRows(sample, (place) => !Number.isNaN(column.values[sample[place]]));
  if (rows.length < Math.max(LEAST_COPIED_ROWS, sample.length / 2)) return undefined;
  if (rows.every((row) => target.values[row] === target.values[rows[0]])) return undefined;
  const luck = target.schema.levels ? luckOfCodes(column, target, rows) : luckOfOrder(column, target, rows);
  const cellOf = ({ schema, values }: Column, row: number): string =>
    String(schema.levels?.[values[row]] ?? values[row]);
  const isCopy = rows.every((row) => cellOf(column, row) === cellOf(target, row));
  if (isCopy) return 'copy';
  return luck * columns <= LUCK ? 'recoding' : undefined;
}

function failsOn(column: Column, target: Column, rows: Int32Array): boolean {
  const { levels } = target.schema;
  if (!levels) return gapsBetween(bandsOf(column, target, rows)).some((gap) => gap < 0);
  const classOf = new Map<number, number>();
  return rows.some((row) => {
    const [value, label] = [column.values[row], target.values[row]];
    if (Number.isNaN(value)) return false;
    return (
      (classOf.get(value) ?? label) !== label ||
      classOf.set(value, label).size > CODES_PER_CLASS * levels.length
    );
  });
}

/** The chance that each of a column's few values would have one class only. 1 if they do not. */
function luckOfCodes({ values }: Column, target: Column, rows: Int32Array): number {
  const sizes = new Map<number, number>();
  for (const row of rows) sizes.set(target.values[row], (sizes.get(target.values[row]) ?? 0) + 1);
  const classOf = new Map<number, number>();
  let luck = 1;
  for (const row of rows) {
    const label = target.values[row];
    const known = classOf.get(values[row]);
    if (known === undefined) classOf.set(values[row], label);
    else if (known === label) luck *= (sizes.get(label) ?? 0) / rows.length;
    if ((known ?? label) !== label || classOf.size > CODES_PER_CLASS * sizes.size) return 1;
  }
  return luck;
}

/** The targets of the rows that have one value of a column. */
interface Band {
  low: number;
  high: number;
  size: number;
}

/** In the order of their targets, if the column only rises or only falls with those. */
function bandsOf({ schema, values }: Column, { values: targets }: Column, sample: Int32Array): Band[] {
  const rows = rowsSortedBy(values, sample).filter((row) => !Number.isNaN(values[row]));
  const bands: Band[] = [];
  rows.forEach((row, place) => {
    if (place === 0 || values[row] !== values[rows[place - 1]])
      bands.push({ low: Infinity, high: -Infinity, size: 0 });
    const band = bands[bands.length - 1];
    band.low = Math.min(band.low, targets[row]);
    band.high = Math.max(band.high, targets[row]);
    band.size++;
  });
  const order = (a: Band, b: Band): number => a.low - b.low || a.high - b.high;
  if (schema.levels) return bands.sort(order);
  return bands.length > 1 && order(bands[0], bands[bands.length - 1]) > 0 ? bands.reverse() : bands;
}

function gapsBetween(bands: Band[]): number[] {
  return bands.slice(1).map(({ low }, at) => low - bands[at].high);
}

/** The chance that a column would only rise or only fall with the target, or cut it into bands. 1 if it does not. */
function luckOfOrder(column: Column, target: Column, rows: Int32Array): number {
  const bands = bandsOf(column, target, rows);
  const gaps = gapsBetween(bands);
  // Bands that all share a value, as a target of mostly zeros gives, are in order and tell nothing.
  if (gaps.some((gap) => gap < 0) || !gaps.some((gap) => gap > 0)) return 1;
  // Kinds that lie well apart are a finding. Bands that were cut from the target touch.
  const widest = bands.reduce((width, { low, high }) => Math.max(width, high - low), 0);
  const isCoarse = bands.length < rows.length / 2 && widest > 0;
  if (isCoarse && gaps.filter((gap) => gap > widest / 4).length > gaps.length / 2) return 1;
  // Of the ways to deal the rows into the runs that gaps part, two are in order, or one for each order of the labels.
  let [luck, dealt, inRun] = [2, 0, 0];
  bands.forEach(({ size }, at) => {
    if (at > 0 && gaps[at - 1] > 0) inRun = 0;
    for (let member = 0; member < size; member++) luck *= ++inRun / ++dealt;
    if (column.schema.levels) luck *= at + 1;
  });
  return luck;
}
