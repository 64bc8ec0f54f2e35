import { countWhile } from '../../base/arrays';
import { Tree } from '../../model/tree';
import type { Dataset } from '../grow/dataset';
import type { Grown } from '../grow/grow';
import { lossesAsLeaves, OBJECTIVES, type ObjectiveName } from './objectives';
import { weakestLinks } from './weakestLinks';

/** A sum over a tree's leaves, as a step function of the price of a leaf. */
export interface PriceSteps {
  /** The sum for the root alone. */
  atRoot: number;
  /** By split: the price from which it is gone, and what it adds to the sum until then. */
  alphas: Float64Array;
  changes: Float64Array;
}

/** A tree's loss on rows that it did not grow on, and their weight. */
export interface LossCurve extends PriceSteps {
  weight: number;
}

export function stepsOf(tree: Tree, alpha: Float64Array, amounts: ArrayLike<number>): PriceSteps {
  const changes = new Float64Array(alpha.length);
  for (let node = 0; node < alpha.length; node++) {
    changes[node] = -amounts[node];
    if (node > 0) changes[tree.parent[node]] += amounts[node];
  }
  return {
    atRoot: amounts[0],
    alphas: alpha.filter((price) => price > 0),
    changes: changes.filter((_, node) => alpha[node] > 0),
  };
}

/** For each objective, how a tree does on these rows at every price. */
export function lossCurves(
  { nodes }: Grown,
  names: readonly ObjectiveName[],
  data: Dataset,
  rows: Int32Array,
): LossCurve[] {
  const tree = new Tree(nodes);
  const { weights } = data;
  const weight = weights ? rows.reduce((total, row) => total + weights[row], 0) : rows.length;
  return names.map((name) => {
    const objective = OBJECTIVES[name];
    const losses = lossesAsLeaves(tree, objective, data, rows);
    return { ...stepsOf(tree, weakestLinks(tree, objective.risk).alpha, losses), weight };
  });
}

/** The total of some step functions at each of these ascending prices. */
export function sumAt(prices: readonly number[], functions: readonly PriceSteps[]): Float64Array {
  const sums = new Float64Array(prices.length);
  for (const { atRoot, alphas, changes } of functions) {
    sums[prices.length - 1] += atRoot;
    alphas.forEach((alpha, split) => {
      const lastWithSplit = countWhile(prices.length, (price) => prices[price] < alpha) - 1;
      if (lastWithSplit >= 0) sums[lastWithSplit] += changes[split];
    });
  }
  for (let price = prices.length - 2; price >= 0; price--) sums[price] += sums[price + 1];
  return sums;
}
