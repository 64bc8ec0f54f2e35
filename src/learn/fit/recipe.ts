// The default tree. docs/quality.md has the evidence for each part.
import { sum } from '../../base/arrays';
import type { Task } from '../../model/model';
import type { Settings } from '../../model/training';
import type { LossUnit, Size } from '../prune/sizes';

/** The grown tree's nodes hold about this many numbers at most, and no chain of splits makes time grow as the rows' square. */
const MOST_CELLS = 2e6;
export const DEEPEST = 64;

/**
 * What twice the leaves must save, given the loss that the best size leaves: a point of accuracy, or less where there
 * is little noise, and a fiftieth of a squared error.
 */
function priceOfDoubling(unit: LossUnit, least: number): number {
  return unit === 'errors' ? Math.min(0.01, 0.07 * least) : 0.02 * least;
}

/** A small table is dealt into folds again and again, until about this many rows have been tested. */
const ROWS_TO_TEST = 6000;
const MOST_DEALS = 6;

/** A tree that keeps this share of the root's errors finds few of the rarer classes' rows. */
const HARDLY_BETTER = 0.9;

export type Recipe = Pick<
  Settings,
  'criterion' | 'ties' | 'discountLevels' | 'minSamplesSplit' | 'minSamplesLeaf'
>;

export function recipeFor(task: Task, rows: number, classes: number): Recipe {
  const isClass = task === 'classification';
  return {
    criterion: isClass ? 'entropy' : 'variance',
    ties: 'widest-gap',
    discountLevels: true,
    minSamplesSplit: Math.max(2, Math.floor((rows * (classes + 20)) / MOST_CELLS)),
    // A mean of few rows is mostly noise.
    minSamplesLeaf: isClass ? 1 : Math.round(Math.log2(rows)),
  };
}

export function dealsFor(rows: number): number {
  return Math.max(1, Math.min(MOST_DEALS, Math.floor(ROWS_TO_TEST / rows)));
}

/** The least validation loss of any size, and its standard error. */
export function leastLoss(sizes: readonly Size[], unit: LossUnit, cases: number): [number, number] {
  const least = Math.min(...sizes.map(({ validationLoss }) => validationLoss));
  return [
    least,
    unit === 'errors' ? Math.sqrt((least * (1 - least)) / cases) : (2 * least) / Math.sqrt(cases),
  ];
}

/** The size that validation favours once its leaves are paid for. */
export function steadiestSize(sizes: readonly Size[], unit: LossUnit, cases: number): Size {
  const [least, standardError] = leastLoss(sizes, unit, cases);
  const costs = sizes.map(
    ({ leaves, validationLoss }) => validationLoss + priceOfDoubling(unit, least) * Math.log2(leaves),
  );
  return votedSize(sizes, costs, standardError);
}

/**
 * The lowest point of a validation curve is partly luck. So every size votes, with a weight that falls by a factor
 * of e for each half of a standard error that it is behind, and their mean is taken.
 */
export function votedSize(sizes: readonly Size[], costs: readonly number[], standardError: number): Size {
  const cheapest = Math.min(...costs);
  if (standardError === 0) return sizes[costs.indexOf(cheapest)];
  const doublings = sizes.map(({ leaves }) => Math.log2(leaves));
  const votes = costs.map((cost) => Math.exp((2 * (cheapest - cost)) / standardError));
  const mean = sum(votes.map((vote, at) => vote * doublings[at])) / sum(votes);
  const distances = doublings.map((each) => Math.abs(each - mean));
  return sizes[distances.indexOf(Math.min(...distances))];
}

/** Whether leaves that save just one of a fold's `rows` lower the validation loss by more than a standard error. */
export function singleRowsHelp(sizes: readonly Size[], unit: LossUnit, cases: number, rows: number): boolean {
  const [least, standardError] = leastLoss(sizes, unit, cases);
  const without = sizes.filter(({ price }, at) => at === 0 || price * rows >= 1);
  return leastLoss(without, unit, cases)[0] - least > standardError;
}

export function isHardlyBetter(chosen: Size, rootAlone: Size): boolean {
  return chosen.validationLoss >= HARDLY_BETTER * rootAlone.validationLoss;
}
