import { binOf } from '../../base/bins';
import { Z_95 } from '../../base/intervals';
import type { Score } from '../../model/scoreSchema';
import type { Outcomes } from './outcomes';

const GRID_BINS = 40;

export function regressionScore(outcomes: Outcomes, method: string): Score {
  const { rows, actual, predicted, baseline } = outcomes;
  const meanOf = (amount: (row: number) => number): number =>
    rows.reduce((sum, row) => sum + amount(row), 0) / rows.length;
  // Differences from one of the values keep a constant target's variance at exactly 0.
  const origin = actual[rows[0]];
  const offset = meanOf((row) => actual[row] - origin);
  const spreadOf = (row: number): number => (actual[row] - origin - offset) ** 2;
  const errorOf = (row: number): number => (actual[row] - predicted[row]) ** 2;
  const variance = meanOf(spreadOf);
  const explained = (error: number): number => (variance > 0 ? 1 - error / variance : Number(error === 0));

  const meanSquaredError = meanOf(errorOf);
  const value = explained(meanSquaredError);
  // The delta method for a ratio of two means.
  const influence = (row: number): number => (errorOf(row) - (1 - value) * spreadOf(row)) / variance;
  const reach = variance > 0 ? Z_95 * Math.sqrt(meanOf((row) => influence(row) ** 2) / rows.length) : 0;
  return {
    metric: 'r2',
    rows: rows.length,
    value,
    interval: [value - reach, Math.min(1, value + reach)],
    baseline: explained(meanOf((row) => (actual[row] - baseline[row]) ** 2)),
    method,
    rmse: Math.sqrt(meanSquaredError),
    mae: meanOf((row) => Math.abs(actual[row] - predicted[row])),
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
