import * as v from 'valibot';
import { count } from '../base/count';
import { readingSchema } from './reading';

/** How a used column was spread over the training rows, which is what drift is measured from. */
const profileSchema = v.object({
  /** For numbers and dates: the last value of each bin but the last, at about the deciles. */
  cuts: v.optional(v.array(v.number())),
  /** Rows by bin, or by level. A file that leaves out the levels leaves out the profile. */
  counts: v.array(count),
  missing: count,
  median: v.optional(v.number()),
});

export type Profile = v.InferOutput<typeof profileSchema>;

export const columnSchema = v.object({
  /** Unique among the model's columns. */
  name: v.string(),
  ...readingSchema.entries,
  /** Whether the tree may split on it. False for the target and the weight. */
  used: v.boolean(),
  /** Why it is not used. */
  reason: v.optional(v.string()),
  /** How many labels it has, where a model's file leaves them out. */
  levelCount: v.optional(count),
  /** Whether its cuts carry another library's rounding, which showing them takes off again. */
  rounded: v.optional(v.boolean()),
  /** Whether its cuts are worded for whole numbers, which are all that training saw: "2 or less". */
  whole: v.optional(v.literal(true)),
  /** How many rows have no value. */
  missing: count,
  /** Rows in equal bins from `min` to `max`, or, without those, in each of the commonest categories. */
  histogram: v.optional(
    v.object({
      counts: v.array(count),
      min: v.optional(v.number()),
      max: v.optional(v.number()),
      labels: v.optional(v.array(v.string())),
    }),
  ),
  profile: v.optional(profileSchema),
});

export type ColumnSchema = v.InferOutput<typeof columnSchema>;
