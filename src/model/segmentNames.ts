import { InputError } from '../base/errors';
import type { Model } from './model';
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

/** The model's tree, for what only one tree can give. */
export function singleTree({ trees, combine }: Model, what: string): Tree {
  if (!combine) return trees[0];
  throw new InputError('usage', `${what} needs a model of one tree, and this one combines ${trees.length}.`);
}
