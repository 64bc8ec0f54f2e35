import * as v from 'valibot';
import { count as index } from '../base/count';

const amount = v.pipe(v.number(), v.finite(), v.minValue(0));
const finite = v.pipe(v.number(), v.finite());

/**
 * A question. With `threshold`, branch 0 takes values up to and including it and branch 1 the rest.
 * With `groups`, each group of level indices is a branch. With neither, branch 0 takes every value.
 */
const splitSchema = v.object({
  column: index,
  /** Always finite: the lowest double stands for the cut just above minus infinity. */
  threshold: v.optional(finite),
  groups: v.optional(v.pipe(v.array(v.array(index)), v.minLength(1))),
  /** The branch that missing values took in training. One past the others is a branch of their own. */
  missing: v.optional(index),
  /** Where any other value goes: one branch, or all of them in proportion to their weights. */
  otherwise: v.union([index, v.literal('spread')]),
});

/** Why a node is a leaf. */
const stopSchema = v.variant('reason', [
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

/** Rows that the tree did not learn from. `error` is the share that it gets wrong, or their RMSE. */
const heldOutSchema = v.object({ samples: amount, error: amount });

export const nodeSchema = v.object({
  /** Training rows. Fractional where C4.5 spreads rows with missing values. */
  samples: amount,
  /** The rows' total weight, when rows are weighted. */
  weight: v.optional(amount),
  /** Rows of each class, for classification. */
  counts: v.optional(v.array(amount)),
  /** The weight of each class, when rows are weighted. */
  weights: v.optional(v.array(amount)),
  /** For regression, where the impurity is the variance. */
  mean: v.optional(finite),
  impurity: amount,
  /** The impurity less the weighted mean of the branches' impurities. */
  gain: v.optional(finite),
  split: v.optional(splitSchema),
  stop: v.optional(stopSchema),
  /** C4.5's pruning lifted this subtree from below, so its splits were chosen on fewer rows than they hold. */
  raised: v.optional(v.literal(true)),
  heldOut: v.optional(heldOutSchema),
  edited: v.optional(v.literal(true)),
});

export type TreeNode = v.InferOutput<typeof nodeSchema>;
export type Split = v.InferOutput<typeof splitSchema>;
export type Stop = v.InferOutput<typeof stopSchema>;
export type HeldOut = v.InferOutput<typeof heldOutSchema>;
