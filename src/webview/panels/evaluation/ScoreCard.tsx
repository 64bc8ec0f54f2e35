import { scaleLinear } from 'd3-scale';
import type { VNode } from 'preact';
import type { Score } from '../../../model/scoreSchema';
import { formatCount, formatFigure, formatNumber } from '../../../present/numbers';
import { METRICS } from '../../../present/summary';

/** The score and its interval beside the baseline, on a line that ends at a perfect score. */
function Gauge({ score, format }: { score: Score; format: (value: number) => string }): VNode {
  const [low, high] = score.interval;
  const scale = scaleLinear([Math.min(0, low, score.baseline), 1], [1.5, 98.5]);
  const at = (value: number): string => `${scale(value)}%`;
  const side = scale(score.baseline) < 20 ? 'start' : scale(score.baseline) > 80 ? 'end' : 'middle';
  return (
    <svg class="p-gauge" aria-hidden="true">
      <line class="p-track" x1="1.5%" x2="98.5%" y1={8} y2={8} />
      <line class="p-interval" x1={at(low)} x2={at(high)} y1={8} y2={8} />
      <g class="p-marker">
        <line x1={at(score.baseline)} x2={at(score.baseline)} y1={1} y2={15} />
      </g>
      <circle cx={at(score.value)} cy={8} r={4.5} />
      <text x={at(score.baseline)} y={27} text-anchor={side}>
        baseline {format(score.baseline)}
      </text>
    </svg>
  );
}

export function ScoreCard({ score }: { score: Score }): VNode {
  const classes = score.metric === 'accuracy';
  const { name: metric, format } = METRICS[score.metric];
  const figures: [string, string][] = [
    ['95% interval', score.interval.map(format).join(' to ')],
    [`Baseline (${classes ? 'commonest class' : 'the mean'})`, format(score.baseline)],
  ];
  if (!classes) figures.push(['RMSE', formatNumber(score.rmse)], ['MAE', formatNumber(score.mae)]);
  else if (score.auc !== undefined) figures.push(['ROC AUC', formatFigure(score.auc)]);
  figures.push(['Rows scored', formatCount(score.rows)]);
  return (
    <>
      <p class="p-score">
        <strong>{format(score.value)}</strong> {metric}
      </p>
      <Gauge score={score} format={format} />
      <dl class="p-figures">
        {figures.map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt> <dd>{value}</dd>
          </div>
        ))}
      </dl>
      <p class="muted p-small">{score.method}</p>
    </>
  );
}
