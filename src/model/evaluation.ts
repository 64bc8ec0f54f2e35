import * as v from 'valibot';
import { count } from '../base/count';
import { optionsSchema } from '../base/options';
import { fingerprintOf } from './fingerprint';
import type { HeldOut } from './node';
import { scoreSchema } from './scoreSchema';
import type { Tree } from './tree';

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

/** False once the tree has been edited. */
export function isOf(tree: Tree, { tree: fingerprint, heldOut }: Evaluation): boolean {
  return fingerprint === fingerprintOf(tree) && (heldOut?.samples.length ?? tree.size) === tree.size;
}

/** The one that pictures show: the latest, of those that are of this tree. */
export function latestEvaluation(
  evaluations: readonly Evaluation[] | undefined,
  tree: Tree,
): Evaluation | undefined {
  return evaluations?.find((evaluation) => isOf(tree, evaluation));
}

/** By node, the figures of an evaluation's unseen rows. With no evaluation, those of the tree's own holdout. */
export function heldOutIn(tree: Tree, evaluation: Evaluation | undefined): HeldOut[] | undefined {
  const figures = evaluation ? isOf(tree, evaluation) && evaluation.heldOut : tree.heldOut;
  return figures
    ? Array.from(figures.samples, (samples, node) => ({ samples, error: figures.error[node] }))
    : undefined;
}

export function fileNameOf({ data }: Pick<Evaluation, 'data'>): string {
  return data.path.replace(/.*\//s, '');
}

/** What has become of an evaluated file. */
export type FileState = 'same' | 'changed' | 'missing';
