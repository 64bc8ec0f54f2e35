import * as v from 'valibot';

const interval = v.tuple([v.number(), v.number()]);

/** Rows that got about the same answer: that rate or number, how many they are, and the sum of what was true of them. */
const band = v.tuple([v.number(), v.pipe(v.number(), v.gtValue(0)), v.number()]);

/** For a tree that has costs: the mean cost of a row, its 95% interval, and that of the best single answer. */
const costFigures = {
  cost: v.optional(v.number()),
  costInterval: v.optional(interval),
  baselineCost: v.optional(v.number()),
};

const figures = {
  rows: v.number(),
  value: v.number(),
  /** A 95% interval for `value`. */
  interval,
  /** The same measure for the best single answer: the scored rows' commonest class, or their mean. */
  baseline: v.number(),
  /** How it was measured, in plain words. */
  method: v.string(),
  /** For a score from training, how rows were divided. */
  split: v.optional(v.picklist(['shuffled', 'group', 'time'])),
  /** For a score on later rows, the same measure with no regard to time. */
  shuffled: v.optional(v.object({ value: v.number(), interval })),
  /** For each class, or for the number: the rows in bands, from the highest answer down. */
  rankings: v.optional(v.array(v.pipe(v.array(band), v.minLength(1)))),
};

const classificationSchema = v.object({
  metric: v.literal('accuracy'),
  ...figures,
  ...costFigures,
  /** The model's classes, then any that only the scored rows have. A ratio with nothing to divide by is absent. */
  classes: v.array(
    v.object({
      label: v.string(),
      rows: v.number(),
      precision: v.optional(v.number()),
      recall: v.optional(v.number()),
      f1: v.optional(v.number()),
    }),
  ),
  /** Rows by actual class, then by predicted class. */
  confusion: v.array(v.array(v.number())),
  auc: v.optional(v.number()),
});

const regressionSchema = v.object({
  metric: v.literal('r2'),
  ...figures,
  rmse: v.number(),
  mae: v.number(),
  /** Predicted against actual on a square grid, so that no row is stored: [actual bin, predicted bin, rows]. */
  grid: v.object({
    min: v.number(),
    max: v.number(),
    bins: v.number(),
    cells: v.array(v.tuple([v.number(), v.number(), v.number()])),
  }),
});

export const scoreSchema = v.variant('metric', [classificationSchema, regressionSchema]);

/** What an edited tree would score on unseen rows. No row was tested on the tree itself. */
export const estimateSchema = v.object({
  metric: v.picklist(['accuracy', 'r2']),
  value: v.number(),
  interval,
  baseline: v.number(),
  ...costFigures,
});

/** Errors are the share of wrong rows or the RMSE, unless `brier` says that they score probabilities. */
export const sizePointSchema = v.object({
  leaves: v.number(),
  trainingError: v.number(),
  validationError: v.number(),
  chosen: v.optional(v.literal(true)),
  brier: v.optional(v.literal(true)),
});

export type Score = v.InferOutput<typeof scoreSchema>;
export type SizePoint = v.InferOutput<typeof sizePointSchema>;
export type Estimate = v.InferOutput<typeof estimateSchema>;
export type Band = v.InferOutput<typeof band>;
export type Ranking = Band[];
