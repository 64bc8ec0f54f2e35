import * as v from 'valibot';
import { count } from '../base/count';

export const columnSchema = v.object({
  /** Unique among the model's columns. */
  name: v.string(),
  type: v.picklist(['number', 'date', 'category', 'text']),
  /** Whether the tree may split on it. False for the target and the weight. */
  used: v.boolean(),
  /** Why it is not used. */
  reason: v.optional(v.string()),
  /** A category's labels in order of first appearance. Kept only for used columns and the target. */
  levels: v.optional(v.array(v.string())),
  /** How many labels it has, where a model's file leaves them out. */
  levelCount: v.optional(count),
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
  /** Labels such as NA that could mean missing or be a category, and how each was read. */
  marks: v.optional(v.array(v.object({ text: v.string(), missing: v.boolean() }))),
  /** Whether a date column has times of day. */
  hasTime: v.optional(v.boolean()),
  /** How the training file wrote dates such as 01/02/2024 or 24-03-01, if it had any. */
  dateOrder: v.optional(v.picklist(['dmy', 'mdy', 'ymd'])),
  /** How numbers such as 1,234 were read, if the file left that in doubt or an option decided it. */
  decimal: v.optional(v.picklist(['point', 'comma'])),
  /** The currency, percent sign or word that the numbers carried. 45% is read as 45. */
  unit: v.optional(v.string()),
});

export type ColumnSchema = v.InferOutput<typeof columnSchema>;
