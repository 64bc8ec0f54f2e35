import type { Tree } from './tree';

/** The names that leaves have until they are given one. */
export const NUMBERED_SEGMENT = /^S\d+$/;

const numbering = new WeakMap<Tree, Int32Array>();

/** A leaf's name: the one that it was given, or S1, S2 and so on in the tree's order. */
export function segmentName(tree: Tree, leaf: number): string {
  let numbers = numbering.get(tree);
  if (!numbers) {
    let leaves = 0;
    numbering.set(tree, (numbers = tree.column.map((_, node) => (leaves += Number(tree.isLeaf(node))))));
  }
  return tree.arrays.notes[leaf]?.segment ?? `S${numbers[leaf]}`;
}
