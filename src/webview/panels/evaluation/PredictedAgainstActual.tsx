import type { VNode } from 'preact';
import { sum } from '../../../base/arrays';
import type { Model } from '../../../model/model';
import type { Score } from '../../../model/scoreSchema';
import { countOf, formatAmount } from '../../../present/numbers';
import { Plot } from '../charts/Plot';
import { Section } from '../controls';

interface Props {
  model: Model;
  score: Extract<Score, { metric: 'r2' }>;
}

export function PredictedAgainstActual({ model, score }: Props): VNode {
  const { min, max, bins, cells } = score.grid;
  const target = model.columns[model.target].name;
  const fullest = Math.max(...cells.map(([, , rows]) => rows));
  const edge = (bin: number): number => min + ((max - min) * bin) / bins;
  const span = (bin: number): string =>
    `${formatAmount(model, edge(bin))} to ${formatAmount(model, edge(bin + 1))}`;
  const [low, level, high] = [-1, 0, 1].map((side) => {
    const onSide = cells.filter(([actual, predicted]) => Math.sign(predicted - actual) === side);
    return countOf(sum(onSide.map(([, , rows]) => rows)), 'row');
  });
  const label = `Predicted against actual ${target}: ${level} on the diagonal, ${high} predicted too high and ${low} too low.`;

  return (
    <Section title="Predicted against actual">
      {min === max ? (
        <p class="muted">Every value and every prediction is {formatAmount(model, min)}.</p>
      ) : (
        <>
          <Plot
            label={label}
            x={{ min, max, title: `Actual ${target}` }}
            y={{ min, max, title: 'Predicted' }}
            height={240}
          >
            {({ x, y, left, right, top, bottom }) => (
              <>
                <g class="p-points">
                  {cells.map(([actual, predicted, rows], at) => (
                    <rect
                      key={at}
                      x={x(edge(actual))}
                      y={y(edge(predicted + 1))}
                      width={(right - left) / bins - 0.5}
                      height={(bottom - top) / bins - 0.5}
                      rx={1}
                      fill-opacity={0.12 + 0.88 * (Math.log1p(rows) / Math.log1p(fullest))}
                    >
                      <title>{`${countOf(rows, 'row')}: actual ${span(actual)}, predicted ${span(predicted)}`}</title>
                    </rect>
                  ))}
                </g>
                <g class="p-marker p-dashed">
                  <line x1={left} y1={bottom} x2={right} y2={top} />
                </g>
              </>
            )}
          </Plot>
          <p class="muted p-small">
            Stronger colour means more rows. Perfect predictions lie on the dashed line.
          </p>
        </>
      )}
    </Section>
  );
}
