import type { Warning } from '../base/warning';
import { quote } from '../base/wording';
import { DataRows } from '../formats/csv/dataRows';
import { fileChanged } from '../formats/csv/fetchRows';
import { readForModel, type ModelTable } from '../formats/csv/readForModel';
import type { CsvSource, ReadOptions } from '../formats/csv/source';
import { CsvWriter, encodeLike } from '../formats/csv/write';
import { classesOf, type Model } from '../model/model';
import { mainLeaf, type Prediction } from '../model/predictor';
import { segmentName } from '../model/segmentNames';
import { confidenceOf } from '../present/explain';
import { uniqueNames } from '../table/names';
import type { OnProgress } from '../table/textTable';
import { warnOfDrift } from './analyses/study';
import { EXTRAS, type Extra, type ExtraName } from './extraColumns';
import { RowPredictor } from './rowPredictor';
import { refuseToReplace, writeWhole } from './writeWhole';

const ROWS_PER_PIECE = 1000;

/** A file's predictions, ready to stream. The file has been read and checked, so faults come before any output. */
export interface Predictions {
  rows: number;
  /** Writing the CSV can add one. */
  warnings: Warning[];
  /** The input with a prediction column, and a confidence column for classes, as text. */
  csvText(extras?: readonly ExtraName[]): AsyncIterable<string>;
  /** The same as the bytes of a file like the input. */
  csvBytes(extras?: readonly ExtraName[]): AsyncIterable<Uint8Array>;
  /** A JSON array with each row's prediction, probabilities, rule and notes. */
  json(extras?: readonly ExtraName[]): Iterable<string>;
}

export async function preparePredictions(
  source: CsvSource,
  model: Model,
  options: ReadOptions = {},
  onProgress?: OnProgress,
): Promise<Predictions> {
  const table = await readForModel(source, model, options, { onProgress: (done) => onProgress?.(done / 2) });
  table.warnings.push(...warnOfDrift(model, table));
  const csvText: Predictions['csvText'] = (extras = []) =>
    asCsv(model, table, extras, (done) => onProgress?.((1 + done) / 2));
  return {
    rows: table.rowCount,
    warnings: table.warnings,
    csvText,
    csvBytes: (extras) => encodeLike(table.file.dialect, csvText(extras)),
    json: (extras = []) => asJson(model, table, extras),
  };
}

/** Writes the input with its predictions to another file. */
export async function predictFile(
  source: CsvSource,
  model: Model,
  outPath: string,
  options: ReadOptions = {},
  onProgress?: OnProgress,
  extras?: readonly ExtraName[],
): Promise<Pick<Predictions, 'rows' | 'warnings'>> {
  if ('path' in source) await refuseToReplace(source.path, outPath);
  const predictions = await preparePredictions(source, model, options, onProgress);
  await writeWhole(outPath, predictions.csvBytes(extras));
  return { rows: predictions.rows, warnings: predictions.warnings };
}

async function* asCsv(
  model: Model,
  table: ModelTable,
  wanted: readonly ExtraName[],
  onProgress: OnProgress,
): AsyncGenerator<string> {
  const { file, decimalComma, notData } = table;
  const writer = new CsvWriter(file.dialect);
  const [{ delimiter }, { newline }] = [writer, file.dialect];
  const note = notData.size > 0 ? ['note'] : [];
  const predictor = new RowPredictor(model, table);
  const endings = new WeakMap<Prediction, string>();
  const extras = wanted.map((name): Extra => EXTRAS[name](model, table, predictor));
  const endingOf = (prediction: Prediction, row: number): string => {
    const cells = [
      predictor.answer(prediction),
      confidenceOf(prediction),
      ...extras.flatMap((extra) => extra.cells(row, prediction)),
    ]
      .filter((cell) => cell !== undefined)
      .map((cell) =>
        typeof cell === 'number' && decimalComma ? String(cell).replace('.', ',') : String(cell),
      );
    const ending = delimiter + writer.records([[...cells, ...note.map(() => '')]])[0] + newline;
    // Only the rows of one tree's leaf share a prediction.
    if (extras.every(({ byPrediction }) => byPrediction) && !model.combine) endings.set(prediction, ending);
    return ending;
  };

  const answers = [
    'prediction',
    ...(model.task === 'classification' ? ['confidence'] : []),
    ...extras.flatMap(({ names }) => names),
  ];
  const added = [...answers, ...note];
  const header = file.header && [
    ...file.header.cells,
    ...uniqueNames([...file.names, ...added]).slice(-added.length),
  ];
  yield writer.preamble() + writer.lines(header ? [header] : []);
  let row = 0;
  let reported = 0;
  for await (const { rows, lines, arePlain, fraction } of new DataRows(file, {
    keepsEveryRow: true,
  }).asWritten()) {
    if (lines[0] !== table.lines[row] || row + rows.length > table.rowCount) throw fileChanged(file);
    let text = '';
    for (const record of writer.records(rows, arePlain)) {
      const reason = notData.size > 0 ? notData.get(table.lines[row]) : undefined;
      const prediction = predictor.predict(row++);
      if (reason) text += record + delimiter + writer.lines([[...answers.map(() => ''), reason]]);
      else text += record + (endings.get(prediction) ?? endingOf(prediction, row - 1));
    }
    yield text;
    if (fraction >= reported + 0.01) onProgress((reported = fraction));
  }
  if (row < table.rowCount) throw fileChanged(file);
  if (writer.guarded === undefined) return;
  const message =
    `Cells such as ${quote(writer.guarded)} were written with an apostrophe before them, so that a spreadsheet ` +
    'does not run them as formulas. It is taken off when the file is read here.';
  table.warnings.push({ code: 'guarded-cells', message });
}

function* asJson(model: Model, table: ModelTable, wanted: readonly ExtraName[]): Generator<string> {
  const predictor = new RowPredictor(model, table);
  const extras = wanted.map((name): Extra => EXTRAS[name](model, table, predictor));
  const classes = classesOf(model);
  let text = '[';
  for (let row = 0; row < table.rowCount; row++) {
    const result = predictor.predict(row);
    const probabilities = Object.fromEntries(
      classes.map((label, index) => [label, result.probabilities[index]]),
    );
    const reason = table.notData.get(table.lines[row]);
    const entry = reason
      ? { prediction: null, probabilities: {}, rule: '', notes: [reason] }
      : { prediction: predictor.answer(result), probabilities, ...predictor.explain(row, result) };
    if (!model.combine)
      Object.assign(entry, {
        segment: reason ? null : segmentName(predictor.tree, mainLeaf(result.arrivals)),
      });
    if (!reason) for (const extra of extras) Object.assign(entry, extra.fields?.(row, result));
    text += `${row > 0 ? ',' : ''}\n  ${JSON.stringify(entry)}`;
    if (row % ROWS_PER_PIECE === 0) {
      yield text;
      text = '';
    }
  }
  yield `${text}\n]\n`;
}
