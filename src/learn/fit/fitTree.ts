import type { TreeNode } from '../../model/nodeSchema';
import type { SizePoint } from '../../model/scoreSchema';
import { Tree } from '../../model/tree';
import { pruneAtPrice } from '../prune/costComplexity';
import { PessimisticPruner } from '../prune/pessimistic';
import { pruneReducedError, stopEarly } from '../prune/validation';
import { fitCrossValidated } from './crossValidated';
import { splitForValidation } from './rowPlan';
import { growOn, type Run } from './run';

export interface Fit {
  nodes: TreeNode[];
  /** Leaves before pruning, if there was any. */
  grownLeaves?: number;
  /** If validation chose the size: on how many folds, and the price of a leaf that it chose. */
  folds?: number;
  price?: number;
  sizeCurve?: SizePoint[];
}

/** Grows and prunes one tree on these rows. If they are all of `run.sorted`, it may use that up. */
export async function fitTree(run: Run, rows: Int32Array): Promise<Fit> {
  const { data, settings, recorder } = run;
  const needsPrice = settings.prune === 'cost-complexity' && settings.ccpAlpha === undefined;
  if ((settings.prune === 'cross-validated' || needsPrice) && rows.length > 1)
    return fitCrossValidated(run, rows);

  const { growing, validation } = splitForValidation(data, rows, settings);
  const grown = await growOn(run, growing);
  recorder?.grown(grown);
  if (settings.prune === 'none') return { nodes: grown.nodes };
  const tree = new Tree(grown.nodes);
  return { nodes: prune(tree, run, growing, validation), grownLeaves: tree.leaves[0] };
}

function prune(
  tree: Tree,
  { data, settings, recorder }: Run,
  growing: Int32Array,
  validation: Int32Array,
): TreeNode[] {
  switch (settings.prune) {
    case 'pessimistic':
      return new PessimisticPruner(tree, data, settings, recorder?.pruned).prune(growing);
    case 'reduced-error':
      return pruneReducedError(tree, data, validation, recorder?.pruned);
    case 'early-stop':
      return stopEarly(tree, data, validation, recorder?.pruned);
    default:
      return pruneAtPrice(tree, 'impurity', settings.ccpAlpha ?? 0, 'cost-complexity', recorder?.pruned);
  }
}
