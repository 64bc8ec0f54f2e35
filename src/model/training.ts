import * as v from 'valibot';
import { count } from '../base/count';
import { optionsSchema } from '../base/options';
import { estimateSchema, scoreSchema, sizePointSchema } from './scoreSchema';

/** The options with every default settled, so that a later version inspects the tree as it was grown. */
const settingsSchema = v.object({
  algorithm: v.picklist(['cart', 'c45', 'id3', 'lookahead']),
  criterion: v.picklist(['gini', 'entropy', 'error', 'variance']),
  /** `cross-validated` is what `auto` means for CART, given enough rows. */
  prune: v.picklist([
    'none',
    'cross-validated',
    'cost-complexity',
    'pessimistic',
    'reduced-error',
    'early-stop',
  ]),
  /** Which of equally good columns is split on. */
  ties: v.picklist(['first-column', 'widest-gap']),
  /** Whether a category of many levels must lead by the part of its gain that new rows would see. */
  discountLevels: v.optional(v.boolean()),
  /** Whether a cut is a round number near the middle of its gap, and not the midpoint. */
  roundCuts: v.optional(v.literal(true)),
  /** Whether leaves of one row had to prove themselves. If they did not, `minSamplesLeaf` is 2. */
  testsSingleRows: v.optional(v.literal(true)),
  /** Whether validation chose between the usual tree and one split by cost. The other settings are the winner's. */
  forCosts: v.optional(v.literal(true)),
  maxDepth: v.optional(count),
  maxLeaves: v.optional(count),
  minSamplesSplit: count,
  minSamplesLeaf: count,
  minGain: v.number(),
  ccpAlpha: v.optional(v.number()),
  confidence: v.optional(v.number()),
  /** The share of rows kept out of training to score the tree. */
  testFraction: v.optional(v.number()),
  /** The columns whose equal values keep rows in one fold, and whether copies stay together too. */
  groups: v.optional(v.array(v.string())),
  copies: v.optional(v.literal(true)),
  /** The column by which folds test later rows. */
  time: v.optional(v.string()),
  weightAs: v.optional(v.picklist(['counts', 'importance'])),
  seed: count,
});

/** How a tree got its size. */
const sizingSchema = v.variant('by', [
  v.object({ by: v.picklist(['growing', 'too-few-rows', 'hand', 'refreshing']) }),
  v.object({
    by: v.literal('lookahead'),
    /** On how many folds validation chose the size, if it did. */
    folds: v.optional(count),
  }),
  v.object({
    by: v.literal('pruning'),
    grownLeaves: count,
    /** If validation chose the size: on how many folds, and the price of a leaf that it chose. */
    folds: v.optional(count),
    price: v.optional(v.number()),
  }),
]);

const outlookSchema = v.object({ training: v.number(), unseen: v.number() });

/** How we trained a model, and what came of it. */
export const trainingSchema = v.object({
  /** The training file: its path from the model's folder, with forward slashes; its SHA-256; its data rows. */
  data: v.object({ path: v.string(), hash: v.string(), rows: count }),
  /** The options as the user gave them, which "Retrain" runs again. */
  options: optionsSchema,
  settings: settingsSchema,
  sizing: sizingSchema,
  score: v.optional(scoreSchema),
  /** Why there is no score. */
  unscored: v.optional(v.string()),
  sizeCurve: v.optional(v.array(sizePointSchema)),
  /** In place of `score`, once the tree has been edited. */
  estimate: v.optional(estimateSchema),
  /** What was said of the tree that training made, which holds again if edits lead back to it. */
  unedited: v.optional(
    v.object({
      /** Its fingerprint. */
      tree: v.number(),
      sizing: sizingSchema,
      score: scoreSchema,
      sizeCurve: v.optional(v.array(sizePointSchema)),
      /** What the estimate's method makes of it. */
      outlook: outlookSchema,
      costOutlook: v.optional(outlookSchema),
    }),
  ),
});

export type Training = v.InferOutput<typeof trainingSchema>;
export type Sizing = Training['sizing'];
export type Settings = Training['settings'];
export type CriterionName = Settings['criterion'];
