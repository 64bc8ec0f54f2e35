import type { Tree } from '../../model/tree';
import { risksOf, type Risk } from './objectives';

/** For each node that has a split, the branch that it has when its turn to be pruned comes. */
export interface WeakestLinks {
  /** The risk that the branch saves, as a share of the root's weight. */
  saving: Float64Array;
  /** The branch's leaves, less one. */
  extraLeaves: Int32Array;
  /** The least price of a leaf at which the split is gone, by its own pruning or an ancestor's. */
  alpha: Float64Array;
}

/** Savings this small beside the node's own risk are rounding error. */
const NO_SAVING = 1e-12;

/**
 * The whole cost-complexity sequence (Breiman et al., 1984) in one bottom-up pass. A node's branch takes in
 * the branches below it, strongest first, for as long as they would outlast it.
 */
export function weakestLinks(tree: Tree, risk: Risk): WeakestLinks {
  const { size, parent } = tree;
  const total = tree.weight(0);
  const risks = risksOf(tree, (_, node) => risk(tree, node) / total);
  const saving = risks.slice();
  const extraLeaves = new Int32Array(size).fill(-1);
  const alpha = new Float64Array(size);
  const heaps = new SkewHeaps(alpha);
  const below = new Int32Array(size).fill(NONE);

  for (let node = size - 1; node >= 0; node--) {
    let heap = below[node];
    if (!tree.isLeaf(node)) {
      if (saving[node] <= NO_SAVING * risks[node]) saving[node] = 0;
      for (; heap !== NONE && alpha[heap] > saving[node] / extraLeaves[node]; heap = heaps.withoutTop(heap)) {
        saving[node] += saving[heap];
        extraLeaves[node] += extraLeaves[heap];
      }
      alpha[node] = saving[node] / extraLeaves[node];
      heap = heaps.merge(node, heap);
    }
    if (node === 0) break;
    saving[parent[node]] -= risks[node];
    extraLeaves[parent[node]]++;
    below[parent[node]] = heaps.merge(below[parent[node]], heap);
  }
  for (let node = 1; node < size; node++) alpha[node] = Math.min(alpha[node], alpha[parent[node]]);
  return { saving, extraLeaves, alpha };
}

const NONE = -1;

/** Max-heaps of nodes that merge in logarithmic time. A heap is named by its top node. */
class SkewHeaps {
  private readonly left: Int32Array;
  private readonly right: Int32Array;

  constructor(private readonly keys: Float64Array) {
    this.left = new Int32Array(keys.length).fill(NONE);
    this.right = new Int32Array(keys.length).fill(NONE);
  }

  withoutTop(heap: number): number {
    return this.merge(this.left[heap], this.right[heap]);
  }

  merge(first: number, second: number): number {
    const { keys, left, right } = this;
    let top = NONE;
    let last = NONE;
    let a = first;
    let b = second;
    while (a !== NONE || b !== NONE) {
      if (a === NONE || (b !== NONE && keys[b] > keys[a])) {
        const stronger = b;
        b = a;
        a = stronger;
      }
      if (last === NONE) top = a;
      else left[last] = a;
      if (b === NONE) break;
      last = a;
      a = right[last];
      right[last] = left[last];
    }
    return top;
  }
}
