import { sum } from '../../base/arrays';
import type { Warning } from '../../base/warning';
import { quote } from '../../base/wording';
import type { ColumnSchema } from '../columnSchema';

/** Values this many times larger or smaller than any in training are likely to be in another unit. */
const FAR = 10;
/** It takes this many rows to show that a column is small throughout. */
const ENOUGH_ROWS = 10;

/** Puts another file's numbers, written in `unit`, on the training data's scale, or says that they are not on it. */
export function matchScale(values: Float64Array, unit: string | undefined, trained: ColumnSchema): Warning[] {
  const { name, histogram: { min = NaN, max = NaN, counts = [] } = {} } = trained;
  const [least, most] = [Math.max(0, min, -max), Math.max(-min, max)];
  let [known, far, largest, hasFractions] = [0, 0, 0, false];
  for (let row = 0; row < values.length; row++) {
    const size = Math.abs(values[row]);
    if (!Number.isFinite(size)) continue;
    known++;
    if (size > FAR * most || (size < least / FAR && size > 0)) far++;
    if (size > largest) largest = size;
    hasFractions ||= !Number.isInteger(size);
  }
  const report = (code: string, message: string): Warning[] => [
    { code, message: `In ${quote(name)}, ${message}`, column: name },
  ];
  if (known === 0) return [];

  // A spreadsheet saves the same cell as 45% or as 0.45, depending on its format.
  if (trained.unit === '%' && unit === undefined) {
    const areShares = hasFractions && largest <= 1 && 100 * largest <= Math.max(2 * most, most > 2 ? 100 : 0);
    if (areShares) shift(values, 2);
    return report(
      'percent',
      `a cell such as ${areShares ? '0.45' : '45'} was read as 45%, to match the training file.`,
    );
  }
  if (trained.unit === undefined && unit === '%') {
    const wereShares = most <= 2 && (largest > 2 * most || largest / 100 >= least / 2);
    if (wereShares) shift(values, -2);
    return report(
      'percent',
      `a cell such as 45% was read as ${wereShares ? '0.45' : '45'}, to match the training file.`,
    );
  }
  // Where most of training's values were small, so may all of these be.
  const areSmall =
    known >= ENOUGH_ROWS &&
    largest > 0 &&
    largest < most / (2 * FAR) &&
    min >= 0 &&
    counts[0] < sum(counts) / 2;
  if (far <= known / 2 && !areSmall) return [];
  return report(
    'new-scale',
    `the numbers lie far from training's, which ran from ${min} to ${max}. Check that they are in the same unit.`,
  );
}

/** Moving the decimal point in the text gives the very double that the other spelling would. */
function shift(values: Float64Array, places: number): void {
  values.forEach((value, row) => {
    const [digits, exponent] = value.toExponential().split('e');
    if (Number.isFinite(value)) values[row] = Number(`${digits}e${Number(exponent) + places}`);
  });
}
