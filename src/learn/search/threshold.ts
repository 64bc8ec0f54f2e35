import { countWhile } from '../../base/arrays';

/** The powers of ten that a double holds exactly. */
const POWERS_OF_TEN = Array.from({ length: 23 }, (_, exponent) => Number(`1e${exponent}`));

/** A finite cut that is at least `low` and under `high`: their midpoint, where there is one. */
export function midpoint(low: number, high: number): number {
  if (low === -Infinity) return -Number.MAX_VALUE;
  const middle = asDecimal(low / 2 + high / 2, Math.max(Math.abs(low), Math.abs(high)));
  return middle >= low && middle < high ? middle + 0 : low;
}

/** The roundest number in the middle half of a gap, where 5 is less round than 10. The nearer to the middle wins. */
export function roundCut(low: number, high: number): number {
  const middle = midpoint(low, high);
  const reach = (high - low) / 4;
  // Only an infinite gap, or one of rounding error, has no such number.
  if (!(reach > 1e-9 * Math.abs(middle) && reach > 1e-18 && reach < 1e18)) return middle;
  for (let exponent = Math.ceil(Math.log10(4 * reach)); ; exponent--) {
    for (const digits of [10, 5]) {
      const scale = POWERS_OF_TEN[Math.abs(exponent - 1)];
      const units = Math.round((exponent > 1 ? middle / scale : middle * scale) / digits) * digits;
      const cut = exponent > 1 ? units * scale : units / scale;
      if (Math.abs(cut - middle) <= reach * (1 + 1e-6)) return cut + 0;
    }
  }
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
