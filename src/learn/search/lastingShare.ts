import type { Codes } from '../grow/features';
import type { NodeRows } from './nodeRows';
import type { Sides } from './sides';
import { SUMS, WEIGHT } from './tally';
import type { ValueTallies } from './valueTallies';

/**
 * The share of a split's saving in squared error that is left when each row is sent where the other rows of its
 * level belong, as a new row would be. A row alone in its level goes with the heavier side, like an unseen level.
 * It is near 1 for levels that truly differ, and 0 for levels that were only memorised.
 */
export function lastingShare(
  node: NodeRows,
  codes: Codes,
  byValue: ValueTallies,
  { left, right }: Sides,
  sideOf: Uint8Array,
): number {
  const { tallies, width, size } = byValue;
  const { rows, narrowFields, residuals, weights } = node;
  const isClass = node.data.classCount > 0;
  // A row's pull is how much nearer it is to the left side's answer than to the right's, in half squares.
  const towardsLeft = new Float64Array(width);
  let middle = 0;
  let distance = 0;
  for (let field = SUMS; field < width; field++) {
    const [onLeft, onRight] = [left[field] / left[WEIGHT], right[field] / right[WEIGHT]];
    towardsLeft[field] = onLeft - onRight;
    middle += (onLeft * onLeft - onRight * onRight) / 2;
    distance += (onLeft - onRight) ** 2;
  }
  const pulls = new Float64Array(size);
  for (let slot = 0; slot < size; slot++) {
    pulls[slot] = -middle * tallies[slot * width + WEIGHT];
    for (let field = SUMS; field < width; field++)
      pulls[slot] += towardsLeft[field] * tallies[slot * width + field];
  }

  const heavier = +(right[WEIGHT] >= left[WEIGHT]);
  let lost = 0;
  for (let i = 0; i < node.slice.count; i++) {
    const slot = byValue.slotOf(codes[rows[i]]);
    const toLeft = isClass ? towardsLeft[narrowFields[i]] : towardsLeft[SUMS] * residuals[i];
    const pull = (weights ? weights[rows[i]] : 1) * (toLeft - middle);
    const others = pulls[slot] - pull;
    const side = Math.abs(others) <= 1e-9 * Math.abs(pull) ? heavier : +(others < 0);
    lost += 2 * pull * (side - sideOf[slot]);
  }
  const saved = (distance * left[WEIGHT] * right[WEIGHT]) / node.total[WEIGHT];
  return saved > 0 ? Math.max(0, Math.min(1, 1 - lost / saved)) : 0;
}
