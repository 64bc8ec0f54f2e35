import { rowsUpTo } from '../base/arrays';
import { InputError } from '../base/errors';
import type { TrainOptions } from '../base/options';
import { countOf } from '../base/wording';
import type { Inspector } from '../explain/inspector';
import { evaluatedLink, type RowPage, type RowSelection } from '../explain/types';
import { fetchRows, streamRows } from '../formats/csv/fetchRows';
import type { CsvFile } from '../formats/csv/layout/open';
import type { ModelTable } from '../formats/csv/readForModel';
import { openTrainingCsv } from '../formats/csv/readTable';
import type { CsvSource } from '../formats/csv/source';
import { CsvWriter } from '../formats/csv/write';
import { errorOf } from '../model/answer';
import type { Model } from '../model/model';
import { answerLabel } from '../present/explain';
import type { Table } from '../table/table';
import type { Job } from './api/job';
import type { CsvInput } from './api/treeState';
import { evaluatedCsv, evaluationOn, stateOfFile } from './evaluate';
import { withOnlyTree } from './libraries/attached';
import { RowPredictor } from './rowPredictor';

const LONGEST_TEXT = 200_000_000;

/** A table, and the file and options that it was read with. */
export interface RowData {
  source: CsvSource;
  options: TrainOptions;
  table: Table | ModelTable;
}

/** Rows of a table. The arrays run in step. */
export interface SelectedRows {
  rows: Int32Array;
  /** Absent when every row is whole. */
  shares?: Float64Array;
  tested?: RowPage['tested'];
}

/** Each table's latest selection, kept while the user pages through it. */
const selections = new WeakMap<Table, { model: Model; key: string; rows: SelectedRows }>();

/** Some rows of an evaluated file, or else of the training file. */
export async function selectedIn(
  job: Job,
  selection: RowSelection,
): Promise<{ data: RowData; rows: SelectedRows }> {
  const { model } = job;
  const link = evaluatedLink(selection);
  const csv = link === undefined ? undefined : await unchangedCsv(job, link);
  const from = csv
    ? { source: csv.source, table: await job.table(csv), inspector: undefined }
    : await job.data();
  const { source, table } = from;
  const key = JSON.stringify(selection);
  let kept = selections.get(table);
  if (kept?.model !== model || kept.key !== key) {
    kept = { model, key, rows: await rowsSelectedBy(model, selection, table, from.inspector) };
    selections.set(table, kept);
  }
  return { data: { source, table, options: model.training?.options ?? {} }, rows: kept.rows };
}

async function unchangedCsv(job: Job, link: string): Promise<CsvInput> {
  const state = await stateOfFile(job, evaluationOn(job.model, link));
  if (state === 'same') return evaluatedCsv(job, link);
  const cause =
    state === 'missing' ? 'cannot be found' : 'has changed since it was evaluated. Evaluate it again';
  throw new InputError('data', `${link} ${cause}.`);
}

/** `inspector` is the training table's; rows of an evaluated file need none. */
export async function rowsSelectedBy(
  model: Model,
  selection: RowSelection,
  table: Table,
  inspector?: Inspector,
): Promise<SelectedRows> {
  const predictor = new RowPredictor(model, table);
  if (selection.kind === 'node') {
    if (!inspector) throw new Error("A node's rows need the training table's inspector.");
    const { rows, shares } = inspector.rowsAt(withOnlyTree(model, selection.tree), selection.path);
    if (!selection.onlyWrong && !selection.worstFirst) return { rows, shares };
    const errors = Float64Array.from(rows, (row) => errorOf(predictor.predict(row), predictor.actual(row)));
    const places = rowsUpTo(rows.length).filter((at) => !selection.onlyWrong || errors[at] > 0);
    if (selection.worstFirst) places.sort((a, b) => errors[b] - errors[a] || a - b);
    return { rows: places.map((at) => rows[at]), shares: Float64Array.from(places, (at) => shares[at]) };
  }
  if (inspector) {
    const { actual, predicted } = selection;
    const rows = await inspector.scoredRows(model, actual, predicted);
    if (model.training?.settings.testFraction !== undefined) return { rows };
    const rightHere = rows.filter((row) => predictor.predict(row).value === actual).length;
    return { rows, tested: { prediction: answerLabel(model, { value: predicted }), rightHere } };
  }
  const rows: number[] = [];
  for (let row = 0; row < table.rowCount; row++) {
    if (predictor.actual(row) !== selection.actual) continue;
    if (predictor.predict(row).value === selection.predicted) rows.push(row);
  }
  return { rows: Int32Array.from(rows) };
}

export async function rowPage(
  data: RowData,
  model: Model,
  { rows, shares, tested }: SelectedRows,
  offset: number,
  limit: number,
): Promise<RowPage> {
  const file = await fileOf(data);
  const page = [...rows.slice(offset, offset + limit)];
  const lines = page.map((row) => data.table.lines[row]);
  const rising = lines.toSorted((a, b) => a - b);
  const cells = await fetchRows(file, rising);
  const predictor = new RowPredictor(model, data.table);
  return {
    tested,
    total: rows.length,
    header: file.names,
    rows: page.map((row, index) => {
      const { value } = predictor.predict(row);
      return {
        line: lines[index],
        cells: cells[rising.indexOf(lines[index])],
        prediction: answerLabel(model, { value }),
        wrong: predictor.isWrong(row, value),
        share: shares?.[offset + index] ?? 1,
      };
    }),
  };
}

/** The rows as their file has them, under its header and in its dialect. */
export async function rowsAsCsv(data: RowData, { rows }: SelectedRows): Promise<string> {
  const file = await fileOf(data);
  const writer = new CsvWriter(file.dialect);
  const lines = Uint32Array.from(rows, (row) => data.table.lines[row]);
  // The file streams in its own order, and each record is put in its row's place.
  const places = Uint32Array.from(rows.keys()).sort((a, b) => lines[a] - lines[b]);
  const records = new Array<string>(rows.length);
  let [count, length] = [0, 0];
  for await (const cells of streamRows(file, lines.toSorted())) {
    for (const record of writer.records(cells)) {
      records[places[count++]] = record + file.dialect.newline;
      length += record.length;
    }
    if (length > LONGEST_TEXT) {
      throw new InputError(
        'usage',
        `These ${countOf(rows.length, 'row')} are too many to open in an editor. Choose a smaller node.`,
      );
    }
  }
  return writer.preamble() + writer.lines(file.header ? [file.header.cells] : []) + records.join('');
}

function fileOf({ source, options, table }: RowData): CsvFile | Promise<CsvFile> {
  return 'file' in table ? table.file : openTrainingCsv(source, options);
}
