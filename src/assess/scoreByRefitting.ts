import { fitTree } from '../learn/fit/fitTree';
import { dealFolds, rowsInFold, rowsOutsideFold, setAside, type Folds } from '../learn/fit/folds';
import type { Run } from '../learn/fit/run';
import type { Dataset } from '../learn/grow/dataset';
import { Outcomes } from './score/outcomes';

const FOLDS = 5;

/** Fewer folds as data grows, unless cross-validation was asked for by name. */
export function foldsForScoring(data: Dataset, rows: Int32Array, seed: number, always: boolean): Folds {
  // Not the pruning folds' seed, so that the two divisions of the rows are unrelated.
  const ownSeed = seed + 0x5eed;
  if (always || rows.length <= 5_000) return dealFolds(data, rows, Math.min(FOLDS, rows.length), ownSeed);
  return rows.length <= 50_000 ? dealFolds(data, rows, 3, ownSeed) : setAside(data, rows, 1 / FOLDS, ownSeed);
}

/** Repeats the whole of training, pruning included, without each fold, and tests the result on that fold. */
export async function scoreByRefitting(
  run: Run,
  folds: Folds,
  onFold?: (fold: number) => void,
): Promise<Outcomes> {
  const outcomes = new Outcomes(run.data.values, run.data.targets);
  for (let fold = 0; fold < folds.count; fold++) {
    onFold?.(fold);
    const { tree } = await fitTree(run, rowsOutsideFold(folds, fold));
    outcomes.add(tree, rowsInFold(folds, fold));
  }
  return outcomes;
}

export function describeFolds({ count }: Folds): string {
  return count === 1
    ? 'A second tree was trained in the same way on four fifths of the rows, and tested on the other fifth. ' +
        'The tree shown was trained on every row.'
    : `${count}-fold cross-validation: training, pruning included, was repeated ${count} times without a part ` +
        'of the rows, and tested on that part. The tree shown was trained on every row.';
}
