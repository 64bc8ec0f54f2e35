import { sum } from '../../base/arrays';
import { quantileFor, wilsonInterval } from '../../base/intervals';
import { costOfMissing } from '../../model/decision';
import type { Estimate, Score } from '../../model/scoreSchema';
import type { Outcomes } from './outcomes';
import { classRankings } from './rankings';

export function classificationScore(
  outcomes: Outcomes,
  labels: readonly string[],
  modelClasses: number,
  method: string,
): Score {
  const { rows, actual, predicted } = outcomes;
  const amounts = labels.map(() => labels.map(() => 0));
  for (const row of rows) amounts[actual[row]][predicted[row]] += outcomes.count(row);
  const confusion = amounts.map((counts) => counts.map(Math.round));
  const classes = labels.map((label, index) => {
    const hits = confusion[index][index];
    const actualRows = sum(confusion[index]);
    const predictedRows = sum(confusion.map((counts) => counts[index]));
    return {
      label,
      rows: actualRows,
      precision: ratio(hits, predictedRows),
      recall: ratio(hits, actualRows),
      f1: ratio(2 * hits, actualRows + predictedRows),
    };
  });
  const total = sum(classes.map((each) => each.rows));
  const value = sum(confusion.map((counts, index) => counts[index])) / total;
  return {
    metric: 'accuracy',
    rows: total,
    value,
    interval: intervalOf(outcomes, value),
    baseline: Math.max(...classes.map((each) => each.rows)) / total,
    method,
    ...costFigures(outcomes, classes),
    rankings: classRankings(outcomes, modelClasses),
    classes,
    confusion,
    auc: modelClasses === 2 ? areaUnderRoc(outcomes) : undefined,
  };
}

/** Wilson's interval, for as many independent rows as would vary as much as these do. */
function intervalOf(outcomes: Outcomes, accuracy: number): [number, number] {
  const { variance, draws } = outcomes.spreadOfMean((row) => 1 - outcomes.loss(row, true) - accuracy);
  const independent =
    draws === undefined ? outcomes.total() : variance > 0 ? (accuracy * (1 - accuracy)) / variance : draws;
  return wilsonInterval(accuracy, independent, quantileFor(draws));
}

function costFigures(
  outcomes: Outcomes,
  classes: readonly { rows: number }[],
): Pick<Estimate, 'cost' | 'costInterval' | 'baselineCost'> {
  const { decision } = outcomes;
  if (!decision.costs) return {};
  const cost = outcomes.mean((row) => outcomes.cost(row));
  const { variance, draws } = outcomes.spreadOfMean((row) => outcomes.cost(row) - cost);
  const reach = quantileFor(draws) * Math.sqrt(variance);
  // With no error at all there is no spread, though the next rows may still have some.
  const unerring = Math.max(...decision.costs) * (1 - intervalOf(outcomes, 1)[0]);
  const stakes = classes.map(({ rows }, label) => rows * costOfMissing(decision, label));
  return {
    cost,
    costInterval: [Math.max(0, cost - reach), cost > 0 ? cost + reach : unerring],
    baselineCost: (sum(stakes) - Math.max(...stakes)) / outcomes.total(),
  };
}

function ratio(part: number, whole: number): number | undefined {
  return whole > 0 ? part / whole : undefined;
}

/** How often a row of the second class gets a higher probability than one of the first; a tie counts half. */
function areaUnderRoc(outcomes: Outcomes): number | undefined {
  const { rows, actual, rates } = outcomes;
  const byChance = new Map<number, [number, number]>();
  for (const row of rows) {
    if (actual[row] > 1) continue;
    let counts = byChance.get(rates[row][1]);
    if (!counts) byChance.set(rates[row][1], (counts = [0, 0]));
    counts[actual[row]] += outcomes.count(row);
  }
  let firsts = 0;
  let seconds = 0;
  let wins = 0;
  for (const [, [first, second]] of [...byChance].sort(([a], [b]) => a - b)) {
    wins += second * (firsts + first / 2);
    firsts += first;
    seconds += second;
  }
  return ratio(wins, firsts * seconds);
}
