import * as v from 'valibot';
import { count } from '../base/count';

/** A node by the rows that reach it, which another training's tree may have too: `key` to compare, `rule` to show. */
const place = { key: v.string(), rule: v.string() };

/** An edit by names and labels, so that it can be made again after retraining. */
export const editRecordSchema = v.variant('kind', [
  v.object({ kind: v.literal('resize'), splits: count }),
  v.object({ kind: v.literal('prune'), ...place }),
  v.object({ kind: v.literal('grow'), ...place, fully: v.boolean() }),
  v.object({ kind: v.literal('split'), ...place, column: v.string(), threshold: v.optional(v.number()) }),
  v.object({ kind: v.literal('band'), ...place, column: v.string(), threshold: v.number() }),
  /** The category joins the branch that has `beside`, or gets one of its own. */
  v.object({
    kind: v.literal('move'),
    ...place,
    column: v.string(),
    label: v.string(),
    beside: v.optional(v.string()),
  }),
  v.object({ kind: v.literal('name'), ...place, name: v.string() }),
  v.object({ kind: v.literal('overrule'), ...place, label: v.optional(v.string()) }),
]);

export type EditRecord = v.InferOutput<typeof editRecordSchema>;
