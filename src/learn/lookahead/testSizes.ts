import type { Settings } from '../../model/training';
import { Tree } from '../../model/tree';
import { leavesToSearch } from '../fit/settings';
import type { Dataset } from '../grow/dataset';
import { growthOf } from '../grow/growth';
import { sumOverRows } from '../grow/measure';
import { sliceOfRows, type Slice } from '../grow/slice';
import { lossesAsLeaves, OBJECTIVES, risksOf, trainingErrors, type Objective } from '../prune/objectives';
import { BRIER_SHARE, Lookahead, nodesOfOutline, QUICK_WIDTHS } from './lookahead';

/** By number of leaves less one, in units of weight: wrong rows or squared error, and the loss that the search lowers. */
export interface LookaheadFold {
  errors: number[];
  losses: number[];
  weight: number;
}

/** Searches on a fold's training rows, and tests each size on its other rows. */
export function testSizes(data: Dataset, settings: Settings, slice: Slice, test: Int32Array): LookaheadFold {
  const leaves = leavesToSearch(settings);
  const frontier = new Lookahead(growthOf(data, settings, slice)).search(slice, leaves, QUICK_WIDTHS);
  const trees = Array.from(
    { length: leaves },
    (_, size) => new Tree(nodesOfOutline(frontier[Math.min(size, frontier.length - 1)])),
  );
  const total = (tree: Tree, objective: Objective): number =>
    sumAtLeaves(tree, lossesAsLeaves(tree, objective, data, test));
  const errors = trees.map((tree) => total(tree, OBJECTIVES.errors));
  const addsBrier = settings.criterion !== 'variance' && settings.criterion !== 'error';
  return {
    errors,
    losses: trees.map(
      (tree, size) => errors[size] + (addsBrier ? BRIER_SHARE * total(tree, OBJECTIVES.brier) : 0),
    ),
    weight: sumOverRows(sliceOfRows(test), data.weights, () => 1),
  };
}

function sumAtLeaves(tree: Tree, amounts: Float64Array): number {
  return amounts.reduce((total, amount, node) => (tree.isLeaf(node) ? total + amount : total), 0);
}

/** The share of its training rows that a tree gets wrong, or their mean squared error. */
export function meanTrainingError(tree: Tree): number {
  return sumAtLeaves(tree, risksOf(tree, trainingErrors)) / tree.weight(0);
}
