import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Model } from '../../model/model';
import type { Tree } from '../../model/tree';
import { countOf } from '../../present/numbers';
import type { FileEvaluation, HostApi } from '../../present/protocol';
import { Panel, Section } from './controls';
import { ClassTable } from './evaluation/ClassTable';
import { Confusion } from './evaluation/Confusion';
import { Importance } from './evaluation/Importance';
import { PredictedAgainstActual } from './evaluation/PredictedAgainstActual';
import { ScoreCard } from './evaluation/ScoreCard';
import { SizeCurve } from './evaluation/SizeCurve';
import { WorstLeaves } from './evaluation/WorstLeaves';

interface Props {
  model: Model;
  tree: Tree;
  evaluation: FileEvaluation | null;
  /** The HTML report has none, and shows only what the model holds. */
  host?: HostApi;
  onNode?: (node: number) => void;
}

/** How good the tree is, on its own score or on a file, and what shaped it. */
export function EvaluationPanel({ model, tree, evaluation, host, onNode }: Props): VNode {
  // A new evaluation is shown at once, whatever was chosen for the one before.
  const [setAside, setSetAside] = useState<FileEvaluation | null>(null);
  const file = evaluation === setAside ? null : evaluation;
  const score = file?.score ?? model.training?.score;

  const evaluate = host && (
    <button class="link" onClick={() => host.run('evaluate')}>
      Evaluate on file…
    </button>
  );
  return (
    <Panel>
      <Section title="Score" aside={evaluate}>
        {evaluation && (
          <div class="p-switch" role="group" aria-label="Which score to show">
            <button aria-pressed={!!file} title={evaluation.file} onClick={() => setSetAside(null)}>
              {evaluation.file}
            </button>
            <button aria-pressed={!file} onClick={() => setSetAside(evaluation)}>
              The tree’s own
            </button>
          </div>
        )}
        {score ? <ScoreCard score={score} /> : <p>{model.training?.unscored ?? 'This tree has no score.'}</p>}
        {file && file.skipped > 0 && (
          <p class="muted p-small">Left out: {countOf(file.skipped, 'row')} with no target.</p>
        )}
      </Section>
      {score?.metric === 'accuracy' && (
        <>
          <Confusion model={model} score={score} of={file ? 'evaluation' : 'score'} host={host} />
          <ClassTable score={score} complete={!host} />
        </>
      )}
      {score?.metric === 'r2' && <PredictedAgainstActual model={model} score={score} />}
      <WorstLeaves model={model} tree={tree} onNode={onNode} />
      <Importance model={model} complete={!host} />
      <SizeCurve model={model} />
    </Panel>
  );
}
