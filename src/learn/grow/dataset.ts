import { sum } from '../../base/arrays';
import { InputError } from '../../base/errors';
import type { TrainOptions } from '../../base/options';
import { sharedFloat64, type Table, type TrainingTable } from '../../table/table';
import { featuresOf, type Feature } from './features';
import { monotoneOf, type Monotone } from './monotone';

export type Labels = Uint8Array | Uint16Array;

/** A table as the builder needs it: only numbers over shared memory, so it is cheap to send to a thread. */
export interface Dataset {
  rowCount: number;
  features: Feature[];
  /** Every column's values, by column index. */
  values: Float64Array[];
  targets: Float64Array;
  /** 0 for regression. */
  classCount: number;
  /** The targets again, compact enough to stay in cache. Empty for regression. */
  labels: Labels;
  weights: Float64Array | undefined;
  monotone?: Monotone;
}

/** Beyond this, sums of squares overflow. */
const LARGEST_AMOUNT = 1e100;

export function datasetOf(table: TrainingTable, options: TrainOptions): Dataset {
  const target = table.columns[table.target];
  const classCount = target.schema.levels?.length ?? 0;
  if (classCount === 0) checkTargets(table, table.target);

  const monotone = monotoneOf(table, options);
  return {
    rowCount: table.rowCount,
    features: featuresOf(table, classCount, monotone !== undefined),
    values: table.columns.map(({ values }) => values),
    targets: target.values,
    classCount,
    labels: labelsOf(target.values, classCount),
    weights: weightsOf(table, options),
    monotone,
  };
}

export function weightsOf(table: Table, { weight }: TrainOptions): Float64Array | undefined {
  const column = table.columns.findIndex(({ schema }) => schema.name === weight);
  if (column < 0) return undefined;
  refuse(
    table,
    column,
    'A weight must be a number from 0 to 1e100',
    (value) => !(value >= 0 && value <= LARGEST_AMOUNT),
  );
  return table.columns[column].values;
}

export function labelsOf(targets: Float64Array, classCount: number): Labels {
  const count = classCount > 0 ? targets.length : 0;
  const labels =
    classCount <= 256
      ? new Uint8Array(new SharedArrayBuffer(count))
      : new Uint16Array(new SharedArrayBuffer(2 * count));
  if (classCount > 0) labels.set(targets);
  return labels;
}

export function checkTargets(table: Table, target: number): void {
  refuse(
    table,
    target,
    'A target must be a number within ±1e100',
    (value) => Math.abs(value) > LARGEST_AMOUNT,
  );
}

function refuse(table: Table, column: number, rule: string, isBad: (value: number) => boolean): void {
  const { schema, values } = table.columns[column];
  for (let row = 0; row < values.length; row++) {
    if (!isBad(values[row])) continue;
    const found = Number.isNaN(values[row]) ? 'has no number' : `is ${values[row]}`;
    throw new InputError('data', `${rule}, but "${schema.name}" ${found} on line ${table.lines[row]}.`);
  }
}

/** Scales the weights so that, among these rows, each class weighs the same and the total stays. */
export function balanceClasses(data: Dataset, rows: Int32Array): Dataset {
  const totals = new Array<number>(data.classCount).fill(0);
  for (const row of rows) totals[data.labels[row]] += data.weights?.[row] ?? 1;
  const each = sum(totals) / totals.filter((total) => total > 0).length;
  const weights = sharedFloat64(data.rowCount);
  for (const row of rows) weights[row] = ((data.weights?.[row] ?? 1) * each) / totals[data.labels[row]];
  return { ...data, weights };
}
