import { InputError } from '../../base/errors';
import type { TrainOptions } from '../../base/options';
import type { Settings } from '../../model/training';
import type { TrainingTable } from '../../table/table';
import { balanceClasses, datasetOf, type Dataset } from '../grow/dataset';
import { keepRows, rowsInFold, rowsOutsideFold, setAside } from './folds';

const VALIDATION_FRACTION = 1 / 3;

/** Which rows do what. It follows from the table and the settings, so a saved tree can find its rows again. */
export interface RowPlan {
  data: Dataset;
  /** Every row that has weight, less a holdout. */
  training: Int32Array;
  test: Int32Array | undefined;
  weightless: number;
}

export function planRows(table: TrainingTable, options: TrainOptions, settings: Settings): RowPlan {
  const data = datasetOf(table, options);
  const { weights } = data;
  const every = new Int32Array(table.rowCount);
  for (let row = 0; row < every.length; row++) every[row] = row;
  const rows = weights ? keepRows(every, (row) => weights[row] > 0) : every;
  if (rows.length === 0) throw new InputError('data', `Every row has a weight of 0 in "${options.weight}".`);

  const { testFraction, seed } = settings;
  if (testFraction !== undefined && rows.length < 2) {
    throw new InputError('data', 'A holdout needs two rows or more: one to learn from and one to test.');
  }
  const holdout = testFraction === undefined ? undefined : setAside(data, rows, testFraction, seed);
  const training = holdout ? rowsOutsideFold(holdout, 0) : rows;
  return {
    data: options.classWeight ? balanceClasses(data, training) : data,
    training,
    test: holdout && rowsInFold(holdout, 0),
    weightless: every.length - rows.length,
  };
}

/** The training rows that grow the tree, and those that a pruning method keeps back. */
export function splitForValidation(
  data: Dataset,
  rows: Int32Array,
  { prune, seed }: Settings,
): { growing: Int32Array; validation: Int32Array } {
  if (prune !== 'reduced-error' && prune !== 'early-stop')
    return { growing: rows, validation: new Int32Array(0) };
  const folds = setAside(data, rows, VALIDATION_FRACTION, seed);
  return { growing: rowsOutsideFold(folds, 0), validation: rowsInFold(folds, 0) };
}
