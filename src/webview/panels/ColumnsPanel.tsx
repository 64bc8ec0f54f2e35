import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Model } from '../../model/model';
import { countOf } from '../../present/numbers';
import type { HostApi } from '../../present/protocol';
import { ColumnRow } from './columns/ColumnRow';
import { changeCount, NO_CHANGES, optionChanges, type Draft } from './columns/draft';
import { Panel, Section } from './controls';
import { useNameFilter, useShortList } from './longLists';

interface Props {
  model: Model;
  host: HostApi;
}

/** A draft outlives a visit to another tab, and goes with the model that it was made against. */
const drafts = new WeakMap<Model, Draft>();

/** How each column was read and whether it is used. Changes gather until the user retrains. */
export function ColumnsPanel({ model, host }: Props): VNode {
  const [, redraw] = useState<Draft>();
  const draft = drafts.get(model) ?? NO_CHANGES;
  function setDraft(next: Draft): void {
    drafts.set(model, next);
    redraw(next);
  }

  const target = model.columns[model.target];
  const columns = [target, ...model.columns.filter((column) => column !== target)];
  const { matches, box } = useNameFilter(columns, ({ name }) => name);
  const { shown, more } = useShortList(matches, 50);
  const used = model.columns.filter((column) => column.used).length;
  const changes = changeCount(draft);

  return (
    <Panel>
      <Section title="Columns">
        <p class="muted">
          The tree may split on {countOf(used, 'column')}. Untick one or change its type, then retrain.
        </p>
        {box}
        <ul class="p-columns">
          {shown.map((column) => (
            <ColumnRow key={column.name} {...{ model, column, draft }} onChange={setDraft} />
          ))}
        </ul>
        {more}
      </Section>
      {changes > 0 && (
        <div class="p-buttons p-pending">
          <button class="primary" onClick={() => host.retrain(optionChanges(model, draft))}>
            Retrain with {countOf(changes, 'change')}
          </button>
          <button class="secondary" onClick={() => setDraft(NO_CHANGES)}>
            Discard
          </button>
          {draft.marks.size > 0 && <p class="muted p-small">A mark’s new meaning holds in every column.</p>}
        </div>
      )}
    </Panel>
  );
}
