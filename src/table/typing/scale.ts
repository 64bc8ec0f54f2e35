import { sum } from '../../base/arrays';
import { InputError } from '../../base/errors';
import type { Warning } from '../../base/warning';
import { quote } from '../../base/wording';
import type { ColumnSchema } from '../columnSchema';

/** Values this many times larger or smaller than any in training are likely to be in another unit. */
const FAR = 10;
/** It takes this many rows to show that a column is small throughout. */
const ENOUGH_ROWS = 10;

/** Says so if another file's numbers, written in `unit`, are not on the training data's scale. None is ever converted. */
export function checkScale(
  values: Float64Array,
  unit: string | undefined,
  trained: ColumnSchema,
  matters: boolean,
): Warning[] {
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
  if ((trained.unit === '%' && !unit) || (unit === '%' && !trained.unit)) {
    const mayBeShares = unit
      ? most <= 2 && (largest > 2 * most || largest / 100 >= least / 2)
      : hasFractions && largest <= 1 && 100 * largest <= Math.max(2 * most, most > 2 ? 100 : 0);
    if (!mayBeShares) return report('percent', '45 and 45% were read alike, to match the training file.');
    const scales = ['shares (0.45)', 'percentages (45%)'];
    const [here, there] = unit ? scales.reverse() : scales;
    const refusal = report(
      'percent',
      `this file seems to have ${here}, where training had ${there}. Write them as training did.`,
    );
    if (matters) throw new InputError('data', refusal[0].message);
    return refusal;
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
