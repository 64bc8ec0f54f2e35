import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { breakEven, cheapestOf, cutoffCurve, nearestTo, type Stakes } from '../../../assess/rates/cutoffs';
import { rankingOf } from '../../../assess/rates/segments';
import { CLASS_TIE } from '../../../model/answer';
import { costOfMissing } from '../../../model/decision';
import { classesOf, type Model } from '../../../model/model';
import { classTitle } from '../../../present/explain';
import { countOf, formatFigure, formatNumber, formatPercent } from '../../../present/numbers';
import type { HostApi } from '../../../present/protocol';
import type { SegmentTable } from '../../../present/segments';
import { Marker, Plot } from '../charts/Plot';
import { Section } from '../controls';
import { useEdit } from '../host/FromHost';

interface Props {
  model: Model;
  table: SegmentTable;
  focus: number;
  host: HostApi;
}

function percent(cutoff: number): string {
  return `${formatNumber(100 * cutoff)}%`;
}

/** A slider for the rate from which the focus class is predicted, under a chart of what each cut-off would cost. */
export function Cutoff({ model, table, focus, host }: Props): VNode {
  const { decision } = model.trees[0];
  const classes = classesOf(model);
  const label = classTitle(model, focus);
  const hasCost = classes.length === 2;
  const { apply, busy, notice } = useEdit(host, model);
  // What is being tried gives way to any change of the model's own rule, Undo included.
  const rule = JSON.stringify(decision);
  const [trial, setTrial] = useState<{ rule: string; cutoff?: number; miss?: string }>({ rule });
  const tried = trial.rule === rule ? trial : { rule };

  const saved: Stakes = [costOfMissing(decision, focus), hasCost ? costOfMissing(decision, 1 - focus) : 1];
  const typed = Number(tried.miss);
  const stakes: Stakes = [typed > 0 && typed < Infinity ? typed : saved[0], saved[1]];
  const unseen = table.unseen?.isOfThisTree ? table.unseen : undefined;
  const curve = useMemo(
    () => cutoffCurve(unseen?.ranking ?? rankingOf(table.rows), stakes, table.rows[0].rate),
    [table, ...stakes],
  );
  const cheapest = cheapestOf(curve, stakes);
  const point = nearestTo(curve, tried.cutoff ?? decision.cutoff ?? breakEven(stakes));
  const flagged = table.rows.filter(({ rate = 0 }) => rate >= point.cutoff - CLASS_TIE).length;
  const figures = [
    ['Flagged', formatPercent(point.flagged)],
    ['Precision', point.precision === undefined ? '–' : formatPercent(point.precision)],
    ['Recall', formatPercent(point.recall)],
    ...(hasCost ? [['Cost per row', formatFigure(point.cost)]] : []),
  ];
  const last = curve[curve.length - 1].cutoff;

  function retrain(): void {
    const cost = [
      `${classes[focus]}=${stakes[0]}`,
      ...(stakes[1] === 1 ? [] : [`${classes[1 - focus]}=${stakes[1]}`]),
    ];
    host.retrain({ cost }, ['classWeight', 'cutoff']);
  }

  return (
    <Section title="Cut-off">
      {hasCost && (
        <>
          <div class="p-buttons">
            <label class="p-stake">
              Missing a row of {label} costs{' '}
              <input
                type="text"
                inputMode="decimal"
                value={tried.miss ?? String(saved[0])}
                aria-invalid={tried.miss !== undefined && typed !== stakes[0]}
                onInput={({ currentTarget }) => setTrial({ ...tried, miss: currentTarget.value })}
              />
            </label>
            <span>and a false alarm {formatNumber(stakes[1])}.</span>
            {stakes[0] !== saved[0] && (
              <button class="secondary" onClick={retrain}>
                Retrain with these costs
              </button>
            )}
          </div>
          <Plot
            label={`Cost per row against the cut-off. The cheapest is ${percent(cheapest.cutoff)}, at ${formatFigure(cheapest.cost)}.`}
            x={{ min: 0, max: last, kind: 'percent' }}
            y={{ min: 0, max: Math.max(...curve.map(({ cost }) => cost)) || 1, title: 'Cost' }}
            height={80}
          >
            {(frame) => (
              <>
                <Marker
                  frame={frame}
                  value={cheapest.cutoff}
                  label={`cheapest: ${percent(cheapest.cutoff)}`}
                  dashed
                />
                <polyline
                  class="p-line"
                  points={curve.map(({ cutoff, cost }) => `${frame.x(cutoff)},${frame.y(cost)}`).join(' ')}
                />
                <circle class="p-ring" cx={frame.x(point.cutoff)} cy={frame.y(point.cost)} r={4} />
              </>
            )}
          </Plot>
        </>
      )}
      <input
        class={hasCost ? 'p-cutoff p-under-plot' : 'p-cutoff'}
        type="range"
        aria-label="Cut-off"
        aria-valuetext={percent(point.cutoff)}
        max={curve.length - 1}
        value={curve.indexOf(point)}
        onInput={({ currentTarget }) =>
          setTrial({ ...tried, cutoff: curve[currentTarget.valueAsNumber].cutoff })
        }
      />
      <p>
        Predict {label} from a rate of <strong>{percent(point.cutoff)}</strong>: {flagged} of{' '}
        {countOf(table.rows.length, 'segment')}.
      </p>
      <dl class="p-cutoff-figures" aria-live="polite">
        {figures.map(([name, value]) => (
          <div key={name}>
            <dt class="muted p-small">{name}</dt> <dd>{value}</dd>
          </div>
        ))}
      </dl>
      <div class="p-buttons">
        <button
          class="secondary"
          aria-disabled={busy || point.cutoff === decision.cutoff}
          onClick={() => point.cutoff !== decision.cutoff && apply({ kind: 'cutoff', cutoff: point.cutoff })}
        >
          {point.cutoff === decision.cutoff ? 'In use' : 'Use this cut-off'}
        </button>
        {hasCost && point !== cheapest && (
          <button class="link" onClick={() => setTrial({ ...tried, cutoff: cheapest.cutoff })}>
            Go to the cheapest
          </button>
        )}
        {decision.cutoff !== undefined && (
          <button class="link" onClick={() => apply({ kind: 'cutoff' })}>
            Clear the cut-off
          </button>
        )}
      </div>
      {notice}
      <p class="muted p-small">
        {unseen
          ? `Figures are from ${unseen.rows}.`
          : 'Figures are from the training rows, which flatter the tree.'}
        {table.rows.some(({ overruled }) => overruled) && ' They take no account of overruled segments.'}
      </p>
    </Section>
  );
}
