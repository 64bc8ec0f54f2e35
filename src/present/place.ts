import type { NodePath, Tree } from '../model/tree';
import { bulkOf } from './bulk';
import { heaviestBelow, inOrder, reveal, type Visible } from './visible';

/** Where the user is in a tree. */
export interface Place {
  tree: Tree;
  visible: Visible;
  selected?: number;
}

/** New branches open until this many nodes are drawn, and a few open however many there are. */
const ROOMY = 63;
const LEAST_OPENED = 14;

/** The node at a path, or its nearest ancestor that the tree still has. */
export function nearestNode(tree: Tree, path: NodePath): number {
  let node = 0;
  for (const branch of path) {
    const child = tree.children(node).at(branch);
    if (child === undefined) break;
    node = child;
  }
  return node;
}

/** The same place in a changed tree. Nodes keep their folding, but one whose question changed opens afresh. */
export function carryOver({ tree: before, visible, selected }: Place, tree: Tree): Place {
  const counterpart = (node: number): number => nearestNode(tree, before.pathOf(node));
  const kept = new Map([[visible[0], counterpart(visible[0])]]);
  const changed = new Set<number>();
  for (const node of visible) {
    const parent = kept.get(before.parent[node]);
    if (parent !== undefined && !changed.has(parent)) kept.set(node, tree.child(parent, before.branch[node]));
    const now = kept.get(node);
    if (now !== undefined && !sameQuestion(before, node, tree, now)) changed.add(now);
  }
  const opened = heaviestBelow(tree, [...changed], Math.max(LEAST_OPENED, ROOMY - kept.size));
  const drawn = inOrder([...kept.values(), ...opened]);
  if (selected === undefined) return { tree, visible: drawn };
  const node = counterpart(selected);
  return { tree, visible: reveal(tree, drawn, node), selected: node };
}

export function sameQuestion(a: Tree, nodeInA: number, b: Tree, nodeInB: number): boolean {
  return JSON.stringify(a.split(nodeInA)) === JSON.stringify(b.split(nodeInB));
}

export type Direction = 'up' | 'down' | 'left' | 'right';

/** Up is the parent and down the fullest branch; left and right stay on one level of the drawing. */
export function neighbourNode(
  { tree, visible }: Place,
  node: number,
  direction: Direction,
): number | undefined {
  if (direction === 'up') return node > 0 ? tree.parent[node] : undefined;
  if (direction === 'down') {
    return tree
      .children(node)
      .sort((a, b) => bulkOf(tree)[b] - bulkOf(tree)[a])
      .at(0);
  }
  const level = visible.filter((other) => tree.depth[other] === tree.depth[node]);
  return direction === 'left' ? level.findLast((other) => other < node) : level.find((other) => other > node);
}
