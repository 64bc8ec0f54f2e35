import type { VNode } from 'preact';
import type { NodeReport, Rival } from '../../../explain/types';
import type { Model } from '../../../model/model';
import { sameSplit, type Split } from '../../../model/node';
import { formatFigure } from '../../../present/numbers';
import { describeSplit, measureOf, meritOf, whyRuledOut } from '../../../present/verdict';
import { Meter } from '../charts/Meter';
import { Facts } from '../controls';
import { useNameFilter, useShortList } from '../longLists';

interface Props {
  model: Model;
  report: NodeReport;
  inUse: Split | undefined;
  picked: Rival | undefined;
  onPick: (rival: Rival) => void;
}

const FIRST_SHOWN = 5;
const STANDINGS = { best: 'best', tie: 'tie', 'near-tie': 'near tie' };

/** Every column's best split, as a bar chart whose bars pick the column to look at. */
export function RivalList({ model, report, inUse, picked, onPick }: Props): VNode {
  const { matches, box } = useNameFilter(report.rivals, ({ column }) => model.columns[column].name);
  const { shown, more } = useShortList(matches, FIRST_SHOWN);
  const highest = report.rivals.reduce((most, rival) => Math.max(most, meritOf(rival)), 0);
  const tied = report.rivals.some((rival) => rival.standing === 'tie');
  // The column whose picture is drawn stays in sight, however low it ranks.
  if (picked && matches.includes(picked) && !shown.includes(picked)) shown.push(picked);

  function tagOf({ standing, split }: Rival): string | undefined {
    const rank = standing && STANDINGS[standing === 'best' && tied ? 'tie' : standing];
    if (!sameSplit(split, inUse)) return rank;
    return rank && rank !== 'best' ? `in use, ${rank}` : 'in use';
  }

  return (
    <>
      {box}
      <div class="p-bar-head muted" aria-hidden="true">
        <span>Each column’s best split</span>
        <span>{measureOf(model)}</span>
      </div>
      <ol
        class={shown.length > FIRST_SHOWN + 1 ? 'p-rivals p-long' : 'p-rivals'}
        aria-label={`Each column’s best split, by ${measureOf(model)}`}
      >
        {shown.map((rival) => {
          const { name } = model.columns[rival.column];
          const question = rival.split ? describeSplit(model, rival.split) : '';
          const [tag, reason] = [tagOf(rival), whyRuledOut(model, report, rival)];
          return (
            <li key={rival.column}>
              <button
                class={reason ? 'p-rival p-ruled-out' : 'p-rival'}
                title={`${name} ${question}`}
                aria-pressed={rival === picked}
                onClick={() => onPick(rival)}
              >
                <span class="p-bar-label">
                  <span class="p-clamp">
                    <span class="p-name">{name}</span> <span class="muted">{question}</span>
                  </span>{' '}
                  {tag && <span class="p-tag">{tag}</span>}{' '}
                  <span class="p-figure">{rival.split ? formatFigure(meritOf(rival)) : '–'}</span>
                </span>{' '}
                {rival.split && <Meter segments={[{ share: meritOf(rival) / highest }]} />}
                {rival.ratio && <Facts facts={ratioFacts(rival.gain, rival.ratio)} />}
                {reason && <span class="muted p-small">Ruled out: {reason}.</span>}
              </button>
            </li>
          );
        })}
      </ol>
      {more}
    </>
  );
}

function ratioFacts(gain: number, ratio: NonNullable<Rival['ratio']>): string[] {
  const [plain, adjusted] = [formatFigure(gain), formatFigure(ratio.adjustedGain)];
  const gains = plain === adjusted ? plain : `${plain}, adjusted ${adjusted}`;
  return [`gain ${gains}`, `split information ${formatFigure(ratio.splitInformation)}`];
}
