import * as v from 'valibot';
import { count } from '../base/count';
import { optionsSchema } from '../base/options';
import { scoreSchema } from './scoreSchema';

const resultsSchema = v.object({
  /** On every row that has a target. */
  score: scoreSchema,
  /** Rows left out because they have no target. */
  skipped: count,
  /** Rows that the tree learned from. Absent if that cannot be known. */
  learned: v.optional(count),
  /** The score on the other rows, if there are both kinds. */
  unseen: v.optional(
    v.object({ rows: count, value: v.number(), interval: v.tuple([v.number(), v.number()]) }),
  ),
  /** By node, how the rows that it did not learn from fare. Absent if there are none. */
  heldOut: v.optional(
    v.object({
      samples: v.array(v.number()),
      error: v.array(v.number()),
      totals: v.optional(v.array(v.number())),
    }),
  ),
});

/** A tree's results on a file, as they are saved with it. */
export const evaluationSchema = v.object({
  /** The file's link and its SHA-256, as for the training file. */
  data: v.object({ path: v.string(), hash: v.string() }),
  /** How it was read. */
  options: optionsSchema,
  /** The fingerprint of the tree that was evaluated. */
  tree: v.number(),
  /** Only in an export, which cannot look at the file later. */
  fileHasChanged: v.optional(v.literal(true)),
  ...resultsSchema.entries,
});

export type Results = v.InferOutput<typeof resultsSchema>;
export type Evaluation = v.InferOutput<typeof evaluationSchema>;
