import { totalGain } from '../../assess/score/importance';
import type { Model } from '../../model/model';
import type { Tree } from '../../model/tree';

/** LightGBM's cut between all numbers and missing values, and ours below them all, lie this far out. */
const FAR_OUT = 1e299;

/** A column's different cuts, rising, with the gain of each and the share of a tree's rows that it divides. */
export interface Cuts {
  at: number[];
  gains: number[];
  reach: number[];
}

export function cutsOf(trees: readonly Tree[], column: number): Cuts {
  const found = new Map<number, [gain: number, reach: number]>();
  for (const tree of trees) {
    for (let node = tree.column.indexOf(column); node >= 0; node = tree.column.indexOf(column, node + 1)) {
      const cut = tree.threshold[node];
      if (!(Math.abs(cut) < FAR_OUT)) continue;
      const [gain, reach] = found.get(cut) ?? [0, 0];
      found.set(cut, [gain + totalGain(tree, node), reach + (tree.weight(node) / tree.weight(0) || 0)]);
    }
  }
  const at = Array.from(Float64Array.from(found.keys()).sort());
  const figures = at.map((cut) => found.get(cut) ?? [0, 0]);
  return { at, gains: figures.map(([gain]) => gain), reach: figures.map(([, reach]) => reach) };
}

/** At most `count` of the cuts, spread as the rows that they divide are, since a model's file holds no data. */
export function spreadCuts({ at, reach }: Cuts, count: number): number[] {
  if (at.length <= count) return at;
  const step = reach.reduce((total, each) => total + each) / count;
  let passed = -step / 2;
  return at.filter((_, place) => Math.floor(passed / step) !== Math.floor((passed += reach[place]) / step));
}

/** At most `count` of a category's levels: those that its splits set apart for the most gain, in their own order. */
export function leadingLevels(model: Model, trees: readonly Tree[], column: number, count: number): number[] {
  const gains = (model.columns[column].levels ?? []).map(() => 0);
  for (const tree of trees) {
    for (let node = tree.column.indexOf(column); node >= 0; node = tree.column.indexOf(column, node + 1)) {
      const [fewest = []] = tree.split(node)?.groups?.toSorted((a, b) => a.length - b.length) ?? [];
      for (const level of fewest) gains[level] += totalGain(tree, node) / fewest.length;
    }
  }
  return [...gains.keys()]
    .sort((a, b) => gains[b] - gains[a])
    .slice(0, count)
    .sort((a, b) => a - b);
}
