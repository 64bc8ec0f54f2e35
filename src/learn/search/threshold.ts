import { countWhile } from '../../base/arrays';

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

/** The largest of some rising values that is not above a cut. */
export function largestValueUpTo(cut: number, values: Float64Array): number {
  return Math.max(-Number.MAX_VALUE, values[countWhile(values.length, (place) => values[place] <= cut) - 1]);
}
