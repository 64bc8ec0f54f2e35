import type { SizePoint } from '../model/schema';
import { weightOf, type Tree } from '../model/tree';
import { SAME_ALPHA } from './costComplexity';
import { stepsOf, sumAt, type LossCurve } from './lossCurve';
import { OBJECTIVES, type ObjectiveName } from './objectives';
import { weakestLinks } from './weakestLinks';

/** One tree in the pruning sequence. Losses are means over rows. */
export interface Size {
  /** A price of a leaf that gives this tree. */
  price: number;
  leaves: number;
  trainingLoss: number;
  validationLoss: number;
}

const MOST_CURVE_POINTS = 60;

/** A tree's pruning sequence, largest first, with the loss that the folds' trees had at the same prices. */
export function sizesOf(tree: Tree, name: ObjectiveName, curves: readonly LossCurve[]): Size[] {
  const objective = OBJECTIVES[name];
  const { alpha } = weakestLinks(tree, objective.risk);
  const steps = [0];
  for (const each of alpha.slice().sort())
    if (each > steps[steps.length - 1] * (1 + SAME_ALPHA)) steps.push(each);
  // Each tree stands for a range of prices, and is tested in the middle of it.
  const prices = steps.map((step, i) =>
    i + 1 < steps.length ? Math.sqrt(step) * Math.sqrt(steps[i + 1]) : Infinity,
  );

  const leaves = sumAt(prices, [stepsOf(tree, alpha, new Uint8Array(alpha.length).fill(1))]);
  const training = sumAt(prices, [stepsOf(tree, alpha, tree.nodes.map(objective.trainingLoss))]);
  const validation = sumAt(prices, curves);
  const validationWeight = curves.reduce((sum, { weight }) => sum + weight, 0);
  return prices.map((price, i) => ({
    price: price === Infinity ? steps[i] : price,
    leaves: leaves[i],
    trainingLoss: Math.max(0, training[i]) / weightOf(tree.nodes[0]),
    validationLoss: Math.max(0, validation[i]) / validationWeight,
  }));
}

/** The smallest tree whose validation loss is within `slack` of the least. */
export function smallestWithin(sizes: readonly Size[], slack: (leastLoss: number) => number): Size {
  const least = sizes.reduce((loss, { validationLoss }) => Math.min(loss, validationLoss), Infinity);
  const bar = (least + slack(least)) * (1 + SAME_ALPHA);
  return sizes.findLast(({ validationLoss }) => validationLoss <= bar) as Size;
}

/** The sequence for display: smallest first, and thinned evenly on a logarithmic scale of leaves. */
export function sizeCurve(
  sizes: readonly Size[],
  chosen: Size,
  unit: 'errors' | 'squares' | 'brier',
): SizePoint[] {
  const leastRatio = sizes[0].leaves ** (1 / MOST_CURVE_POINTS);
  const shown = (loss: number): number => (unit === 'squares' ? Math.sqrt(loss) : loss);
  const points: SizePoint[] = [];
  for (const size of sizes.toReversed()) {
    const crowded = size.leaves < (points.at(-1)?.leaves ?? 0) * leastRatio;
    if (crowded && size !== chosen && size !== sizes[0]) continue;
    points.push({
      leaves: size.leaves,
      trainingError: shown(size.trainingLoss),
      validationError: shown(size.validationLoss),
      chosen: size === chosen || undefined,
      brier: unit === 'brier' || undefined,
    });
  }
  return points;
}
