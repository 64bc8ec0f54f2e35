import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Model } from '../../model/model';
import { countOf } from '../../present/numbers';
import type { HostApi } from '../../present/protocol';
import type { Memory } from '../memory';
import { ColumnRow } from './columns/ColumnRow';
import { clearedOptions, optionChanges, type ColumnsDraft } from './columns/draft';
import { RowReadings } from './columns/Readings';
import { Testing } from './columns/Testing';
import { Panel, Section } from './controls';
import { useNameFilter, useShortList } from './longLists';

interface Props {
  model: Model;
  host: HostApi;
  memory: Memory;
}

const FOR_ALL_COLUMNS = ['mark', 'decimal', 'dateOrder', 'firstYear'];

/** How each column was read and whether it is used. Changes gather until the user retrains. */
export function ColumnsPanel({ model, host, memory }: Props): VNode {
  // A draft outlives the page and edits of the tree, and lapses when the tree is trained with other options.
  const against = JSON.stringify(model.training?.options);
  const [kept, setKept] = useState(() => memory.recall(model.trees[0]).columns);
  const draft = kept?.against === against ? kept.draft : [];
  useEffect(() => {
    if (kept && kept.against !== against) setDraft([]);
  }, [against]);
  function setDraft(next: ColumnsDraft): void {
    const columns = { against, draft: next };
    memory.keep({ columns });
    setKept(columns);
  }

  const target = model.columns[model.target];
  const columns = [target, ...model.columns.filter((column) => column !== target)];
  const { matches, box } = useNameFilter(columns, ({ name }) => name);
  const { shown, more } = useShortList(matches, 50);
  const used = model.columns.filter((column) => column.used).length;
  const changes = draft.length;

  return (
    <Panel>
      <Section title="Columns">
        <p class="muted">
          The tree may split on {countOf(used, 'column')}. Untick one or change its type, then retrain.
        </p>
        <RowReadings {...{ model, draft }} onChange={setDraft} />
        <Testing {...{ model, draft }} onChange={setDraft} />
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
          <button
            class="primary"
            onClick={() => host.retrain(optionChanges(model, draft), clearedOptions(draft))}
          >
            Retrain with {countOf(changes, 'change')}
          </button>
          <button class="secondary" onClick={() => setDraft([])}>
            Discard
          </button>
          {draft.some(([setting]) => FOR_ALL_COLUMNS.includes(setting)) && (
            <p class="muted p-small">A new mark or order of dates holds in every column.</p>
          )}
        </div>
      )}
    </Panel>
  );
}
