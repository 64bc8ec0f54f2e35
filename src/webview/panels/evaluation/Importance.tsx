import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { importance } from '../../../assess/score/importance';
import type { Model } from '../../../model/model';
import { countOf, formatPercent } from '../../../present/numbers';
import type { HostApi } from '../../../present/protocol';
import { Meter } from '../charts/Meter';
import { Section } from '../controls';
import { useShortList } from '../longLists';

/** Without a host it is for a page that will be printed, and lists every column that matters. */
export function Importance({ model, host }: { model: Model; host?: HostApi }): VNode {
  const ranked = useMemo(
    () =>
      importance(model)
        .map((share, column) => ({ share, name: model.columns[column].name }))
        .filter(({ share }) => share > 0)
        .sort((a, b) => b.share - a.share),
    [model],
  );
  const { shown, more } = useShortList(ranked, host ? 8 : ranked.length);
  const idle = model.columns.filter(({ used }) => used).length - ranked.length;
  if (ranked.length === 0) {
    return (
      <Section title="Importance">
        <p class="muted">No split in this tree gains anything, so no column matters to it.</p>
      </Section>
    );
  }
  return (
    <Section title="Importance">
      <ol class="p-importance">
        {shown.map(({ name, share }) => (
          <li key={name}>
            <span class="p-bar-label">
              <span class="p-clamp" title={name}>
                {name}
              </span>{' '}
              <span class="p-figure">{formatPercent(share)}</span>
            </span>
            <Meter segments={[{ share: share / ranked[0].share }]} />
          </li>
        ))}
      </ol>
      {more}
      <p class="muted p-small">
        Each column’s share of the impurity that the splits remove from the training rows.
        {idle > 0 && ` ${countOf(idle, 'other column removes', 'other columns remove')} none.`}
      </p>
      {host && (
        <div class="p-buttons">
          <button class="secondary" onClick={() => host.run('importance')}>
            Measure on unseen rows
          </button>
          {model.training && (
            <button class="secondary" onClick={() => host.run('stability')}>
              Check stability
            </button>
          )}
        </div>
      )}
    </Section>
  );
}
