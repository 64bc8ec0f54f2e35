import type { Ranking } from '../../model/scoreSchema';
import { cumulated, roundedDown } from './ranking';

/** What follows from predicting the focus class where its rate is at least `cutoff`. */
export interface CutoffFigures {
  cutoff: number;
  /** The share of rows. */
  flagged: number;
  /** Absent when no row is flagged. */
  precision?: number;
  recall: number;
  /** The mean for a row. */
  cost: number;
}

/** What it costs to miss a row of the focus class, and to flag any other. */
export type Stakes = [miss: number, falseAlarm: number];

/** The cut-offs on offer, in a hundred steps or fewer from 0 to just above the highest rate, each with its figures. */
export function cutoffCurve(ranking: Ranking, [miss, falseAlarm]: Stakes, highest = 0): CutoffFigures[] {
  const sums = cumulated(ranking);
  const all = sums[ranking.length];
  const top = Math.max(highest, ranking[0][0]) || 1;
  const steps = 10 ** (2 - Math.min(0, Math.floor(Math.log10(top)) + 1));
  return Array.from({ length: Math.min(steps, Math.floor(top * steps + 1e-9) + 1) + 1 }, (_, step) => {
    const cutoff = step / steps;
    const { rows, total } = sums[ranking.findLastIndex(([rate]) => roundedDown(rate) >= cutoff) + 1];
    return {
      cutoff,
      flagged: rows / all.rows,
      precision: rows > 0 ? total / rows : undefined,
      recall: total / (all.total || 1),
      cost: (miss * (all.total - total) + falseAlarm * (rows - total)) / all.rows,
    };
  });
}

/** Of the cut-offs that cost least, the nearest to where the two errors cost the same. */
export function cheapestOf(curve: readonly CutoffFigures[], stakes: Stakes): CutoffFigures {
  const least = Math.min(...curve.map(({ cost }) => cost));
  return nearestTo(
    curve.filter(({ cost }) => cost === least),
    breakEven(stakes),
  );
}

export function nearestTo(curve: readonly CutoffFigures[], wanted: number): CutoffFigures {
  return curve.reduce((a, b) => (Math.abs(b.cutoff - wanted) < Math.abs(a.cutoff - wanted) ? b : a));
}

export function breakEven([miss, falseAlarm]: Stakes): number {
  return falseAlarm / (miss + falseAlarm);
}
