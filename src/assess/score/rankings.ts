import type { Band, Ranking } from '../../model/scoreSchema';
import { rankInParts, rankRates } from '../rates/ranking';
import type { Outcomes } from './outcomes';

const NUMBER_BANDS = 100;
/** With more classes, rankings would be most of the model's file. */
const MOST_RANKED_CLASSES = 30;

/** By class: how often it was the true one, at each rate that the trees gave it. */
export function classRankings(outcomes: Outcomes, classCount: number): Ranking[] | undefined {
  if (classCount > MOST_RANKED_CLASSES) return undefined;
  // The rows of one leaf share one list of rates. The last count is of all rows, which may have other classes.
  const countsOf = new Map<readonly number[], number[]>();
  for (const row of outcomes.rows) {
    let counts = countsOf.get(outcomes.rates[row]);
    if (!counts) countsOf.set(outcomes.rates[row], (counts = new Array<number>(classCount + 1).fill(0)));
    if (outcomes.actual[row] < classCount) counts[outcomes.actual[row]] += outcomes.count(row);
    counts[classCount] += outcomes.count(row);
  }
  return Array.from({ length: classCount }, (_, label) =>
    rankRates(
      Array.from(countsOf, ([rates, counts]): Band => [rates[label], counts[classCount], counts[label]]),
    ),
  );
}

export function numberRanking(outcomes: Outcomes): Ranking {
  const bands = new Map<number, Band>();
  for (const row of outcomes.rows) {
    const answer = outcomes.predicted[row];
    let band = bands.get(answer);
    if (!band) bands.set(answer, (band = [answer, 0, 0]));
    band[1] += outcomes.count(row);
    band[2] += outcomes.count(row) * outcomes.actual[row];
  }
  return rankInParts([...bands.values()], NUMBER_BANDS);
}
