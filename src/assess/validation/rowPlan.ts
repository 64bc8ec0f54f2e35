import { countWhile, keepRows, rowsUpTo } from '../../base/arrays';
import { InputError } from '../../base/errors';
import type { TrainOptions } from '../../base/options';
import { quote, quoteSome } from '../../base/wording';
import { requestedScore, settingsOf, validatesSize } from '../../learn/fit/settings';
import type { Splitter } from '../../learn/fit/splitter';
import { balanceClasses, datasetOf, weightsOf, type Dataset } from '../../learn/grow/dataset';
import type { Decision } from '../../model/decision';
import type { Settings } from '../../model/training';
import type { Column, TrainingTable } from '../../table/table';
import { equalRowsIn } from './copies';
import { repeatRows, weightReading, type Repeated } from './counts';
import { classWeightsIn, decisionFor, withCosts, withMonotoneClass } from './decision';
import { groupRows, repeatedIdentifiers } from './identifiers';
import { groupSplitter, shuffledSplitter, timeSplitter, type Groups } from './splitters';
import { timeColumn } from './timeColumn';

const REASONS = {
  group: 'It groups the rows: the tree is tested on groups that it has not seen.',
  counts: 'It counts the rows: each is taken that many times.',
  importance:
    'It weights the rows by importance: the tree heeds the weights, and the score counts each row once.',
};

/** The table as training sees it: counted rows are repeated, and no identifier of groups is split on. */
interface Cases extends Partial<Repeated> {
  table: TrainingTable;
  options: TrainOptions;
  /** Before classes are balanced. */
  given: Dataset;
  /** Rows of the file that have a weight of 0. */
  weightless: number;
}

/** Which rows do what. It follows from the table and the settings, so a saved tree can find its rows again. */
export interface RowPlan extends Cases {
  settings: Settings;
  /** Costs are in its weights. */
  data: Dataset;
  decision: Decision | undefined;
  /** Every row that has weight, less a holdout. */
  training: Int32Array;
  test: Int32Array | undefined;
  splitter: Splitter;
  groups: Groups | undefined;
  times: Float64Array | undefined;
}

/** The plan of a tree that has been trained. */
export function planRows(table: TrainingTable, options: TrainOptions, settings: Settings): RowPlan {
  return planWith(casesOf(table, options, settings), settings);
}

/** The plan that the options ask for, with what they leave open detected. A time column has yet to prove that it matters. */
export function detectPlan(table: TrainingTable, options: TrainOptions): RowPlan {
  const { group, time, shuffle } = options;
  const detects = group === undefined && time === undefined && !shuffle;
  const weights = weightsOf(table, options);
  const identifiers = detects ? repeatedIdentifiers(table, weights) : [];
  if (group !== undefined) identifiers.push(dividing(table, group, 'group'));
  const roles = {
    groups: identifiers.length > 0 ? identifiers.map(({ schema }) => schema.name) : undefined,
    weightAs: weights && weightReading(table, weights, options),
  };
  const cases = casesOf(table, options, roles);
  const task = cases.given.classCount > 0 ? 'classification' : 'regression';
  const settings = settingsOf(options, task, cases.table.rowCount, cases.given.classCount);
  const validates = requestedScore(options) !== 'none' || validatesSize(settings);
  const dates =
    time !== undefined ? orderColumn(table, time) : detects && validates ? timeColumn(table) : undefined;
  const copies = (validates && !shuffle && equalRowsIn(cases.table)?.areCopies) || undefined;
  return planWith(cases, { ...settings, ...roles, copies, time: dates?.schema.name });
}

