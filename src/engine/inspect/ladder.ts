import type { TreeNode } from '../model/schema';
import { Tree } from '../model/tree';
import type { SizeLadder } from './types';

/** The tree that has only the first `splits` of a ladder. */
export function ladderTree({ nodes, order, stops }: SizeLadder, splits: number): TreeNode[] {
  const kept = new Set(order.slice(0, splits));
  return new Tree(nodes).collapse((node) => {
    if (kept.has(node)) return undefined;
    return stops[node] ?? { reason: 'by-hand' };
  });
}
