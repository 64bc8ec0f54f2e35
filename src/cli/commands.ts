import { join } from 'node:path';
import { parseOptions } from '../base/options';
import type { ExportRequest } from '../formats/exportFormats';
import { modelPieces } from '../model/file/write';
import { countOf } from '../present/numbers';
import { evaluateFile } from '../tasks/evaluate';
import { checkOutput, dataPathFrom, loadModel, sourceAt, type Output } from '../tasks/localFiles';
import { preparePredictions } from '../tasks/predictFile';
import { train } from '../tasks/train';
import { evaluationJson, trainingJson } from './json';
import { emit, showProgress, tell, warn } from './streams';
import { evaluationText, summaryText, treeText } from './text';

/** Besides these, the flags hold whichever of the table's options were given. */
interface Flags extends Output {
  json?: boolean;
  threads?: number;
}

export async function trainCommand(data: string, flags: Flags): Promise<void> {
  const options = parseOptions(flags);
  await checkOutput(flags, [data]);
  const { model, timings } = await train(await sourceAt(data, flags), options, {
    dataPath: dataPathFrom(flags.out, data),
    threads: flags.threads,
    onProgress: ({ message, fraction }) => showProgress(message, fraction),
  });
  warn(model.warnings);
  if (flags.out !== undefined) await emit(modelPieces(model), flags.out);
  if (flags.json) await emit(trainingJson(model, timings));
  else await emit((flags.out === undefined ? treeText(model) : '') + summaryText(model));
}

export async function predictCommand(modelPath: string, data: string, flags: Flags): Promise<void> {
  const options = parseOptions(flags);
  await checkOutput(flags, [modelPath, data]);
  const model = await loadModel(modelPath);
  const onProgress = flags.out === undefined ? undefined : (done: number) => showProgress('Predicting', done);
  const predictions = await preparePredictions(await sourceAt(data, flags), model, options, onProgress);
  warn(predictions.warnings);
  await emit(flags.json ? predictions.json() : predictions.csvBytes(), flags.out);
  if (flags.out !== undefined) tell('note', `Wrote ${countOf(predictions.rows, 'row')} to ${flags.out}.`);
}

export async function evaluateCommand(modelPath: string, data: string, flags: Flags): Promise<void> {
  const options = parseOptions(flags);
  await checkOutput(flags, [modelPath, data]);
  const model = await loadModel(modelPath);
  const onProgress = (done: number): void => showProgress('Reading', done);
  const { evaluation, warnings } = await evaluateFile(await sourceAt(data), model, options, onProgress);
  warn(warnings);
  await emit(flags.json ? evaluationJson(model, evaluation, warnings) : evaluationText(model, evaluation));
}

export async function exportCommand(modelPath: string, flags: Output & ExportRequest): Promise<void> {
  await checkOutput(flags, [modelPath]);
  const { format, dialect, depth } = flags;
  const { exportTree } = await import('../tasks/export');
  const { text, note } = await exportTree(
    await loadModel(modelPath),
    { format, dialect, depth },
    join(__dirname, '..'),
  );
  if (note) tell('note', note);
  await emit(text, flags.out);
}
