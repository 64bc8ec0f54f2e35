import { sum } from '../../base/arrays';
import type { Model } from '../../model/schema';
import { weightOf } from '../../model/tree';

/** By column: its share of all the impurity that the tree's splits remove. All 0 if they remove none. */
export function importance(model: Model): number[] {
  const removed = model.columns.map(() => 0);
  model.nodes.forEach((node) => {
    if (node.split) removed[node.split.column] += weightOf(node) * (node.gain ?? 0);
  });
  const total = sum(removed);
  return removed.map((amount) => (total > 0 ? amount / total : 0));
}
