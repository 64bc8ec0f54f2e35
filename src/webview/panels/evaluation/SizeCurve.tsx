import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Model } from '../../../model/model';
import type { SizePoint } from '../../../model/scoreSchema';
import { countOf, formatFigure, formatNumber, formatPercent } from '../../../present/numbers';
import { sizingWords } from '../../../present/sizing';
import { Marker, Plot } from '../charts/Plot';
import type { Axis } from '../charts/ticks';
import { Section } from '../controls';

const SERIES = [
  { key: 'validationError', name: 'Validation', style: 'p-line' },
  { key: 'trainingError', name: 'Training', style: 'p-line p-second' },
] as const;

function measureOf(
  model: Model,
  point: SizePoint,
): Pick<Axis, 'kind' | 'title'> & { format: typeof formatNumber } {
  if (model.task === 'regression') return { title: 'RMSE', format: formatNumber };
  if (point.brier) return { title: 'Brier', format: formatFigure };
  return { title: 'Error', kind: 'percent', format: formatPercent };
}

function Curves({ model, points }: { model: Model; points: readonly SizePoint[] }): VNode {
  const [pointer, setPointer] = useState<number>();
  const { format, ...measure } = measureOf(model, points[0]);
  const [smallest, largest] = [points[0], points[points.length - 1]];
  const chosen = points.find((point) => point.chosen);
  const distance = ({ leaves }: SizePoint): number => Math.abs(leaves - (pointer ?? 0));
  const shown = pointer === undefined ? chosen : points.reduce((a, b) => (distance(b) < distance(a) ? b : a));
  const highest = points.reduce(
    (most, point) => Math.max(most, point.trainingError, point.validationError),
    0,
  );
  const leavesOf = (point: SizePoint): string => countOf(point.leaves, 'leaf', 'leaves');
  const label = [...new Set([smallest, chosen ?? smallest, largest])].map(
    (point) =>
      `${point.chosen ? 'chosen, ' : ''}${leavesOf(point)}: validation ${format(point.validationError)}, training ${format(point.trainingError)}`,
  );
  const kind = largest.leaves > 20 * smallest.leaves ? 'log' : 'whole';
  return (
    <>
      <Plot
        label={`${measure.title} against tree size. ${label.join('; ')}.`}
        x={{
          min: smallest.leaves,
          max: largest.leaves,
          kind,
          title: kind === 'log' ? 'Leaves (log scale)' : 'Leaves',
        }}
        y={{ min: 0, max: highest || 1, ...measure }}
        height={120}
        onPoint={setPointer}
      >
        {(frame) => (
          <>
            {chosen && <Marker frame={frame} value={chosen.leaves} label={`chosen: ${leavesOf(chosen)}`} />}
            {SERIES.map(({ key, style }) => (
              <polyline
                key={key}
                class={style}
                points={points.map((point) => `${frame.x(point.leaves)},${frame.y(point[key])}`).join(' ')}
              />
            ))}
            {shown && (
              <circle class="p-ring" cx={frame.x(shown.leaves)} cy={frame.y(shown.validationError)} r={4} />
            )}
          </>
        )}
      </Plot>
      <ul class="p-legend">
        {SERIES.map(({ key, name, style }) => (
          <li key={key}>
            <svg class="p-key" aria-hidden="true">
              <line class={style} x2={16} y1={4} y2={4} />
            </svg>
            {name} {shown && format(shown[key])}
          </li>
        ))}
        {shown && <li class="muted">at {leavesOf(shown)}</li>}
      </ul>
      {smallest.brier && (
        <p class="muted p-small">The Brier score is the squared error of the predicted probabilities.</p>
      )}
    </>
  );
}

/** How the tree got its size, with the errors of the sizes that were tried. */
export function SizeCurve({ model }: { model: Model }): VNode {
  const points = model.training?.sizeCurve?.toSorted((a, b) => a.leaves - b.leaves) ?? [];
  return (
    <Section title="Tree size">
      {points.length > 1 && <Curves model={model} points={points} />}
      <p class={points.length > 1 ? 'muted p-small' : undefined}>{sizingWords(model)}</p>
    </Section>
  );
}
