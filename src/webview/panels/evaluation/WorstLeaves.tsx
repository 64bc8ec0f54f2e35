import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { answerAt } from '../../../model/answer';
import type { Model } from '../../../model/model';
import type { Tree } from '../../../model/tree';
import { answerTitle } from '../../../present/explain';
import { errorWords, leafLoss, trainingError } from '../../../present/facts';
import { countOf, formatCount } from '../../../present/numbers';
import { ruleTo } from '../../../present/rule';
import { Section } from '../controls';

interface Props {
  model: Model;
  tree: Tree;
  onNode?: (node: number) => void;
}

const LISTED = 3;

function worstLeaves(tree: Tree): number[] {
  const losses = tree.indices().map((node) => (tree.isLeaf(node) ? leafLoss(tree, node) : 0));
  return [...losses.keys()]
    .filter((node) => losses[node] > 0)
    .sort((a, b) => losses[b] - losses[a])
    .slice(0, LISTED);
}

/** The leaves that hold most of the error on the training rows. It needs no score, so an edited tree has it too. */
export function WorstLeaves({ model, tree, onNode }: Props): VNode | null {
  const [leaves, error] = useMemo(() => [worstLeaves(tree), trainingError(model, tree, 0)], [model, tree]);
  if (leaves.length === 0) return null;

  function describe(leaf: number): string {
    const rows = countOf(tree.stats.samples[leaf], 'row');
    const errors =
      model.task === 'regression'
        ? `${errorWords(model, trainingError(model, tree, leaf))} on ${rows}`
        : `${formatCount(leafLoss(tree, leaf))} of ${rows} wrong`;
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
        On the training rows, which flatter a tree. Over all leaves: {errorWords(model, error)}.
      </p>
    </Section>
  );
}
