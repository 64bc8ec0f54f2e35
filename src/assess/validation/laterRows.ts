import type { Run } from '../../learn/fit/run';
import type { Outcomes } from '../score/outcomes';
import { foldsForScoring, outcomesFor, refit } from './refitting';
import { planWith, type RowPlan } from './rowPlan';

/** Later rows really do worse if their loss is higher by this many standard errors, and by enough to matter. */
const STANDARD_ERRORS = 3;
/** Of accuracy or R². The earlier periods learn from fewer rows, which alone can cost nearly this much. */
const LEAST_DIFFERENCE = 0.025;
/** With this many rows tested both ways, more folds would not change the verdict or the second score. */
const ROWS_TO_BE_SURE = 1000;

export interface BothWays {
  later: Outcomes;
  shuffled: Outcomes;
  differ: boolean;
}

/** Tests training on later rows, and then with no regard to time. */
export async function testBothWays(
  run: Run,
  plan: RowPlan,
  onFold: (done: number, count: number) => void,
): Promise<BothWays> {
  const timeless = planWith(plan, { ...plan.settings, time: undefined });
  const [periods, folds] = [foldsForScoring(plan), foldsForScoring(timeless)];
  const [later, shuffled] = [outcomesFor(plan), outcomesFor(timeless)];
  const count = periods.length + folds.length;
  await refit(run, periods, later, (period) => onFold(period, count));
  let differ = false;
  for (const [index, fold] of folds.entries()) {
    await refit({ ...run, splitter: timeless.splitter }, [fold], shuffled, () =>
      onFold(periods.length + index, count),
    );
    const both = later.only((row) => !Number.isNaN(shuffled.predicted[row]));
    differ = both.rows.length > 1 && doWorse(both, shuffled, plan.data.classCount > 0);
    if (differ && both.rows.length >= ROWS_TO_BE_SURE) break;
  }
  return { later, shuffled, differ };
}

/** Compares the two losses row by row, so that a hard stretch of rows counts against neither. */
function doWorse(later: Outcomes, shuffled: Outcomes, isClass: boolean): boolean {
  // Squared errors are so uneven that a few would decide the test, so it takes their roots.
  const excessOf = (row: number): number =>
    Math.sqrt(later.loss(row, isClass)) - Math.sqrt(shuffled.loss(row, isClass));
  const excess = later.mean(excessOf);
  // If time does not matter, rows that are close in it are independent.
  const { variance } = later.spreadOfMean((row) => excessOf(row) - excess, 'apart from time');
  const shortfall = (outcomes: Outcomes, judged = outcomes): number =>
    judged.mean((row) => outcomes.loss(row, isClass)) /
    (isClass ? 1 : judged.mean(judged.squaredDeviations()));
  // Both on these rows and as the two scores would be shown.
  const gap = shortfall(later) - Math.max(shortfall(shuffled, later), shortfall(shuffled));
  return excess > STANDARD_ERRORS * Math.sqrt(variance) && gap > LEAST_DIFFERENCE;
}
