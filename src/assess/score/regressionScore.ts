import { binOf } from '../../base/bins';
import { quantileFor } from '../../base/intervals';
import type { Score } from '../../model/scoreSchema';
import type { Outcomes } from './outcomes';
import { numberRanking } from './rankings';

const GRID_BINS = 40;

export function regressionScore(outcomes: Outcomes, method: string): Score {
  const deviationOf = outcomes.squaredDeviations();
  const errorOf = (row: number): number => outcomes.loss(row, false);
  const variance = outcomes.mean(deviationOf);
  const meanSquaredError = outcomes.mean(errorOf);
  const value = variance > 0 ? 1 - meanSquaredError / variance : Number(meanSquaredError === 0);
  // The delta method for a ratio of two means.
  const spread = outcomes.spreadOfMean((row) => (errorOf(row) - (1 - value) * deviationOf(row)) / variance);
  const reach = variance > 0 ? quantileFor(spread.draws) * Math.sqrt(spread.variance) : 0;
  // A few draws leave so much doubt that it is a factor on the error, which cannot then reach 0.
  const factor = Math.exp(reach / (1 - value));
  const [low, high] =
    spread.draws && value < 1
      ? [1 - (1 - value) * factor, 1 - (1 - value) / factor]
      : [value - reach, value + reach];
  return {
    metric: 'r2',
    rows: Math.round(outcomes.total()),
    value,
    interval: [low, Math.min(1, high)],
    baseline: variance > 0 ? 0 : 1,
    method,
    rmse: Math.sqrt(meanSquaredError),
    mae: outcomes.mean((row) => Math.sqrt(errorOf(row))),
    rankings: [numberRanking(outcomes)],
    grid: gridOf(outcomes),
  };
}

function gridOf({ rows, actual, predicted }: Outcomes): Extract<Score, { metric: 'r2' }>['grid'] {
  let min = Infinity;
  let max = -Infinity;
  for (const row of rows) {
    min = Math.min(min, actual[row], predicted[row]);
    max = Math.max(max, actual[row], predicted[row]);
  }
  const counts = new Int32Array(GRID_BINS * GRID_BINS);
  for (const row of rows) {
    counts[
      binOf(actual[row], min, max, GRID_BINS) * GRID_BINS + binOf(predicted[row], min, max, GRID_BINS)
    ]++;
  }
  const cells: [number, number, number][] = [];
  counts.forEach(
    (count, cell) => count > 0 && cells.push([Math.floor(cell / GRID_BINS), cell % GRID_BINS, count]),
  );
  return { min, max, bins: GRID_BINS, cells };
}
