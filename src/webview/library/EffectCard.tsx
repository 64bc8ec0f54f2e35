import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { countWhile } from '../../base/arrays';
import { justAbove, type ColumnUse, type Effect } from '../../explain/overview/overview';
import { listOf } from '../../present/conditions';
import { plainCut } from '../../present/libraries/cuts';
import { formatShift, type Scale } from '../../present/libraries/outputs';
import { countOf, formatNumber, formatPercent } from '../../present/numbers';
import type { ColumnSchema } from '../../table/columnSchema';
import { Meter } from '../panels/charts/Meter';
import { Plot } from '../panels/charts/Plot';

const TALLEST_CUT = 14;
const NAMED_CUTS = 3;

interface Props {
  column: ColumnSchema;
  use: ColumnUse;
  effect: Effect;
  scale: Scale;
  /** The lowest and highest effect of any column, so that every card has one scale. */
  range: [number, number];
}

export function cutWords(cut: number): string {
  return formatNumber(plainCut(cut).at);
}

/** One column: how much it matters, what it does to the answer, and where it is cut. */
export function EffectCard(props: Props): VNode {
  const { column, use, effect } = props;
  return (
    <article class="l-card" aria-label={column.name}>
      <div class="p-heading">
        <h4 class="view-clipped" title={column.name}>
          {column.name}
        </h4>
        <span class="muted l-share" title={`Its share of the gain, over ${countOf(use.splits, 'split')}`}>
          {formatPercent(use.share)}
        </span>
      </div>
      <Meter segments={[{ share: use.share }]} />
      {column.levels || effect.at.length === 0 ? <Bars {...props} /> : <Curve {...props} />}
    </article>
  );
}

/** A missing value is listed unless it does just what some other value does. */
function missingEffect({ effects, missing }: Effect): number | undefined {
  return effects.some((effect) => Math.abs(effect - missing) < 1e-12) ? undefined : missing;
}

function Bars({ column, effect, scale, range: [low, high] }: Props): VNode {
  const missing = missingEffect(effect);
  const rows = effect.effects
    .map((amount, at) => ({ label: column.levels?.[effect.at[at]] ?? 'any value', amount }))
    .sort((a, b) => b.amount - a.amount);
  const unlisted = (column.levels?.length ?? 0) - effect.at.length;
  const across = (value: number): number => (100 * (value - low)) / (high - low || 1);
  return (
    <>
      <table class="l-waterfall">
        <tbody>
          {[...rows, ...(missing === undefined ? [] : [{ label: '(missing)', amount: missing }])].map(
            ({ label, amount }) => (
              <tr key={label}>
                <th scope="row" title={label}>
                  {label}
                </th>
                <td>
                  <svg aria-hidden="true">
                    <rect
                      class={amount > 0 ? 'l-up' : 'l-down'}
                      x={`${across(Math.min(0, amount))}%`}
                      width={`${Math.abs(across(amount) - across(0))}%`}
                      y="20%"
                      height="60%"
                    />
                    <line class="p-axis" x1={`${across(0)}%`} x2={`${across(0)}%`} y1="0" y2="100%" />
                  </svg>
                </td>
                <td>{formatShift(scale, amount)}</td>
              </tr>
            ),
          )}
        </tbody>
      </table>
      {unlisted > 0 && (
        <p class="muted p-small">And {countOf(unlisted, 'category', 'categories')} with less gain.</p>
      )}
    </>
  );
}

function Curve({ column, effect, scale, range: [low, high] }: Props): VNode {
  const [pointed, setPointed] = useState<number>();
  const { at, effects, cuts, cutCount } = effect;
  const max = justAbove(at);
  const min = at[0] - (max - at[at.length - 1]);
  const missing = missingEffect(effect);
  const named = cuts.slice(0, NAMED_CUTS).map(([cut]) => cutWords(cut));
  const cutsWords =
    cutCount > NAMED_CUTS
      ? `${countOf(cutCount, 'cut')}, chiefly at ${listOf(named, 'and')}`
      : `Cut at ${listOf(named, 'and')}`;
  const words = cutsWords + (missing === undefined ? '' : ` · missing ${formatShift(scale, missing)}`);
  const reading = (value: number): string =>
    `At ${formatNumber(value)}: ${formatShift(scale, effects[countWhile(at.length, (cut) => at[cut] < value)])}`;
  const ends = [effects[0], effects[at.length]].map((amount) => formatShift(scale, amount));
  return (
    <>
      <Plot
        label={`The effect of ${column.name}, from ${ends[0]} at its lowest to ${ends[1]} at its highest.`}
        x={{ min, max }}
        y={{ min: low - (high - low) * 0.16, max: high, kind: scale.isShare ? 'percent' : undefined }}
        height={110}
        onPoint={setPointed}
      >
        {({ x, y, left, right, bottom }) => (
          <>
            <line class="p-axis" x1={left} x2={right} y1={y(0)} y2={y(0)} />
            {cuts.map(([cut, share]) => (
              <line
                key={cut}
                class="l-cut"
                x1={x(cut)}
                x2={x(cut)}
                y1={bottom}
                y2={bottom - 2 - (TALLEST_CUT * share) / (cuts[0][1] || 1)}
              />
            ))}
            <path
              class="p-line"
              d={`M${left},${y(effects[0])}${at.map((cut, place) => `H${x(cut)}V${y(effects[place + 1])}`).join('')}H${right}`}
            />
          </>
        )}
      </Plot>
      <p class="muted p-small">{pointed === undefined ? words : reading(pointed)}</p>
    </>
  );
}