/** The same cases under these settings. */
export function planWith(cases: Cases, settings: Settings): RowPlan {
  const { table, given, options } = cases;
  const every = rowsUpTo(table.rowCount);
  const { weights } = given;
  const rows = weights ? keepRows(every, (row) => weights[row] > 0) : every;
  const { testFraction, seed, time } = settings;
  if (testFraction !== undefined && rows.length < 2) {
    throw new InputError('data', 'A holdout needs two rows or more: one to learn from and one to test.');
  }

  const identifiers = (settings.groups ?? []).map((name) => columnNamed(table, name));
  const copies = settings.copies && equalRowsIn(table)?.firsts;
  const groups = identifiers.length > 0 ? groupRows(identifiers, table.rowCount, copies) : copies;
  const times = time === undefined ? undefined : columnNamed(table, time).values;
  const unordered = groups ? groupSplitter(given, groups) : shuffledSplitter(given);
  const splitter = times ? timeSplitter(times, groups, unordered) : unordered;
  const { train: training = rows, test } =
    testFraction === undefined ? {} : splitter.setAside(rows, testFraction, seed);
  const steered = settings.weightAs === 'importance';
  const rule = decisionFor(table.columns[table.target].schema, given, options, steered);
  const balanced = options.classWeight ? balanceClasses(given, training) : given;
  const weighted = rule?.costs ? withCosts(given, rule.costs) : balanced;
  const decision =
    cases.blocks && rule?.ratesByRows
      ? { ...rule, classWeights: classWeightsIn(weighted, cases.blocks, training) }
      : rule;
  const data = withMonotoneClass(weighted, decision);
  return { ...cases, settings, data, decision, training, test, splitter, groups, times };
}

/** Some of a plan's rows, in order, as rows of the file: a counted row comes once, with the part of it that is here. */
export function inFile(
  { origins }: RowPlan,
  rows: Int32Array,
  shares?: Float64Array,
): { rows: Int32Array; shares: Float64Array } {
  if (!origins) return { rows, shares: shares ?? new Float64Array(rows.length).fill(1) };
  const parts = new Map<number, number>();
  rows.forEach((row, at) => parts.set(origins[row], (parts.get(origins[row]) ?? 0) + (shares?.[at] ?? 1)));
  const timesOf = (origin: number): number =>
    countWhile(origins.length, (row) => origins[row] <= origin) -
    countWhile(origins.length, (row) => origins[row] < origin);
  return {
    rows: Int32Array.from(parts.keys()),
    shares: Float64Array.from(parts, ([origin, part]) => part / timesOf(origin)),
  };
}

function casesOf(
  read: TrainingTable,
  options: TrainOptions,
  { groups = [], weightAs }: Pick<Settings, 'groups' | 'weightAs'>,
): Cases {
  const weights = weightsOf(read, options);
  const weightless = weights?.filter((weight) => weight === 0).length ?? 0;
  if (weightless === read.rowCount)
    throw new InputError('data', `Every row has a weight of 0 in "${options.weight}".`);

  const wanted = (options.include ?? []).map((name) => columnNamed(read, name));
  const reasonFor = (column: Column): string | undefined => {
    if (column.values === weights) return weightAs && REASONS[weightAs];
    return groups.includes(column.schema.name) && !wanted.includes(column) ? REASONS.group : undefined;
  };
  const columns = read.columns.map((column) => {
    const reason = reasonFor(column);
    return reason ? { ...column, schema: { ...column.schema, used: false, reason } } : column;
  });
  if (!columns.some(({ schema }) => schema.used))
    throw new InputError('usage', `With ${quoteSome(groups)} as the group, there is no column to split on.`);

  const table = { ...read, columns };
  if (!weights || weightAs !== 'counts')
    return { table, options, weightless, given: datasetOf(table, options) };
  const repeated = repeatRows(table, weights);
  const given = { ...datasetOf(repeated.table, options), weights: repeated.blocks };
  return { ...repeated, options, weightless, given };
}

function columnNamed({ columns }: TrainingTable, name: string): Column {
  const column = columns.find(({ schema }) => schema.name === name);
  if (!column) throw new InputError('usage', `The table has no column ${quote(name)}.`);
  return column;
}

/** A column that can divide the rows, for this role. */
function dividing(table: TrainingTable, name: string, role: string): Column {
  const column = columnNamed(table, name);
  if (column === table.columns[table.target])
    throw new InputError('usage', `${quote(name)} cannot be both the target and the ${role}.`);
  const first = column.values.find((value) => !Number.isNaN(value));
  if (column.values.some((value) => value !== first && !Number.isNaN(value))) return column;
  throw new InputError(
    'data',
    `${quote(name)} cannot be the ${role}: it needs two different values or more.`,
  );
}

function orderColumn(table: TrainingTable, name: string): Column {
  const column = dividing(table, name, 'time');
  if (column.schema.type === 'date' || column.schema.type === 'number') return column;
  throw new InputError(
    'data',
    `${quote(name)} cannot be the time: it is read as labels, and not as dates or numbers.`,
  );
}
