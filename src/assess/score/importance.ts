import { sum } from '../../base/arrays';
import type { Model } from '../../model/model';
import type { Tree } from '../../model/tree';

/** How much a question improved the fit. Boosters store the total, and trees with impurities the mean for a row. */
export function totalGain(tree: Tree, node: number): number {
  const { gain, impurity } = tree.stats;
  return (Number.isNaN(impurity[node]) ? gain[node] : gain[node] * tree.weight(node)) || 0;
}

/** By column: its share of all the impurity that the tree's splits remove. All 0 if they remove none. */
export function importance(model: Model): number[] {
  const removed = model.columns.map(() => 0);
  for (const tree of model.trees) {
    for (let node = 0; node < tree.size; node++) {
      if (!tree.isLeaf(node)) removed[tree.column[node]] += totalGain(tree, node);
    }
  }
  const total = sum(removed);
  return removed.map((amount) => (total > 0 ? amount / total : 0));
}
