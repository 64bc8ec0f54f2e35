import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { classesOf, type Model } from '../../model/model';
import { classTitle } from '../../present/explain';
import type { HostApi } from '../../present/protocol';
import { findingOf, segmentTable } from '../../present/segments';
import { Choice, Panel, Section } from './controls';
import type { ShownEvaluation } from './evaluation/useEvaluation';
import { useEdit } from './host/FromHost';
import { Cutoff } from './segments/Cutoff';
import { RankingCharts } from './segments/RankingCharts';
import { SegmentList } from './segments/SegmentList';

interface Props {
  model: Model;
  node: number;
  evaluation: ShownEvaluation;
  host: HostApi;
  onSelect: (node: number) => void;
}

/** Who has the highest rate, how well that holds on unseen rows, and where to draw the line. */
export function SegmentsPanel({ model, node, evaluation, host, onSelect }: Props): VNode {
  const table = useMemo(() => segmentTable(model, evaluation.file), [model, evaluation.file]);
  const { apply, notice } = useEdit(host, model);
  const { focus } = table;
  const actions = (
    <span class="p-buttons">
      <button class="link" title="Copy the table as CSV" onClick={() => host.exportAs('segments', 'copy')}>
        Copy
      </button>
      <button class="link" onClick={() => host.exportAs('segments', 'save')}>
        Save as CSV…
      </button>
      <button class="link" onClick={() => host.exportAs('slide', 'save')}>
        Slide…
      </button>
    </span>
  );
  return (
    <Panel>
      <Section title="Segments" aside={actions}>
        <p>{findingOf(model, table)}.</p>
        {focus !== undefined && classesOf(model).length > 1 && (
          <label class="p-buttons muted">
            Show the rate of
            <Choice
              label="Show the rate of"
              value={String(focus)}
              choices={classesOf(model).map((_, label) => [String(label), classTitle(model, label)])}
              onChange={(label) => apply({ kind: 'focus', focus: Number(label) })}
            />
          </label>
        )}
        {notice}
        <SegmentList {...{ model, table, node, host, onSelect }} />
      </Section>
      {focus !== undefined && model.training && <Cutoff {...{ model, table, focus, host }} key={focus} />}
      <RankingCharts {...{ model, table, host }} />
    </Panel>
  );
}
