// The default tree. docs/quality.md has the evidence for each part.
import type { Task } from '../../model/model';
import { classWeightsOf, weightOf, type TreeNode } from '../../model/node';
import type { Settings } from '../../model/training';
import type { LossUnit, Size } from '../prune/sizes';

/** A mean of fewer rows is mostly noise. A small table gets less, so that it can still be split. */
const REGRESSION_LEAF = 12;
const LEAST_POSSIBLE_LEAVES = 40;
/** In a huge table, splits of smaller nodes cost most of the memory and could not move the score. */
const LEAST_SHARE_TO_SPLIT = 1 / 50_000;

/** Sizes this many standard errors worse than the best are out of the running. */
const STANDARD_ERRORS = 2;
/** The width of the smoothing kernel, in the natural logarithm of leaves. */
const SMOOTHING = 0.25;
/** What twice the leaves must save, as a share of the root's loss. */
const PRICE_OF_DOUBLING: Record<LossUnit, number> = { errors: 0.009, squares: 0.002, brier: 0.003 };

const DOMINANT_SHARE = 0.75;
/** A tree that keeps this share of the root's errors finds few of the rare rows. */
const HARDLY_BETTER = 0.9;

export type Recipe = Pick<
  Settings,
  'criterion' | 'ties' | 'discountLevels' | 'minSamplesSplit' | 'minSamplesLeaf'
>;

export function recipeFor(task: Task, rows: number): Recipe {
  const isClass = task === 'classification';
  return {
    criterion: isClass ? 'entropy' : 'variance',
    ties: 'widest-gap',
    discountLevels: true,
    minSamplesSplit: Math.max(2, Math.floor(rows * LEAST_SHARE_TO_SPLIT)),
    minSamplesLeaf: isClass ? 1 : Math.min(REGRESSION_LEAF, Math.ceil(rows / LEAST_POSSIBLE_LEAVES)),
  };
}

/**
 * The lowest point of a validation curve is partly luck, so each size is judged with its neighbours,
 * and larger trees must earn their leaves. `sizes` run from the root alone upward.
 */
export function steadiestSize(sizes: readonly Size[], unit: LossUnit, rows: number): Size {
  const least = Math.min(...sizes.map(({ validationLoss }) => validationLoss));
  const standardError =
    unit === 'errors' ? Math.sqrt((least * (1 - least)) / rows) : (2 * least) / Math.sqrt(rows);
  const cap = least + STANDARD_ERRORS * standardError;
  const costOf = ({ leaves }: Size): number => {
    let sum = 0;
    let weights = 0;
    for (const other of sizes) {
      const weight = Math.exp(-0.5 * (Math.log(other.leaves / leaves) / SMOOTHING) ** 2);
      sum += weight * Math.min(cap, other.validationLoss);
      weights += weight;
    }
    return sum / weights + PRICE_OF_DOUBLING[unit] * sizes[0].validationLoss * Math.log2(leaves);
  };
  const contenders = sizes.filter(({ validationLoss }) => validationLoss <= cap);
  const costs = contenders.map(costOf);
  return contenders[costs.indexOf(Math.min(...costs))];
}

/** Whether one class is so common that counting errors may not tell a useful tree from a single leaf. */
export function isImbalanced(root: TreeNode): boolean {
  return Math.max(...classWeightsOf(root)) >= DOMINANT_SHARE * weightOf(root);
}

export function isHardlyBetter(chosen: Size, rootAlone: Size): boolean {
  return chosen.validationLoss >= HARDLY_BETTER * rootAlone.validationLoss;
}
