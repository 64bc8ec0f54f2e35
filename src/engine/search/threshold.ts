import type { Dataset } from '../grow/dataset';
import type { Split } from '../model/schema';

/** The powers of ten that a double holds exactly. */
const POWERS_OF_TEN = Array.from({ length: 23 }, (_, exponent) => Number(`1e${exponent}`));

/** A finite cut that is at least `low` and under `high`: their midpoint, where there is one. */
export function midpoint(low: number, high: number): number {
  if (low === -Infinity) return -Number.MAX_VALUE;
  const middle = asDecimal(low / 2 + high / 2, Math.max(Math.abs(low), Math.abs(high)));
  return middle >= low && middle < high ? middle + 0 : low;
}

/** Undoes binary rounding error, so that the midpoint of 0.1 and 0.7 is 0.4, and a row with 0.4 goes left. */
function asDecimal(middle: number, magnitude: number): number {
  const digits = 14 - Math.floor(Math.log10(magnitude));
  if (!(digits >= 0 && digits < POWERS_OF_TEN.length)) return middle;
  const decimal = Math.round(middle * POWERS_OF_TEN[digits]) / POWERS_OF_TEN[digits];
  return Math.abs(decimal - middle) <= magnitude * Number.EPSILON ? decimal : middle;
}

/** Moves each cut down to the largest value among these rows that is not above it. No row changes side. */
export function lowerToTrainingValues(splits: readonly Split[], data: Dataset, rows: Int32Array): void {
  const byColumn = new Map<number, Split[]>();
  for (const split of splits) {
    if (split.threshold === undefined) continue;
    if (!byColumn.has(split.column)) byColumn.set(split.column, []);
    byColumn.get(split.column)?.push(split);
  }
  for (const [column, columnSplits] of byColumn) {
    const cuts = Float64Array.from(columnSplits, (split) => split.threshold as number).sort();
    const largest = new Float64Array(cuts.length + 1).fill(-Number.MAX_VALUE);
    const values = data.values[column];
    for (let i = 0; i < rows.length; i++) {
      const value = values[rows[i]];
      const cut = firstAtLeast(cuts, value);
      if (value > largest[cut]) largest[cut] = value;
    }
    for (let cut = 1; cut < cuts.length; cut++) largest[cut] = Math.max(largest[cut], largest[cut - 1]);
    for (const split of columnSplits)
      split.threshold = largest[firstAtLeast(cuts, split.threshold as number)];
  }
}

/** The first place in ascending values that holds at least `value`, or their length. */
export function firstAtLeast(sorted: ArrayLike<number>, value: number): number {
  let low = 0;
  let high = sorted.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (sorted[middle] < value) low = middle + 1;
    else high = middle;
  }
  return low;
}
