import { useMemo, useState } from 'preact/hooks';
import { heldOutIn, latestEvaluation, type Evaluation } from '../../../model/evaluation';
import type { Model } from '../../../model/model';
import type { HeldOut } from '../../../model/node';

/** The evaluation that the picture and the panels show. */
export interface ShownEvaluation {
  /** Undefined for the tree's own score. */
  file?: Evaluation;
  heldOut?: HeldOut[];
  /** By its file's link. */
  show: (link: string | undefined) => void;
}

/** Changes with each new evaluation. */
export function latestKey({ evaluations }: Model): string {
  const latest = evaluations?.at(0);
  return latest ? `${latest.data.hash} ${latest.tree}` : '';
}

/** A new evaluation is shown at once, whatever was chosen before it. */
export function useEvaluation(model: Model): ShownEvaluation {
  const [choice, setChoice] = useState<{ key: string; link?: string }>();
  const [tree] = model.trees;
  const key = latestKey(model);
  return useMemo(() => {
    const { evaluations } = model;
    const file =
      choice?.key === key
        ? evaluations?.find(({ data }) => data.path === choice.link)
        : latestEvaluation(evaluations, tree);
    return { file, heldOut: heldOutIn(tree, file), show: (link) => setChoice({ key, link }) };
  }, [model, choice]);
}
