import type { CriterionName, Settings } from '../../model/training';
import { byGain, byGainRatio, byPositiveGain, type Selection } from '../search/selection';

/** All that sets one algorithm apart from another. */
export interface Algorithm {
  /** The criteria that it can use, its own first. */
  criteria: CriterionName[];
  /** Two subsets of the levels, or a branch for each level at the node, or for each in the whole table. */
  categories: 'subsets' | 'present-levels' | 'all-levels';
  missing: 'best-side' | 'own-branch' | 'spread';
  /** Whether a cut is a midpoint, or moves down from there to a value in the training rows. */
  thresholds: 'midpoint' | 'training-value';
  /** The fewest rows on each side of a cut. */
  leastSide(minSamplesLeaf: number, knownRows: number, classCount: number): number;
  /** Whether every branch of a category needs `minSamplesLeaf` rows, or only two. */
  fullBranches: 'all' | 'two';
  selection: Selection;
  minSamplesLeaf: number;
  prune: Settings['prune'];
}

const CART: Algorithm = {
  criteria: ['gini', 'entropy', 'error', 'variance'],
  categories: 'subsets',
  missing: 'best-side',
  thresholds: 'midpoint',
  leastSide: (minSamplesLeaf) => minSamplesLeaf,
  fullBranches: 'all',
  selection: byGain,
  minSamplesLeaf: 1,
  prune: 'cross-validated',
};

export const ALGORITHMS: Record<Settings['algorithm'], Algorithm> = {
  cart: CART,
  // Its splits are CART's. `lookahead` says which of them it makes.
  lookahead: CART,
  c45: {
    criteria: ['entropy'],
    categories: 'all-levels',
    missing: 'spread',
    thresholds: 'training-value',
    leastSide: (minSamplesLeaf, knownRows, classCount) =>
      Math.max(minSamplesLeaf, Math.min(25, (0.1 * knownRows) / classCount)),
    fullBranches: 'two',
    selection: byGainRatio,
    minSamplesLeaf: 2,
    prune: 'pessimistic',
  },
  id3: {
    criteria: ['entropy', 'gini', 'error'],
    categories: 'present-levels',
    missing: 'own-branch',
    thresholds: 'midpoint',
    leastSide: (minSamplesLeaf) => minSamplesLeaf,
    fullBranches: 'all',
    selection: byPositiveGain,
    minSamplesLeaf: 1,
    prune: 'none',
  },
};
