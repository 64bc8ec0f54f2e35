import { trainingErrors } from '../learn/prune/objectives';
import { weakestLinks } from '../learn/prune/weakestLinks';
import { parseModel } from '../model/file/read';
import { serializeModel } from '../model/file/write';
import type { Tree } from '../model/tree';
import type { Shoots, SizeLadder } from './types';

/** Growing by hand stops here, so that one click cannot make a tree too large to work with. */
export const MOST_GROWN_LEAVES = 50_000;
/** The slider reaches twice the tree's size, and at least this many more leaves. */
const LEAST_LADDER_GROWTH = 60;

/** The most leaves that a tree's ladder adds. */
export function roomToGrow(tree: Tree): number {
  if (tree.stats.impurity.every((impurity, node) => impurity === 0 || !tree.isLeaf(node))) return 0;
  return Math.min(MOST_GROWN_LEAVES, Math.max(LEAST_LADDER_GROWTH, tree.leaves[0]));
}

/** The sizes up to the present one need no data, and do not depend on the shoots. */
export function ladderOf(present: Tree, shoots?: Shoots): SizeLadder {
  const tree = shoots?.model.trees[0] ?? present;
  const places = new Int32Array(present.size);
  const stops: SizeLadder['stops'] = {};
  for (let node = 0, place = 0; node < present.size; node++) {
    places[node] = place;
    if (present.isLeaf(node) && !tree.isLeaf(place)) stops[place] = present.node(node).stop;
    place = present.isLeaf(node) ? tree.end[place] : place + 1;
  }
  const { alpha } = weakestLinks(present, trainingErrors);
  const { depth } = present;
  const order = present
    .indices()
    .filter((node) => !present.isLeaf(node))
    .sort((a, b) => alpha[b] - alpha[a] || depth[a] - depth[b] || a - b)
    .map((node) => places[node]);
  return { tree, order: order.concat(shoots?.order ?? []), current: order.length, stops };
}

/** The tree that has only the first `splits` of a ladder. */
export function ladderTree({ tree, order, stops }: SizeLadder, splits: number): Tree {
  const kept = new Set(order.slice(0, splits));
  return tree.collapse((node) => (kept.has(node) ? undefined : (stops[node] ?? { reason: 'by-hand' })));
}

/** Shoots can be as large as the tree, so they go to the view as bytes. */
export function packShoots(shoots: Shoots | undefined): Uint8Array {
  const packed = shoots ? { text: serializeModel(shoots.model), order: shoots.order } : null;
  return new TextEncoder().encode(JSON.stringify(packed));
}

export function unpackShoots(bytes: Uint8Array): Shoots | undefined {
  const packed = JSON.parse(new TextDecoder().decode(bytes)) as { text: string; order: number[] } | null;
  return packed ? { model: parseModel(packed.text), order: packed.order } : undefined;
}
