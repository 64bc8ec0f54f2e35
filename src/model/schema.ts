import * as v from 'valibot';
import { count } from '../base/count';
import { optionsSchema } from '../base/options';
import { warningSchema } from '../base/warning';
import { columnSchema } from '../table/columnSchema';
import { nodeSchema } from './nodeSchema';
import { scoreSchema, sizePointSchema } from './scoreSchema';

export const FORMAT_VERSION = 1;

/** The options with every default settled, so that a later version inspects the tree as it was grown. */
const settingsSchema = v.object({
  algorithm: v.picklist(['cart', 'c45', 'id3']),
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
  /** Whether a category must lead by more than its number of levels would gain by chance. */
  discountLevels: v.optional(v.boolean()),
  maxDepth: v.optional(count),
  maxLeaves: v.optional(count),
  minSamplesSplit: count,
  minSamplesLeaf: count,
  minGain: v.number(),
  ccpAlpha: v.optional(v.number()),
  confidence: v.optional(v.number()),
  /** The share of rows kept out of training to score the tree. */
  testFraction: v.optional(v.number()),
  seed: count,
});

export const modelSchema = v.object({
  formatVersion: v.literal(FORMAT_VERSION),
  task: v.picklist(['classification', 'regression']),
  /** Index into `columns`. For classification, that column's `levels` are the classes. */
  target: count,
  /** The training file: its path from the model's folder, with forward slashes; its SHA-256; its data rows. */
  data: v.object({ path: v.string(), hash: v.string(), rows: count }),
  /** The options as the user gave them, which "Retrain" runs again. */
  options: optionsSchema,
  settings: settingsSchema,
  /** How this tree got its size, in plain words. */
  sizing: v.string(),
  score: v.optional(scoreSchema),
  /** Why there is no score. */
  unscored: v.optional(v.string()),
  sizeCurve: v.optional(v.array(sizePointSchema)),
  warnings: v.array(warningSchema),
  columns: v.array(columnSchema),
  /** In pre-order: a node, then each of its branches in turn. */
  nodes: v.pipe(v.array(nodeSchema), v.minLength(1)),
});

export type Model = v.InferOutput<typeof modelSchema>;
export type Settings = Model['settings'];
export type Task = Model['task'];
export type CriterionName = Settings['criterion'];
