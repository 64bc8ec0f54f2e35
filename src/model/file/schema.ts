import * as v from 'valibot';
import { count } from '../../base/count';
import { InputError } from '../../base/errors';
import { warningSchema } from '../../base/warning';
import { columnSchema, type ColumnSchema } from '../../table/columnSchema';
import { decisionSchema } from '../decision';
import { editRecordSchema } from '../editRecord';
import { evaluationSchema } from '../evaluationSchema';
import { combineSchema, originSchema } from '../model';
import { noteSchema, stopSchema } from '../node';
import { trainingSchema } from '../training';

export const FORMAT_VERSION = 2;

/** A node's line: its question or its answer, and nothing that changes with every retraining. */
const lineSchema = v.object({
  /** For a leaf: its class, or true where the figures give its answer. */
  leaf: v.optional(v.union([v.string(), v.literal(true)])),
  column: v.optional(v.string()),
  /** A number, or a date as ISO 8601 writes it. */
  upTo: v.optional(v.union([v.number(), v.string()])),
  groups: v.optional(v.pipe(v.array(v.array(v.string())), v.minLength(1))),
  missing: v.optional(count),
  otherwise: v.optional(v.union([count, v.literal('spread')])),
  ...noteSchema.entries,
});

/** Null where another library's model lacks the figure. */
const numbers = v.array(v.nullable(v.number()));

/** A tree's `NodeStats` and the like, as lists in the order of its nodes. */
const figuresSchema = v.object({
  samples: numbers,
  weight: v.optional(numbers),
  counts: v.optional(numbers),
  weights: v.optional(numbers),
  mean: v.optional(numbers),
  impurity: numbers,
  gain: numbers,
  value: v.optional(numbers),
  /** Why leaves are leaves, and for each leaf in turn its place in that list, or -1. */
  stops: v.array(stopSchema),
  stopOfLeaf: v.array(v.number()),
  heldOut: v.optional(v.object({ samples: numbers, error: numbers, totals: v.optional(numbers) })),
});

export const fileSchema = v.object({
  formatVersion: v.literal(FORMAT_VERSION),
  task: v.picklist(['classification', 'regression']),
  target: v.string(),
  decision: v.optional(decisionSchema),
  /** Each in pre-order: a node, then each of its branches in turn. */
  trees: v.pipe(v.array(v.pipe(v.array(lineSchema), v.minLength(1))), v.minLength(1)),
  combine: v.optional(combineSchema),
  columns: v.array(columnSchema),
  warnings: v.array(warningSchema),
  training: v.optional(trainingSchema),
  edits: v.optional(v.array(editRecordSchema)),
  evaluations: v.optional(v.array(evaluationSchema)),
  origin: v.optional(originSchema),
  /** By tree. */
  figures: v.array(figuresSchema),
});

export type ModelFile = v.InferOutput<typeof fileSchema>;
export type NodeLine = v.InferOutput<typeof lineSchema>;
export type SavedFigures = v.InferOutput<typeof figuresSchema>;

export function damaged(cause: string): InputError {
  return new InputError('model', `This tree file is damaged: ${cause}.`);
}

/** The value, if it fits the schema. */
export function checked<Schema extends v.GenericSchema>(
  schema: Schema,
  value: unknown,
): v.InferOutput<Schema> {
  const result = v.safeParse(schema, value, { abortEarly: true });
  if (!result.success) throw damaged(`${v.getDotPath(result.issues[0])}: ${result.issues[0].message}`);
  return result.output;
}

/** A cut as the file writes it: a date in words where they are exact. */
export function writtenCut(threshold: number, { type }: Pick<ColumnSchema, 'type'>): number | string {
  const date = new Date(threshold);
  return type === 'date' && date.getTime() === threshold ? date.toISOString() : threshold;
}
