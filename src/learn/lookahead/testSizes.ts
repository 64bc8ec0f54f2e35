import type { Settings } from '../../model/training';
import { Tree } from '../../model/tree';
import { leavesToSearch } from '../fit/settings';
import type { Dataset } from '../grow/dataset';
import { growthOf } from '../grow/growth';
import { sumOverRows } from '../grow/measure';
import { sliceOfRows, type Slice } from '../grow/slice';
import { lossesAsLeaves, OBJECTIVES, type Objective } from '../prune/objectives';
import { BRIER_SHARE, Lookahead, nodesOfOutline, QUICK_WIDTHS, type Frontier } from './lookahead';

/** By number of leaves less one, in units of weight: wrong rows or squared error, and the loss that the search lowers. */
export interface SizeLosses {
  errors: number[];
  losses: number[];
}

export interface LookaheadFold {
  greedy: SizeLosses;
  searched: SizeLosses;
  weight: number;
}

/** Searches on a fold's training rows, and tests the greedy trees and the searched ones on its other rows. */
export function testSizes(data: Dataset, settings: Settings, slice: Slice, test: Int32Array): LookaheadFold {
  const leaves = leavesToSearch(settings);
  const lookahead = new Lookahead(growthOf(data, settings, slice));
  const greedy = lookahead.greedy(slice, leaves);
  const addsBrier = settings.criterion !== 'variance' && settings.criterion !== 'error';
  const lossesOf = (frontier: Frontier): SizeLosses => {
    const trees = Array.from(
      { length: leaves },
      (_, size) => new Tree(nodesOfOutline(frontier.at(size) ?? frontier[frontier.length - 1])),
    );
    const total = (tree: Tree, objective: Objective): number =>
      sumAtLeaves(tree, lossesAsLeaves(tree, objective, data, test));
    const errors = trees.map((tree) => total(tree, OBJECTIVES.errors));
    return {
      errors,
      losses: trees.map(
        (tree, size) => errors[size] + (addsBrier ? BRIER_SHARE * total(tree, OBJECTIVES.brier) : 0),
      ),
    };
  };
  return {
    greedy: lossesOf(greedy),
    searched: lossesOf(lookahead.search(slice, leaves, QUICK_WIDTHS, greedy)),
    weight: sumOverRows(sliceOfRows(test), data.weights, () => 1),
  };
}

export function sumAtLeaves(tree: Tree, amounts: Float64Array): number {
  return amounts.reduce((total, amount, node) => (tree.isLeaf(node) ? total + amount : total), 0);
}
