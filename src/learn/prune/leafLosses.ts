import { answerAt, type Answer } from '../../model/answer';
import { branchShare } from '../../model/predictor';
import type { Tree } from '../../model/tree';
import type { Dataset } from '../grow/dataset';
import { Partitioner } from '../grow/partitioner';
import { sliceOfRows, type Slice } from '../grow/slice';
import type { Objective } from './objectives';

/**
 * For each node, the loss on those of the rows that reach it, if it were a leaf.
 * The rows go down together, since one at a time they would each miss the cache at every node.
 */
export function lossesAsLeaves(
  tree: Tree,
  objective: Objective,
  data: Dataset,
  rows: Int32Array,
): Float64Array {
  const partitioner = new Partitioner(data, rows.length);
  const losses = new Float64Array(tree.nodes.length);
  const pending = [sliceOfRows(rows)];
  for (let node = 0, slice = pending.pop(); slice; slice = pending.pop()) {
    if (slice.count === 0) {
      node = tree.end[node];
      continue;
    }
    losses[node] = lossOn(slice, answerAt(tree, node), objective, data);
    const { split } = tree.nodes[node];
    if (split) {
      const portions =
        split.otherwise === 'spread' ? tree.children(node).map((child) => branchShare(tree, child)) : [];
      const parts = partitioner.route(slice, split, portions);
      for (let branch = parts.length - 1; branch >= 0; branch--) pending.push(parts[branch]);
    }
    node++;
  }
  return losses;
}

function lossOn(
  { entries, start, count, shares }: Slice,
  answer: Answer,
  { loss }: Objective,
  { targets, weights }: Dataset,
): number {
  let total = 0;
  for (let i = 0; i < count; i++) {
    const row = entries[start + i] >> 1;
    total += (shares ? shares[i] : 1) * (weights ? weights[row] : 1) * loss(answer, targets[row]);
  }
  return total;
}
