import type { Evaluation } from './evaluationSchema';
import { fingerprintOf } from './fingerprint';
import type { HeldOut } from './node';
import type { Tree } from './tree';

export type { Evaluation, Results } from './evaluationSchema';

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
