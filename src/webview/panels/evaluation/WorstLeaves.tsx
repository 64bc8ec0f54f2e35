import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { answerAt } from '../../../model/answer';
import { fileNameOf } from '../../../model/evaluation';
import type { Model } from '../../../model/model';
import type { Tree } from '../../../model/tree';
import { answerTitle } from '../../../present/explain';
import { errorWords, leafLoss, trainingError } from '../../../present/facts';
import { countOf, formatCount } from '../../../present/numbers';
import { ruleTo } from '../../../present/rule';
import { Section } from '../controls';
import type { ShownEvaluation } from './useEvaluation';

interface Props {
  model: Model;
  tree: Tree;
  evaluation: ShownEvaluation;
  onNode?: (node: number) => void;
}

const LISTED = 3;

function worstLeaves(tree: Tree, lossOf: (leaf: number) => number): number[] {
  const losses = tree.indices().map((node) => (tree.isLeaf(node) ? lossOf(node) : 0));
  return [...losses.keys()]
    .filter((node) => losses[node] > 0)
    .sort((a, b) => losses[b] - losses[a])
    .slice(0, LISTED);
}

/** The leaves that hold most of the error: on the held-out rows that are shown, or else on the training rows. */
export function WorstLeaves({ model, tree, evaluation: { file, heldOut }, onNode }: Props): VNode | null {
  const isRegression = model.task === 'regression';
  const errorAt = (node: number): number => heldOut?.[node].error ?? trainingError(model, tree, node);
  const lossOf = (leaf: number): number =>
    heldOut ? heldOut[leaf].samples * errorAt(leaf) ** (isRegression ? 2 : 1) : leafLoss(tree, leaf);
  const [leaves, error] = useMemo(() => [worstLeaves(tree, lossOf), errorAt(0)], [model, tree, heldOut]);
  if (leaves.length === 0) return null;
  const rowsJudged = heldOut
    ? `the held-out rows${file ? ` of ${fileNameOf(file)}` : ''}`
    : 'the training rows, which flatter a tree';

  function describe(leaf: number): string {
    const rows = countOf(heldOut?.[leaf].samples ?? tree.stats.samples[leaf], 'row');
    const errors = isRegression
      ? `${errorWords(model, errorAt(leaf))} on ${rows}`
      : `${formatCount(lossOf(leaf))} of ${rows} wrong`;
    return `Predicts ${answerTitle(model, answerAt(tree, leaf))}, with ${errors}`;
  }

  return (
    <Section title="Worst leaves">
      <ol class="p-mistakes p-worst">
        {leaves.map((leaf) => (
          <li key={leaf}>
            {onNode ? (
              <button class="link" onClick={() => onNode(leaf)}>
                {describe(leaf)}
              </button>
            ) : (
              describe(leaf)
            )}
            <span class="muted p-small p-clamp">{ruleTo(model, tree, leaf)}</span>
          </li>
        ))}
      </ol>
      <p class="muted p-small">
        On {rowsJudged}. Over all leaves: {errorWords(model, error)}.
      </p>
    </Section>
  );
}
