import { InputError } from '../base/errors';
import type { Warning } from '../base/warning';
import { quote } from '../base/wording';
import { fetchRows } from '../formats/csv/fetchRows';
import { absentColumns, matchColumns } from '../formats/csv/matchColumns';
import { readForModel, type ModelTable } from '../formats/csv/readForModel';
import { linesSpanned } from '../formats/csv/records';
import type { CsvSource, ReadOptions } from '../formats/csv/source';
import { splitColumns, type Model } from '../model/model';
import type { Prediction } from '../model/predictor';
import type { NodePath } from '../model/tree';
import { confidenceOf } from '../present/explain';
import { cellReader } from '../table/cellReader';
import type { ColumnSchema } from '../table/columnSchema';
import { hasValues, kindOfValue } from '../table/reading';
import { warnOfDrift } from './analyses/study';
import { RowPredictor } from './rowPredictor';

const MOST_ROWS = 10_000;

type Range = readonly [first: number, last: number];

/** Ranges of the file's lines, which count from 1 and include their ends. */
interface Selection {
  lines: readonly Range[];
}

export interface PredictedRow extends Prediction {
  /** Among the file's rows of data, from 1. */
  row: number;
  line: number;
  lastLine: number;
  /** As the file has them. */
  cells: string[];
  /** By the model's column, coded as in a `Column`; NaN if missing or not needed. */
  values: number[];
  /** The class, or the exact mean. */
  prediction: string | number;
  confidence?: number;
  /** The row's own target, if it has one. */
  actual?: string | number;
  wrong: boolean;
  /** One for each arrival. */
  paths: NodePath[];
  rule: string;
  notes: string[];
}

export interface PredictedRows {
  /** The first 10,000 of those selected. */
  rows: PredictedRow[];
  total: number;
  header: string[];
  /** The model's columns, with this file's unseen categories after their levels. */
  columns: ColumnSchema[];
  warnings: Warning[];
}

/** The columns that the tree needs and the file lacks. It reads only the start of the file. */
export async function missingColumns(
  source: CsvSource,
  model: Model,
  options: ReadOptions = {},
): Promise<string[]> {
  return absentColumns(await matchColumns(source, model, options), model, splitColumns(model));
}

/** Predicts the records that a selection touches. The whole file is read, so they read as they do in it. */
export async function predictRows(
  source: CsvSource,
  model: Model,
  selection: Selection,
  options: ReadOptions = {},
): Promise<PredictedRows> {
  return predictRowsOf(await readForModel(source, model, options), model, selection);
}

/** The same, for a file that has been read already. */
export async function predictRowsOf(
  table: ModelTable,
  model: Model,
  selection: Selection,
): Promise<PredictedRows> {
  const selected = await rowsOnLines(table, selection.lines);
  const shown = selected.slice(0, MOST_ROWS);
  const cells = await fetchRows(
    table.file,
    shown.map((row) => table.lines[row]),
  );
  const predictor = new RowPredictor(model, table);
  return {
    rows: shown.map((row, index) => describeRow(row, cells[index], model, table, predictor)),
    total: selected.length,
    header: table.file.names,
    columns: predictor.columns,
    // What concerns particular lines is in the notes of the rows concerned.
    warnings: [...table.warnings.filter(({ lines }) => lines === undefined), ...warnOfDrift(model, table)],
  };
}

async function rowsOnLines(
  { lines, file, notData }: ModelTable,
  ranges: readonly Range[],
): Promise<number[]> {
  const rows = new Set<number>();
  /** Rows that start above a range, which a quoted line break may carry into it, with the range's first line. */
  const above = new Map<number, number>();
  for (const [first, last] of ranges) {
    const start = firstRowFrom(lines, first);
    for (let row = start; row < lines.length && lines[row] <= last; row++) rows.add(row);
    if (start > 0 && lines[start] !== first)
      above.set(start - 1, Math.min(first, above.get(start - 1) ?? first));
  }
  const candidates = [...above].sort(([a], [b]) => a - b);
  const cells = await fetchRows(
    file,
    candidates.map(([row]) => lines[row]),
  );
  candidates.forEach(([row, first], index) => {
    if (lines[row] + linesSpanned(cells[index]) > first) rows.add(row);
  });
  const reasons = [...rows].flatMap((row) => notData.get(lines[row]) ?? []);
  for (const row of rows) if (notData.has(lines[row])) rows.delete(row);
  if (rows.size === 0) {
    throw new InputError(
      'usage',
      `The selection holds no row of data. ${reasons.at(0) ?? `Rows start on line ${lines[0]}.`}`,
    );
  }
  return [...rows].sort((a, b) => a - b);
}

function firstRowFrom(lines: Uint32Array, line: number): number {
  let [low, high] = [0, lines.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (lines[middle] < line) low = middle + 1;
    else high = middle;
  }
  return low;
}

function describeRow(
  row: number,
  cells: string[],
  model: Model,
  table: ModelTable,
  predictor: RowPredictor,
): PredictedRow {
  const prediction = predictor.predict(row);
  const { rule, notes } = predictor.explain(row, prediction);
  const values = table.columns.map((column) => column.values.at(row) ?? NaN);
  const unreadable = table.readings.flatMap((reading, column) => {
    const cell = cells[table.positions[column] ?? -1]?.trim() ?? '';
    const isStray =
      reading &&
      hasValues(reading) &&
      Number.isNaN(values[column]) &&
      cellReader(reading)(cell) === undefined;
    return isStray
      ? [
          `${table.columns[column].schema.name} is ${quote(cell)}, which is not read as ${kindOfValue(reading)}.`,
        ]
      : [];
  });
  const actual = predictor.actual(row);
  return {
    ...prediction,
    row: row + 1,
    line: table.lines[row],
    lastLine: table.lines[row] + linesSpanned(cells) - 1,
    cells,
    values,
    prediction: predictor.answer(prediction),
    confidence: confidenceOf(prediction),
    actual: Number.isNaN(actual) ? undefined : (predictor.columns[model.target].levels?.[actual] ?? actual),
    wrong: predictor.isWrong(row, prediction.value),
    paths: prediction.arrivals.map(({ leaf }) => predictor.tree.pathOf(leaf)),
    rule,
    notes: [...unreadable, ...notes],
  };
}
