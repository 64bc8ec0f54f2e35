import * as v from 'valibot';
import { count as index } from '../base/count';

const finite = v.pipe(v.number(), v.finite());

/**
 * A question. With `threshold`, branch 0 takes values up to and including it and branch 1 the rest.
 * With `groups`, each group of level indices is a branch. With neither, branch 0 takes every value.
 */
export interface Split {
  column: number;
  /** Always finite: the lowest double stands for the cut just above minus infinity. */
  threshold?: number;
  groups?: number[][];
  /** The branch that missing values took in training. One past the others is a branch of their own. */
  missing?: number;
  /** Where any other value goes: one branch, or all of them in proportion to their weights. */
  otherwise: number | 'spread';
}

/** Why a node is a leaf. */
export const stopSchema = v.variant('reason', [
  v.object({
    reason: v.picklist([
      'pure',
      // The rows agree on every used column.
      'inseparable',
      // No training row came this way, so it predicts as its parent does.
      'empty',
      'no-gain',
      'max-depth',
      'max-leaves',
      'min-samples-split',
      'min-samples-leaf',
      // It was a leaf already when C4.5's subtree raising sent it more rows.
      'raised',
      'by-hand',
      // Lookahead found better uses for its leaves.
      'whole-tree',
      // An edit above gave it other rows, for which nothing has been decided.
      'below-edit',
      // It was a leaf before its rows were counted anew.
      'refreshed',
    ]),
  }),
  v.object({ reason: v.literal('min-gain'), gain: finite }),
  v.object({
    reason: v.picklist([
      // Errors are shares of all rows; the branch had to save more than `penalty` for each extra leaf.
      'cross-validated',
      'cost-complexity',
      // Errors are C4.5's estimates, in rows.
      'pessimistic',
      // Errors are training errors, in rows.
      'no-fewer-errors',
      // Errors are on validation rows: wrong rows, or summed squares for regression.
      'reduced-error',
      'early-stop',
    ]),
    /** How many leaves the removed branch had. */
    leaves: index,
    leafError: finite,
    branchError: finite,
    penalty: v.optional(finite),
  }),
]);

export type Stop = v.InferOutput<typeof stopSchema>;

/** What only a few nodes have. It follows its node through edits, and stands on the node's line in the file. */
export const noteSchema = v.object({
  /** C4.5's pruning lifted this subtree from below, so its splits were chosen on fewer rows than they hold. */
  raised: v.optional(v.literal(true)),
  edited: v.optional(v.literal(true)),
  /** A leaf's given name. */
  segment: v.optional(v.string()),
  /** The class that a leaf was overruled to predict. */
  decides: v.optional(index),
});

export type NodeNote = v.InferOutput<typeof noteSchema>;

/** Rows that the tree did not learn from. `error` is the share that it gets wrong, or their RMSE. */
export interface HeldOut {
  samples: number;
  error: number;
}

/** One node, on its way into a `Tree` or out of it to be shown. A figure that the model lacks is NaN. */
export interface TreeNode {
  /** Training rows. Fractional where C4.5 spreads rows with missing values. */
  samples: number;
  /** The rows' total weight, when rows are weighted. */
  weight?: number;
  /** Rows of each class, for classification. */
  counts?: number[];
  /** The weight of each class, when rows are weighted. */
  weights?: number[];
  /** For regression, where the impurity is the variance. */
  mean?: number;
  impurity: number;
  /** The impurity less the weighted mean of the branches' impurities. */
  gain?: number;
  split?: Split;
  stop?: Stop;
  /** What the node answers, where that does not follow from its rows: a number, or a share for each class. */
  value?: number[];
  note?: NodeNote;
}

/** The branches that take values, without one that only takes missing values. */
export function valueBranchCount(split: Split): number {
  return split.groups?.length ?? (split.threshold === undefined ? 1 : 2);
}

export function branchCount(split: Split | undefined): number {
  return split ? Math.max(valueBranchCount(split), (split.missing ?? 0) + 1) : 0;
}

export function weightOf(node: TreeNode): number {
  return node.weight ?? node.samples;
}

/** The weight of each class; empty for regression. */
export function classWeightsOf(node: TreeNode): readonly number[] {
  return node.weights ?? node.counts ?? [];
}

/** The node without its question. With no reason, it is undecided. */
export function asLeaf(node: TreeNode, stop: Stop | undefined): TreeNode {
  return { ...node, gain: undefined, split: undefined, stop };
}

/** Whether two splits ask the same question. */
export function sameSplit(a: Split | undefined, b: Split | undefined): boolean {
  if (!a || !b) return false;
  const question = ({ column, threshold, groups, missing }: Split): string =>
    JSON.stringify([column, threshold, groups, missing]);
  return question(a) === question(b);
}
