import { plainRate } from '../assess/rates/segments';
import type { Monotone } from '../learn/grow/monotone';
import type { Tree } from '../model/tree';

/** Rates that differ by less than this share are the same but for rounding. */
const ROUNDING = 1e-9;

/** The monotone columns with a cut whose sides overlap or are the wrong way round, as training never leaves one. */
export function disorderedColumns(tree: Tree, monotone: Monotone | undefined): number[] {
  if (!monotone) return [];
  const low = new Float64Array(tree.size).fill(Infinity);
  const high = new Float64Array(tree.size).fill(-Infinity);
  const columns = new Set<number>();
  for (let node = tree.size - 1; node >= 0; node--) {
    if (tree.isLeaf(node))
      low[node] = high[node] = plainRate(tree, node, tree.hasClasses ? monotone.label : undefined);
    else if (monotone.directions[tree.column[node]] && !Number.isNaN(tree.threshold[node])) {
      const sides = [tree.child(node, 0), tree.child(node, 1)];
      const [lower, upper] = monotone.directions[tree.column[node]] > 0 ? sides : sides.reverse();
      if (high[lower] - low[upper] > ROUNDING * Math.abs(high[lower])) columns.add(tree.column[node]);
    }
    if (node === 0) break;
    const parent = tree.parent[node];
    [low[parent], high[parent]] = [Math.min(low[parent], low[node]), Math.max(high[parent], high[node])];
  }
  return [...columns];
}
