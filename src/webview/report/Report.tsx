import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { Model } from '../../model/model';
import type { Draw } from '../../present/picture/mermaidSvg';
import { sceneSource } from '../../present/picture/scene';
import { decisionWords, findingOf, segmentTable } from '../../present/segments';
import { fitScale, READABLE } from '../canvas/camera';
import { Canvas } from '../canvas/Canvas';
import { ErrorSwitch, Legend } from '../canvas/Legend';
import { usePlace } from '../canvas/usePlace';
import { useEvaluation } from '../panels/evaluation/useEvaluation';
import { EvaluationPanel } from '../panels/EvaluationPanel';
import { RankingCharts } from '../panels/segments/RankingCharts';
import { SegmentList } from '../panels/segments/SegmentList';
import { Notes } from '../shell/Notes';
import { Summary } from '../shell/Summary';

/** The tree opens as far as can be read on a printed page. */
const ROOM = { width: 1050, height: 820 };

export function Report({ model, draw }: { model: Model; draw: Draw }): JSX.Element {
  const [byError, setByError] = useState(false);
  const tree = useMemo(() => model.trees[0], []);
  const evaluation = useEvaluation(model);
  const source = useMemo(
    () => sceneSource(model, tree, { byError, heldOut: evaluation.heldOut ?? null }),
    [byError, evaluation],
  );
  const table = useMemo(
    () => (model.combine ? undefined : segmentTable(model, evaluation.file)),
    [evaluation],
  );
  const explorer = usePlace(source, draw, () => ROOM);
  const [height] = useState(
    explorer.drawing.height * Math.max(READABLE, fitScale(explorer.drawing, ROOM)) + 48,
  );
  return (
    <main>
      <p class="muted report-kind">Decision tree</p>
      <Summary model={model} tree={tree} scored />
      {table && (
        <>
          <p class="report-finding">{findingOf(model, table)}.</p>
          {decisionWords(model) && <p>{decisionWords(model)}</p>}
          <h2>Segments</h2>
          <div class="p-panel">
            <SegmentList model={model} table={table} node={explorer.selected} />
          </div>
          <h2>Tree</h2>
        </>
      )}
      <section class="report-tree" aria-label="Tree" style={{ '--height': `${height}px` }}>
        <Canvas source={source} explorer={explorer} onEscape={() => explorer.select(undefined)} inPage />
        <div class="view-footer">
          <Legend legend={source.colouring.legend} />
          {source.heldOut && <ErrorSwitch on={byError} onChange={setByError} />}
        </div>
      </section>
      <h2>Evaluation</h2>
      {table && (
        <div class="p-panel">
          <RankingCharts model={model} table={table} />
        </div>
      )}
      <EvaluationPanel model={model} tree={tree} evaluation={evaluation} />
      <h2>Method</h2>
      <Notes model={model} brief />
    </main>
  );
}
