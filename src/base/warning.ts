import * as v from 'valibot';
import { count } from './count';

export const warningSchema = v.object({
  code: v.string(),
  message: v.string(),
  column: v.optional(v.string()),
  /** The first few lines of the file that it concerns, from 1. */
  lines: v.optional(v.array(count)),
});

export type Warning = v.InferOutput<typeof warningSchema>;
