import { rowOf } from '../grow/slice';
import type { NodeRows } from './nodeRows';

/** With more rows than this, a column seldom divides them as well as their own targets do. */
const FEW_ROWS = 10;
const sorted = new Float64Array(FEW_ROWS);

/** A gain that no split of the node can exceed. The search stops at the first column that reaches it. */
export function mostGain({ slice, data, weights, targets, mean, impurity }: NodeRows): number {
  const { entries, start, count } = slice;
  if (data.classCount > 0 || weights || count > FEW_ROWS) return impurity;

  // The best division of numbers into two is a cut in their own order.
  let total = 0;
  for (let i = 0; i < count; i++) {
    const difference = targets[rowOf(entries[start + i])] - mean;
    total += difference;
    let place = i;
    for (; place > 0 && sorted[place - 1] > difference; place--) sorted[place] = sorted[place - 1];
    sorted[place] = difference;
  }
  let most = 0;
  for (let left = 1, sum = 0; left < count; left++) {
    sum += sorted[left - 1] - total / count;
    most = Math.max(most, (sum * sum) / (left * (count - left)));
  }
  return most;
}
