import type { VNode } from 'preact';
import { isOf } from '../../model/evaluation';
import type { Model } from '../../model/model';
import type { Tree } from '../../model/tree';
import type { HostApi } from '../../present/protocol';
import { Panel } from './controls';
import { ClassTable } from './evaluation/ClassTable';
import { Confusion } from './evaluation/Confusion';
import { Importance } from './evaluation/Importance';
import { PredictedAgainstActual } from './evaluation/PredictedAgainstActual';
import { ScoreSection } from './evaluation/ScoreSection';
import { SizeCurve } from './evaluation/SizeCurve';
import type { ShownEvaluation } from './evaluation/useEvaluation';
import { WorstLeaves } from './evaluation/WorstLeaves';

interface Props {
  model: Model;
  tree: Tree;
  evaluation: ShownEvaluation;
  /** The HTML report has none, and shows only what the model holds. */
  host?: HostApi;
  onNode?: (node: number) => void;
}

/** How good the tree is, on its own score or on a file, and what shaped it. */
export function EvaluationPanel({ model, tree, evaluation, host, onNode }: Props): VNode {
  const { file } = evaluation;
  const isOutdated = file && !isOf(tree, file);
  const score = isOutdated ? undefined : (file?.score ?? model.training?.score);
  return (
    <Panel>
      <ScoreSection {...{ model, evaluation, host }} />
      {score?.metric === 'accuracy' && (
        <>
          <Confusion model={model} score={score} link={file?.data.path} host={host} />
          <ClassTable score={score} complete={!host} />
        </>
      )}
      {score?.metric === 'r2' && <PredictedAgainstActual model={model} score={score} />}
      {!model.combine && (model.training || evaluation.heldOut) && (
        <WorstLeaves {...{ model, tree, evaluation, onNode }} />
      )}
      {!model.combine && <Importance model={model} host={host} />}
      {model.training && <SizeCurve model={model} />}
    </Panel>
  );
}
