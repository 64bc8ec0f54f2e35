import { keepRows } from '../../base/arrays';
import { rowsSortedBy } from '../../learn/grow/sorter';
import type { Column } from '../../table/table';

/** How likely it may be that any of the table's columns fits so well by luck. */
const LUCK = 0.001;
const LEAST_COPIED_ROWS = 3;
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

/** The chance that a column would only rise or only fall with the target, or cut it into bands. 1 if it does not. */
function luckOfOrder({ schema, values }: Column, { values: targets }: Column, unsorted: Int32Array): number {
  const rows = rowsSortedBy(values, unsorted);
  const bands: { low: number; high: number; size: number }[] = [];
  for (let place = 0; place < rows.length; place++) {
    const target = targets[rows[place]];
    if (place === 0 || values[rows[place]] !== values[rows[place - 1]])
      bands.push({ low: target, high: target, size: 0 });
    const band = bands[bands.length - 1];
    band.low = Math.min(band.low, target);
    band.high = Math.max(band.high, target);
    band.size++;
  }
  if (schema.levels) bands.sort((a, b) => a.low - b.low || a.high - b.high);
  else if (bands[0].low + bands[0].high > bands[bands.length - 1].low + bands[bands.length - 1].high)
    bands.reverse();
  const gaps = bands.slice(1).map(({ low }, at) => low - bands[at].high);
  if (gaps.length === 0 || gaps.some((gap) => gap < 0)) return 1;
  // Kinds that lie well apart are a finding. Bands that were cut from the target touch.
  const widest = bands.reduce((width, { low, high }) => Math.max(width, high - low), 0);
  const isCoarse = bands.length < rows.length / 2 && widest > 0;
  if (isCoarse && gaps.filter((gap) => gap > widest / 4).length > gaps.length / 2) return 1;
  // Of the ways to deal the rows into bands of these sizes, two are in order, or one for each order of the labels.
  let luck = 2;
  let dealt = 0;
  bands.forEach(({ size }, at) => {
    for (let member = 1; member <= size; member++) luck *= member / ++dealt;
    if (schema.levels) luck *= at + 1;
  });
  return luck;
}
