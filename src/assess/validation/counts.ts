import { InputError } from '../../base/errors';
import type { TrainOptions } from '../../base/options';
import { quote } from '../../base/wording';
import type { Settings } from '../../model/training';
import { sharedFloat64, type TrainingTable } from '../../table/table';
import { firstEqualRows } from '../equalRows';
import { tellRowsApart } from './copies';

/** Counts that would make a larger table than this are repeated in blocks, about `BLOCKS` in all. */
const MOST_REPEATED = { rows: 500_000, cells: 10_000_000 };
const BLOCKS = 100_000;

/** Whole numbers are counts, unless they only follow the class, or are vast and on individuals, as in a survey. */
export function weightReading(
  table: TrainingTable,
  weights: Float64Array,
  { weight = '', weightAs }: TrainOptions,
): NonNullable<Settings['weightAs']> {
  const fraction = weights.findIndex((amount) => !Number.isInteger(amount));
  if (weightAs === 'counts' && fraction >= 0) {
    const found = `${quote(weight)} is ${weights[fraction]} on line ${table.lines[fraction]}`;
    throw new InputError('data', `A count must be a whole number, but ${found}.`);
  }
  if (weightAs) return weightAs;
  if (fraction >= 0 || followsClass(table, weights)) return 'importance';
  if (blockSize(table, weights) === 1) return 'counts';
  const features = table.columns.filter(({ schema }) => schema.used);
  const firsts = firstEqualRows(
    features.map(({ values }) => values),
    table.rowCount,
  );
  return tellRowsApart(
    features,
    firsts.filter((first, row) => first === row),
  )
    ? 'importance'
    : 'counts';
}

function followsClass({ columns, target }: TrainingTable, weights: Float64Array): boolean {
  const { schema, values } = columns[target];
  const weightOf: number[] = [];
  const isFixed = (weight: number, row: number): boolean => (weightOf[values[row]] ??= weight) === weight;
  return (
    schema.levels !== undefined && weights.every(isFixed) && weights.some((weight) => weight !== weights[0])
  );
}

export interface Repeated {
  table: TrainingTable;
  /** By row, the row of the file's table that it repeats. */
  origins: Int32Array;
  /** By row, how many it stands for. Absent when that is always one. */
  blocks: Float64Array | undefined;
}

/** The table with each row as many times as it was counted. */
export function repeatRows(table: TrainingTable, counts: Float64Array): Repeated {
  const size = blockSize(table, counts);
  const times = counts.map((count) => Math.ceil(count / size));
  const origins = new Int32Array(times.reduce((total, each) => total + each, 0));
  for (let row = 0, at = 0; row < times.length; at += times[row++]) origins.fill(row, at, at + times[row]);
  const repeated = (valueOf: (origin: number) => number): Float64Array => {
    const values = sharedFloat64(origins.length);
    for (let row = 0; row < origins.length; row++) values[row] = valueOf(origins[row]);
    return values;
  };
  return {
    table: {
      ...table,
      rowCount: origins.length,
      lines: Uint32Array.from(origins, (origin) => table.lines[origin]),
      columns: table.columns.map((column) => ({
        ...column,
        values: column.values.length > 0 ? repeated((origin) => column.values[origin]) : column.values,
      })),
    },
    origins,
    blocks: size > 1 ? repeated((origin) => counts[origin] / times[origin]) : undefined,
  };
}

function blockSize({ columns, rowCount }: TrainingTable, counts: Float64Array): number {
  const total = counts.reduce((sum, count) => sum + count, 0);
  const most = Math.min(MOST_REPEATED.rows, MOST_REPEATED.cells / columns.length);
  return total <= Math.max(most, 2 * rowCount) ? 1 : Math.ceil(total / Math.min(most, BLOCKS));
}
