import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Effect, Interaction } from '../../explain/overview/overview';
import type { Model } from '../../model/model';
import { classTitle } from '../../present/explain';
import type { Overview } from '../../present/libraries/protocol';
import { countOf } from '../../present/numbers';
import type { HostApi } from '../../present/protocol';
import { Choice, Section } from '../panels/controls';
import { FromHost } from '../panels/host/FromHost';
import { useNameFilter } from '../panels/longLists';
import { EffectCard } from './EffectCard';
import { PairCard } from './PairCard';

const CARDS_AT_A_TIME = 8;
const MOST_PAIRS = 4;

/** What an ensemble has learned: the columns that matter with their effects, then the pairs that interact. */
export function Learned({
  model,
  overview,
  host,
}: {
  model: Model;
  overview: Overview;
  host: HostApi;
}): VNode {
  const { uses, outputs } = overview;
  const [chosen, setChosen] = useState('0');
  const [count, setCount] = useState(CARDS_AT_A_TIME);
  const { output, scale } = outputs[Number(chosen)] ?? outputs[0];
  const { matches, box } = useNameFilter(uses, ({ column }) => model.columns[column].name);
  const columns = matches.slice(0, count).map(({ column }) => column);
  const hidden = matches.length - columns.length;
  const unused = model.columns.filter(({ used }) => used).length - uses.length;

  const cards = (effects: Effect[]): VNode => {
    const amounts = effects.flatMap((effect) => [
      ...effect.effects,
      ...(model.columns[effect.column].levels ? [effect.missing] : []),
    ]);
    const range: [number, number] = [Math.min(0, ...amounts), Math.max(0, ...amounts)];
    return (
      <div class="l-cards">
        {effects.map((effect, at) => (
          <EffectCard
            key={effect.column}
            column={model.columns[effect.column]}
            use={matches[at]}
            {...{ effect, scale, range }}
          />
        ))}
      </div>
    );
  };
  const pairs = (all: Interaction[]): VNode => {
    const shown = all.slice(0, MOST_PAIRS);
    const largest = Math.max(...shown.flatMap(({ grid }) => grid.flat().map(Math.abs)));
    if (shown.length === 0) return <p>None: the effects of the leading columns simply add up.</p>;
    return (
      <div class="l-cards">
        {shown.map((pair) => (
          <PairCard key={pair.columns.join()} columns={model.columns} {...{ pair, scale, largest }} />
        ))}
      </div>
    );
  };
  const classes = outputs.map((each, at) => [String(at), classTitle(model, each.output)] as const);

  if (uses.length === 0)
    return <p class="p-section">No tree asks a question, so every row gets the same answer.</p>;
  return (
    <>
      <Section
        title="The columns that matter"
        aside={
          outputs.length > 1 && <Choice label="Class" value={chosen} choices={classes} onChange={setChosen} />
        }
      >
        <p class="muted">
          Each one’s share of the gain, and how it moves the {scale.name} from the average. Ticks mark the
          cuts.
          {unused > 0 && ` ${countOf(unused, 'other column is', 'other columns are')} never asked about.`}
        </p>
        {box}
        <FromHost
          host={host}
          ask={() => host.effects(output, columns)}
          about={[overview, output, columns.join()]}
          waiting="Working out the effects…"
        >
          {cards}
        </FromHost>
        {hidden > 0 && (
          <button class="link p-more" onClick={() => setCount(count + CARDS_AT_A_TIME)}>
            Show {Math.min(hidden, CARDS_AT_A_TIME)} more{hidden > CARDS_AT_A_TIME && ` of ${hidden}`}
          </button>
        )}
      </Section>
      <Section title="The pairs that interact">
        <p class="muted">
          Where two columns together give more (+) or less (−) than their own effects add up to.
        </p>
        <FromHost
          host={host}
          ask={() => host.interactions(output)}
          about={[overview, output]}
          waiting="Trying pairs of columns…"
        >
          {pairs}
        </FromHost>
      </Section>
    </>
  );
}
