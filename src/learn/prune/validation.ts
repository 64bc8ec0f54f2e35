import type { Stop } from '../../model/node';
import type { Tree } from '../../model/tree';
import type { Dataset } from '../grow/dataset';
import { lossesAsLeaves, OBJECTIVES } from './objectives';
import type { PruneListener } from './pruneStep';

/** A saving this small beside the leaf's own error is rounding error. */
const NO_SAVING = 1e-12;

function helps(leafError: number, branchError: number): boolean {
  return branchError < leafError * (1 - NO_SAVING);
}

/** From the bottom up, removes each branch that does no better than a leaf on the validation rows. */
export function pruneReducedError(
  tree: Tree,
  data: Dataset,
  rows: Int32Array,
  listener?: PruneListener,
): Tree {
  const losses = lossesAsLeaves(tree, OBJECTIVES.errors, data, rows);
  const errorsBelow = new Float64Array(losses.length);
  const leavesBelow = new Int32Array(losses.length);
  const stops = new Map<number, Stop>();
  for (let node = losses.length - 1; node >= 0; node--) {
    const leafError = losses[node];
    const branchError = errorsBelow[node];
    const isSplit = !tree.isLeaf(node);
    const kept = isSplit && helps(leafError, branchError);
    if (isSplit) {
      const evidence: Stop = { reason: 'reduced-error', leaves: leavesBelow[node], leafError, branchError };
      listener?.({ node, action: kept ? 'keep' : 'collapse', evidence });
      if (!kept) stops.set(node, evidence);
    }
    if (node === 0) break;
    errorsBelow[tree.parent[node]] += kept ? branchError : leafError;
    leavesBelow[tree.parent[node]] += kept ? leavesBelow[node] : 1;
  }
  return tree.collapse((node) => stops.get(node));
}

/** From the top down, stops at each split that does not by itself help on the validation rows. */
export function stopEarly(tree: Tree, data: Dataset, rows: Int32Array, listener?: PruneListener): Tree {
  const losses = lossesAsLeaves(tree, OBJECTIVES.errors, data, rows);
  return tree.collapse((node) => {
    const children = tree.children(node);
    const branchError = children.reduce((sum, child) => sum + losses[child], 0);
    const evidence: Stop = {
      reason: 'early-stop',
      leaves: children.length,
      leafError: losses[node],
      branchError,
    };
    const kept = helps(losses[node], branchError);
    listener?.({ node, action: kept ? 'keep' : 'collapse', evidence });
    return kept ? undefined : evidence;
  });
}
