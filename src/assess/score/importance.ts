import { sum } from '../../base/arrays';
import type { Model } from '../../model/model';

/** By column: its share of all the impurity that the tree's splits remove. All 0 if they remove none. */
export function importance(model: Model): number[] {
  const removed = model.columns.map(() => 0);
  for (const tree of model.trees) {
    for (let node = 0; node < tree.size; node++) {
      if (!tree.isLeaf(node)) removed[tree.column[node]] += tree.weight(node) * tree.stats.gain[node];
    }
  }
  const total = sum(removed);
  return removed.map((amount) => (total > 0 ? amount / total : 0));
}
