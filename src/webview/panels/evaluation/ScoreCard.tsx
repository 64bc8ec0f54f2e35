import { scaleLinear } from 'd3-scale';
import type { VNode } from 'preact';
import type { Model } from '../../../model/model';
import type { Estimate, Score } from '../../../model/scoreSchema';
import { formatAmount, formatCount, formatFigure, formatPercent } from '../../../present/numbers';
import {
  headlineOf,
  laterRowsWords,
  METRICS,
  scoreWords,
  TESTED_ON,
  type Headline,
} from '../../../present/scores';

const BASELINES = { accuracy: 'commonest class', r2: 'the mean', cost: 'cheapest class' };

/** The score and its interval beside the baseline, on a line that ends at a perfect score. */
function Gauge({ score, format }: { score: Headline; format: (value: number) => string }): VNode {
  const [low, high] = score.interval;
  const ends =
    score.metric === 'cost' ? [Math.max(high, score.baseline), 0] : [Math.min(0, low, score.baseline), 1];
  const scale = scaleLinear(ends, [1.5, 98.5]);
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

export function ScoreCard({ model, score }: { model: Model; score: Score | Estimate }): VNode {
  const headline = headlineOf(score);
  const { name: metric, format } = METRICS[headline.metric];
  const figures: [string, string][] = [
    ['95% interval', headline.interval.map(format).join(' to ')],
    [`Baseline (${BASELINES[headline.metric]})`, format(headline.baseline)],
  ];
  if (headline.metric === 'cost') figures.push(['Accuracy', formatPercent(score.value)]);
  const tested = 'method' in score ? score : undefined;
  if (tested?.metric === 'r2')
    figures.push(
      ['RMSE', formatAmount(model, tested.rmse, true)],
      ['MAE', formatAmount(model, tested.mae, true)],
    );
  else if (tested?.auc !== undefined) figures.push(['ROC AUC', formatFigure(tested.auc)]);
  if (tested) figures.push(['Rows scored', formatCount(tested.rows)]);
  return (
    <>
      <p class="p-score">
        <strong>{format(headline.value)}</strong>{' '}
        {tested ? metric + TESTED_ON[tested.split ?? 'shuffled'] : `${metric}, estimated`}
      </p>
      <Gauge score={headline} format={format} />
      <dl class="p-figures">
        {figures.map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt> <dd>{value}</dd>
          </div>
        ))}
      </dl>
      {tested?.shuffled && <p>{laterRowsWords(tested)}</p>}
      <p class="muted p-small">{scoreWords(score).method}</p>
    </>
  );
}
