import { sum } from '../../base/arrays';
import { wilsonInterval, Z_95 } from '../../base/intervals';
import type { Score } from '../../model/scoreSchema';
import type { Outcomes } from './outcomes';

export function classificationScore(
  outcomes: Outcomes,
  labels: readonly string[],
  modelClasses: number,
  method: string,
): Score {
  const { rows, actual, predicted, baseline } = outcomes;
  const confusion = labels.map(() => labels.map(() => 0));
  let right = 0;
  let baselineRight = 0;
  for (const row of rows) {
    confusion[actual[row]][predicted[row]]++;
    right += Number(predicted[row] === actual[row]);
    baselineRight += Number(baseline[row] === actual[row]);
  }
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
  return {
    metric: 'accuracy',
    rows: rows.length,
    value: right / rows.length,
    interval: wilsonInterval(right / rows.length, rows.length, Z_95),
    baseline: baselineRight / rows.length,
    method,
    classes,
    confusion,
    auc: modelClasses === 2 ? areaUnderRoc(outcomes) : undefined,
  };
}

function ratio(part: number, whole: number): number | undefined {
  return whole > 0 ? part / whole : undefined;
}

/** How often a row of the second class gets a higher probability than one of the first; a tie counts half. */
function areaUnderRoc({ rows, actual, chance }: Outcomes): number | undefined {
  const byChance = new Map<number, [number, number]>();
  for (const row of rows) {
    if (actual[row] > 1) continue;
    let counts = byChance.get(chance[row]);
    if (!counts) byChance.set(chance[row], (counts = [0, 0]));
    counts[actual[row]]++;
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
