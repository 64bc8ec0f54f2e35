import type { Split, Stop, TreeNode } from '../../model/nodeSchema';

/** Every node that the builder makes has this one shape, which keeps the code that reads them fast. */
export function newNode(
  samples: number,
  weight: number | undefined,
  counts: number[] | undefined,
  weights: number[] | undefined,
  mean: number | undefined,
  impurity: number,
): TreeNode {
  return {
    samples,
    weight,
    counts,
    weights,
    mean,
    impurity,
    gain: undefined,
    split: undefined,
    stop: undefined,
  };
}

export function newSplit(
  column: number,
  threshold: number | undefined,
  groups: number[][] | undefined,
  missing: number | undefined,
  otherwise: Split['otherwise'],
): Split {
  return { column, threshold, groups, missing, otherwise };
}

// V8 recompiles the code that uses a shape when one of its fields first gets another kind of value. Say so early.
newNode(0.5, 0.5, undefined, undefined, 0.5, 0.5);
newSplit(0, undefined, undefined, undefined, 0);
newSplit(0, 0, [], 0, 0);

/** A leaf without the fields that it lacks, which in a large tree saves a third of the memory. */
export function finishedLeaf(
  { samples, weight, counts, weights, mean, impurity }: TreeNode,
  stop: Stop,
): TreeNode {
  if (weight !== undefined) return { samples, weight, counts, weights, mean, impurity, stop };
  return counts ? { samples, counts, impurity, stop } : { samples, mean, impurity, stop };
}

/** The same for a node with a question. */
export function finishedFork(
  { samples, weight, counts, weights, mean, impurity }: TreeNode,
  gain: number,
  split: Split,
): TreeNode {
  if (weight !== undefined) return { samples, weight, counts, weights, mean, impurity, gain, split };
  return counts ? { samples, counts, impurity, gain, split } : { samples, mean, impurity, gain, split };
}

/** The reasons to stop that need no search. Leaves share these objects. */
export const STOPS = {
  empty: { reason: 'empty' },
  pure: { reason: 'pure' },
  maxDepth: { reason: 'max-depth' },
  minSamplesSplit: { reason: 'min-samples-split' },
  minSamplesLeaf: { reason: 'min-samples-leaf' },
} satisfies Record<string, Stop>;
