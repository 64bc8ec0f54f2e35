import { trainingErrors } from '../learn/prune/objectives';
import { weakestLinks } from '../learn/prune/weakestLinks';
import type { TreeNode } from '../model/nodeSchema';
import { Tree } from '../model/tree';
import type { Shoots, SizeLadder } from './types';

export const NO_SHOOTS: Shoots = { subtrees: {}, order: [] };
/** Growing by hand stops here, well inside the size of file that VS Code can open. */
export const MOST_GROWN_LEAVES = 50_000;
/** The slider reaches twice the tree's size, and at least this many more leaves. */
const LEAST_LADDER_GROWTH = 60;

/** The most leaves that a tree's ladder adds. */
export function roomToGrow(tree: Tree): number {
  if (tree.nodes.every(({ split, impurity }) => split || impurity === 0)) return 0;
  return Math.min(MOST_GROWN_LEAVES, Math.max(LEAST_LADDER_GROWTH, tree.leaves[0]));
}

/** A tree's nodes with the shoots in place of their leaves. `places` says where each old node went. */
export function graft(tree: Tree, { subtrees }: Shoots): { nodes: TreeNode[]; places: number[] } {
  const nodes: TreeNode[] = [];
  const places = tree.nodes.map((node, index) => {
    const place = nodes.length;
    for (const each of subtrees[index] ?? [node]) nodes.push(each);
    return place;
  });
  return { nodes, places };
}

/** The sizes up to the present one need no data, and do not depend on the shoots. */
export function ladderOf(tree: Tree, shoots: Shoots): SizeLadder {
  const { alpha } = weakestLinks(tree, trainingErrors);
  const present = tree.nodes
    .map((_, node) => node)
    .filter((node) => tree.nodes[node].split)
    .sort((a, b) => alpha[b] - alpha[a] || tree.depth[a] - tree.depth[b] || a - b);
  const { nodes, places } = graft(tree, shoots);
  const stops: SizeLadder['stops'] = {};
  for (const leaf of Object.keys(shoots.subtrees).map(Number)) stops[places[leaf]] = tree.nodes[leaf].stop;
  const added = shoots.order.map(([leaf, index]) => places[leaf] + index);
  return { nodes, order: present.map((node) => places[node]).concat(added), current: present.length, stops };
}

/** The tree that has only the first `splits` of a ladder. */
export function ladderTree({ nodes, order, stops }: SizeLadder, splits: number): TreeNode[] {
  const kept = new Set(order.slice(0, splits));
  return new Tree(nodes).collapse((node) => {
    if (kept.has(node)) return undefined;
    return stops[node] ?? { reason: 'by-hand' };
  });
}
