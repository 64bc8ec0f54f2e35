import type { TreeNode } from '../../model/node';
import { setFigures, statsLike, type NodeStats } from '../../model/nodeArrays';
import { branchShare } from '../../model/predictor';
import type { CriterionName } from '../../model/training';
import type { Tree } from '../../model/tree';
import type { Partitioner } from './partitioner';
import { copySlice, rowAt, type Slice } from './slice';
import { gainOf, summarize } from './summarize';

/** In what portions a split spreads a row: as it did the tree's own rows, or as it parts the others among these. */
export type Spreading = 'as-trained' | 'anew';

/**
 * Sends rows down a tree, and shows each node the rows that reach it, in pre-order. It uses up the slice.
 * The rows go down together, since one at a time they would each miss the cache at every node.
 * Below a node for which `visit` returns false, nothing is visited.
 */
export function sendDown(
  tree: Tree,
  partitioner: Partitioner,
  rows: Slice,
  spreading: Spreading,
  visit: (node: number, rows: Slice) => boolean,
): void {
  const pending = [rows];
  for (let node = 0, slice = pending.pop(); slice; slice = pending.pop()) {
    const split = visit(node, slice) ? tree.split(node) : undefined;
    if (!split) {
      node = tree.end[node];
      continue;
    }
    const portions =
      spreading === 'as-trained' && split.otherwise === 'spread'
        ? tree.children(node).map((child) => branchShare(tree, child))
        : undefined;
    const parts = partitioner.divide(slice, split, undefined, portions);
    for (let list = 1; list < slice.lists; list++) partitioner.moveList(slice, list);
    for (let branch = parts.length - 1; branch >= 0; branch--) pending.push(parts[branch]);
    node++;
  }
}

/** The one recount: every node's figures on these rows. */
export function measureRows(
  tree: Tree,
  partitioner: Partitioner,
  rows: Slice,
  criterion: CriterionName,
  spreading: Spreading,
): NodeStats {
  const figuresOf = (slice: Slice): TreeNode => summarize(partitioner.data, criterion, slice);
  const stats = statsLike(figuresOf({ ...rows, count: 0 }), tree.size);
  sendDown(tree, partitioner, copySlice(rows), spreading, (node, slice) => {
    setFigures(stats, node, figuresOf(slice));
    return slice.count > 0;
  });
  const { samples, weight = samples, impurity } = stats;
  const brief = (node: number): TreeNode => ({ samples: weight[node], impurity: impurity[node] });
  for (let node = 0; node < tree.size; node++) {
    if (!tree.isLeaf(node)) stats.gain[node] = gainOf(brief(node), tree.children(node).map(brief));
  }
  return stats;
}

/** The sum over a slice of each row's amount, times its share and its weight. */
export function sumOverRows(
  slice: Slice,
  weights: Float64Array | undefined,
  amountOf: (row: number) => number,
): number {
  const { count, shares } = slice;
  let total = 0;
  for (let i = 0; i < count; i++) {
    const row = rowAt(slice, i);
    total += (shares ? shares[i] : 1) * (weights ? weights[row] : 1) * amountOf(row);
  }
  return total;
}
