import type { Settings } from '../../model/training';
import { Tree } from '../../model/tree';
import { pruneAtPrice } from '../prune/costComplexity';
import { PessimisticPruner } from '../prune/pessimistic';
import { pruneReducedError, stopEarly } from '../prune/validation';
import { fitByLookahead } from './byLookahead';
import { fitCrossValidated } from './crossValidated';
import { fitForCosts } from './forCosts';
import { growOn, type Fit, type Run } from './run';
import type { FoldRows, Splitter } from './splitter';

const VALIDATION_FRACTION = 1 / 3;

/** Grows and prunes one tree on these rows. */
export async function fitTree(run: Run, rows: Int32Array): Promise<Fit> {
  const { splitter, settings, recorder } = run;
  if (settings.algorithm === 'lookahead') return fitByLookahead(run, rows);
  if (settings.forCosts && rows.length > 1) return fitForCosts(run, rows);
  const needsPrice = settings.prune === 'cost-complexity' && settings.ccpAlpha === undefined;
  if ((settings.prune === 'cross-validated' || needsPrice) && rows.length > 1)
    // A saved tree's settings have the leaf size that won, and another set of rows must choose afresh.
    return fitCrossValidated(
      settings.testsSingleRows ? { ...run, settings: { ...settings, minSamplesLeaf: 1 } } : run,
      rows,
    );

  const { train: growing, test: validation } = splitForValidation(splitter, rows, settings);
  const grown = await growOn(run, growing);
  recorder?.grown(grown);
  const tree = new Tree(grown.nodes);
  if (settings.prune === 'none') return { tree, sizing: { by: 'growing' } };
  return {
    tree: prune(tree, run, growing, validation),
    sizing: { by: 'pruning', grownLeaves: tree.leaves[0] },
  };
}

/** The training rows that grow the tree, and those that a pruning method keeps back. */
export function splitForValidation(
  splitter: Splitter,
  rows: Int32Array,
  { prune, seed }: Settings,
): FoldRows {
  const keepsBack = (prune === 'reduced-error' || prune === 'early-stop') && rows.length > 1;
  return keepsBack
    ? splitter.setAside(rows, VALIDATION_FRACTION, seed)
    : { train: rows, test: new Int32Array(0) };
}

function prune(
  tree: Tree,
  { data, settings, recorder }: Run,
  growing: Int32Array,
  validation: Int32Array,
): Tree {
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
