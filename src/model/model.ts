import * as v from 'valibot';
import { count } from '../base/count';
import { InputError } from '../base/errors';
import { optionsSchema } from '../base/options';
import type { Warning } from '../base/warning';
import type { ColumnSchema } from '../table/columnSchema';
import type { EditRecord } from './editRecord';
import type { Evaluation } from './evaluationSchema';
import { ABSENT } from './nodeArrays';
import type { Training } from './training';
import type { Tree } from './tree';

export type Task = 'classification' | 'regression';

/** How several trees make one answer: their values are added to `base`, or averaged, and go through `link`. */
export const combineSchema = v.object({
  by: v.picklist(['sum', 'mean']),
  /** One number for each raw output. Two classes have one under the logistic link, towards the second. */
  base: v.array(v.pipe(v.number(), v.finite())),
  /** By tree: the raw output that it adds to, where each adds to only one of several. */
  outputs: v.optional(v.array(count)),
  link: v.picklist(['identity', 'logistic', 'softmax', 'exp']),
});

export type Combine = v.InferOutput<typeof combineSchema>;

/** Which library made a model that we did not train. */
export const originSchema = v.object({
  library: v.string(),
  version: v.optional(v.string()),
  /** The library's own name for it, such as RandomForestClassifier. */
  estimator: v.string(),
  /** What its impurities measure, if it is one that we know. */
  criterion: v.optional(v.picklist(['gini', 'entropy', 'variance'])),
  /** The columns whose categories its file has only as codes. */
  coded: v.optional(v.array(v.string())),
  /** The CSV that stands in for its training file: its link and hash, its rows with a target, and how it is read. */
  attached: v.optional(
    v.object({ data: v.object({ path: v.string(), hash: v.string(), rows: count }), options: optionsSchema }),
  ),
});

/** Another library's file does not name its target. */
export const UNNAMED_TARGET = 'target';

export type Origin = v.InferOutput<typeof originSchema>;

/** Any tree model, ours or another library's. `file` has its format, and `present` its words. */
export interface Model {
  task: Task;
  /** Index into `columns`. For classification, that column's `levels` are the classes. */
  target: number;
  /** In a model from a file, a category that no split asks about has empty `levels`. */
  columns: ColumnSchema[];
  trees: Tree[];
  /** Absent for one tree that answers for itself. */
  combine?: Combine;
  /** Absent for a model that we did not train. */
  training?: Training;
  /** What was done to the tree since it was trained, in order. */
  edits?: EditRecord[];
  /** Results on files, the latest first. */
  evaluations?: Evaluation[];
  origin?: Origin;
  warnings: Warning[];
}

export type TrainedModel = Model & { training: Training };

/** For a job that only makes sense for a tree that we trained. */
export function trainingOf({ training }: Model): Training {
  if (!training)
    throw new InputError('usage', 'This needs a tree that was trained here, and this model was not.');
  return training;
}

/** The class labels; empty for regression. */
export function classesOf(model: Model): readonly string[] {
  return model.columns[model.target].levels ?? [];
}

/** The columns that the trees split on, which are all that a prediction needs. */
export function splitColumns({ trees, columns }: Model): number[] {
  const asked = new Uint8Array(columns.length);
  for (const tree of trees) for (const column of tree.column) if (column !== ABSENT) asked[column] = 1;
  return Array.from(asked.keys()).filter((column) => asked[column]);
}

/** By column: a category's labels. */
export type Levels = Record<number, string[] | undefined>;

/** The model with the labels that its file left out, which the training table has. */
export function withLevels<Given extends Model>(model: Given, levels: Levels): Given {
  const columns = model.columns.map((column, index) =>
    levels[index] ? { ...column, levels: levels[index], levelCount: undefined } : column,
  );
  return { ...model, columns };
}
