import type { Tree } from '../model/tree';
import { bulkOf } from './bulk';
import { countOf, formatCount } from './numbers';

/**
 * The nodes that are drawn, in pre-order. The first is the top of the drawing, usually the root, and every
 * other has its parent in the list. A node with none of its children listed is folded.
 */
export type Visible = readonly number[];

/** How many more of one node's branches come into sight at a time. */
const BRANCH_PAGE = 12;
/** Revealing a node further than this below the top starts the drawing just above that node. */
const MOST_LEVELS = 24;
const LEVEL_PAGE = 4;
/** Revealing a node in a drawing this large folds everything off its path. */
const CROWDED = 200;
/** Unfolding a node in a drawing this large does the same. */
export const MOST_DRAWN = 500;

export function inOrder(nodes: Iterable<number>): Visible {
  return [...new Set(nodes)].sort((a, b) => a - b);
}

export function byRows(tree: Tree): (a: number, b: number) => number {
  return (a, b) => bulkOf(tree)[b] - bulkOf(tree)[a] || a - b;
}

/** The heaviest of these branches, or all of them when so few would be left that hiding them saves no room. */
function pageOf(tree: Tree, branches: number[], size = BRANCH_PAGE): number[] {
  return branches.length <= size + 2 ? branches : branches.sort(byRows(tree)).slice(0, size);
}

/** Up to `room` descendants of these nodes, opening the node with the most left to explain first. */
export function heaviestBelow(
  tree: Tree,
  starts: readonly number[],
  room: number,
  deepest = Infinity,
): number[] {
  const added: number[] = [];
  const opens = (node: number): boolean => tree.split(node) !== undefined && tree.depth[node] < deepest;
  const closed = starts.filter(opens);
  const { impurity } = tree.stats;
  // Rows count for more where they still differ, or a skewed target's interesting side would stay folded.
  const pull = (node: number): number =>
    bulkOf(tree)[node] * (Number.isNaN(impurity[node]) ? 1 : Math.sqrt(impurity[node]));
  while (closed.length > 0 && added.length < room) {
    const [node] = closed.sort((a, b) => pull(b) - pull(a) || a - b).splice(0, 1);
    const branches = tree.children(node);
    const left = room - added.length;
    const fitting = branches.length <= left ? branches : pageOf(tree, branches, Math.min(BRANCH_PAGE, room));
    if (fitting.length > left && added.length > 0) continue;
    added.push(...fitting);
    closed.push(...fitting.filter(opens));
  }
  return added;
}

/** About `size` nodes from `top` down: the part that most rows pass through. */
export function overview(tree: Tree, size: number, { top = 0, deepest = Infinity } = {}): Visible {
  return inOrder([top, ...heaviestBelow(tree, [top], size - 1, deepest)]);
}

export function isUnfolded(tree: Tree, visible: Visible, node: number): boolean {
  return tree.parent[visible[visible.indexOf(node) + 1]] === node;
}

export function fold(tree: Tree, visible: Visible, node: number): Visible {
  return visible.filter((other) => other <= node || other >= tree.end[node]);
}

/** Opens a node, or shows more of its branches. */
export function unfold(tree: Tree, visible: Visible, node: number): Visible {
  const drawn = new Set(visible);
  const hidden = tree.children(node).filter((child) => !drawn.has(child));
  const kept = visible.length < MOST_DRAWN ? visible : pathWithSiblings(tree, visible[0], node);
  return inOrder([...kept, ...pageOf(tree, hidden)]);
}

/** Starts the drawing a few levels nearer the root. */
export function showAbove(tree: Tree, visible: Visible): Visible {
  const top = ancestor(tree, visible[0], LEVEL_PAGE);
  const near = visible.filter((node) => tree.depth[node] <= tree.depth[top] + MOST_LEVELS);
  return inOrder([...pathWithSiblings(tree, top, visible[0]), ...near]);
}

/** Draws a node, keeping what is drawn already unless that is far away or crowded. */
export function reveal(tree: Tree, visible: Visible, node: number): Visible {
  if (visible.includes(node)) return visible;
  const [top] = visible;
  if (node > top && node < tree.end[top] && tree.depth[node] - tree.depth[top] <= MOST_LEVELS) {
    return inOrder([...(visible.length < CROWDED ? visible : []), ...pathWithSiblings(tree, top, node)]);
  }
  const start = tree.depth[node] <= MOST_LEVELS ? 0 : ancestor(tree, node, LEVEL_PAGE);
  return inOrder([...pathWithSiblings(tree, start, node), ...pageOf(tree, tree.children(node))]);
}

function ancestor(tree: Tree, node: number, levels: number): number {
  let above = node;
  for (let step = 0; step < levels && above > 0; step++) above = tree.parent[above];
  return above;
}

function pathWithSiblings(tree: Tree, top: number, node: number): number[] {
  const nodes = [top];
  for (let at = node; at !== top; at = tree.parent[at]) {
    nodes.push(at, ...pageOf(tree, tree.children(tree.parent[at])));
  }
  return nodes;
}

/** Which part of a tree to export. With neither field, all of it. */
export interface PartRequest {
  visible?: Visible;
  depth?: number;
}

/** The part asked for, cut down to `most` nodes if need be, and a note that says what is left out. */
export function choosePart(
  tree: Tree,
  request: PartRequest,
  most: number,
): { nodes: Visible; note?: string } {
  const { visible, depth = Infinity } = request;
  const withinDepth = (node: number): boolean => tree.depth[node] <= depth;
  const asked = (depth === Infinity && visible ? visible : tree.indices()).filter(withinDepth);
  const nodes = asked.length <= most ? asked : overview(tree, most, { top: asked[0], deepest: depth });
  if (nodes.length === tree.size) return { nodes };
  const shown = `Shows ${formatCount(nodes.length)} of ${countOf(tree.size, 'node')}`;
  if (nodes !== asked) {
    return {
      nodes,
      note: `${shown}: the tree is too large for this format, so its smaller branches are folded.`,
    };
  }
  return { nodes, note: `${shown}: ${depth < Infinity ? `down to depth ${depth}` : 'the part in view'}.` };
}

export interface Exported {
  text: string;
  /** What was left out, to tell the user. */
  note?: string;
}
