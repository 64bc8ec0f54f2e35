import { sum } from '../../base/arrays';
import type { SizePoint } from '../../model/scoreSchema';
import type { Tree } from '../../model/tree';
import { SAME_ALPHA } from './costComplexity';
import { stepsOf, sumAt, type LossCurve } from './lossCurve';
import { OBJECTIVES, risksOf, type ObjectiveName } from './objectives';
import { weakestLinks } from './weakestLinks';

export type LossUnit = 'errors' | 'squares' | 'brier';

/** One tree in the pruning sequence. Losses are means over rows. */
export interface Size {
  /** A price of a leaf that gives this tree. */
  price: number;
  leaves: number;
  trainingLoss: number;
  validationLoss: number;
}

/** A tree's pruning sequence, from the root alone upward, with the loss that the folds' trees had at the same prices. */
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
  const training = sumAt(prices, [stepsOf(tree, alpha, risksOf(tree, objective.trainingLoss))]);
  const validation = sumAt(prices, curves);
  const validationWeight = sum(curves.map(({ weight }) => weight));
  return prices
    .map((price, i) => ({
      price: price === Infinity ? steps[i] : price,
      leaves: leaves[i],
      trainingLoss: Math.max(0, training[i]) / tree.weight(0),
      validationLoss: Math.max(0, validation[i]) / validationWeight,
    }))
    .reverse();
}

/** Drops sizes within 3% of the last one kept, which no validation could tell apart. */
export function thinSizes(sizes: readonly Size[]): Size[] {
  const kept: Size[] = [];
  for (const size of sizes) {
    if (size === sizes.at(-1) || size.leaves >= 1.03 * (kept.at(-1)?.leaves ?? 0)) kept.push(size);
  }
  return kept;
}

/** The smallest of the trees with the least validation loss. */
export function bestSize(sizes: readonly Size[]): Size {
  return sizes.reduce((best, size) =>
    size.validationLoss < best.validationLoss * (1 - SAME_ALPHA) ? size : best,
  );
}

export function sizeCurve(sizes: readonly Size[], chosen: Size, unit: LossUnit): SizePoint[] {
  const thinned = new Set(thinSizes(sizes));
  const shown = (loss: number): number => (unit === 'squares' ? Math.sqrt(loss) : loss);
  return sizes
    .filter((size) => size === chosen || thinned.has(size))
    .map((size) => ({
      leaves: size.leaves,
      trainingError: shown(size.trainingLoss),
      validationError: shown(size.validationLoss),
      chosen: size === chosen || undefined,
      brier: unit === 'brier' || undefined,
    }));
}
