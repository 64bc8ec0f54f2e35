import { InputError } from '../base/errors';
import { parseOptions } from '../base/options';
import type { ExportRequest } from '../formats/exportFormats';
import { modelPieces } from '../model/file/write';
import { trainingOf } from '../model/model';
import { countOf } from '../present/numbers';
import type { Api } from '../tasks/api/api';
import type { Caller } from '../tasks/api/caller';
import { localApi } from '../tasks/api/local';
import { TreeState } from '../tasks/api/treeState';
import { checkOutput, dataPathFrom, linksFrom, loadModel, sourceAt, type Output } from '../tasks/localFiles';
import { evaluationJson, trainingJson } from './json';
import { emit, showProgress, tell, warn } from './streams';
import { evaluationText, summaryText, treeText } from './text';

/** Besides these, the flags hold whichever of the table's options were given. */
interface Flags extends Output {
  json?: boolean;
  threads?: number;
}

/** The API, for one command. Progress is shown unless it would mix with the output. */
export async function apiFor(
  modelPath?: string,
  showsProgress = true,
): Promise<{ api: Api; state: TreeState }> {
  const state = new TreeState();
  if (modelPath !== undefined) state.setModel(await loadModel(modelPath));
  const caller: Caller = {
    links: modelPath === undefined ? undefined : linksFrom(modelPath),
    onProgress: ({ message, fraction = 0 }) => showsProgress && showProgress(message, fraction),
  };
  return { api: localApi(caller, state), state };
}

export async function trainCommand(data: string, flags: Flags): Promise<void> {
  const options = parseOptions(flags);
  await checkOutput(flags, [data]);
  const { api, state } = await apiFor();
  const place = { link: dataPathFrom(flags.out, data), threads: flags.threads };
  const { timings } = await api.train(await sourceAt(data, flags), options, place);
  const model = { ...state.current.model, training: trainingOf(state.current.model) };
  warn(model.warnings);
  if (flags.out !== undefined) await emit(modelPieces(model), flags.out);
  if (flags.json) await emit(trainingJson(model, timings));
  else await emit((flags.out === undefined ? treeText(model) : '') + summaryText(model));
}

export async function predictCommand(modelPath: string, data: string, flags: Flags): Promise<void> {
  const options = parseOptions(flags);
  await checkOutput(flags, [modelPath, data]);
  const { api } = await apiFor(modelPath, flags.out !== undefined);
  const predictions = await api.predictions({ source: await sourceAt(data, flags), ...options });
  await emit(flags.json ? predictions.json() : predictions.csvBytes(), flags.out);
  warn(predictions.warnings);
  if (flags.out !== undefined) tell('note', `Wrote ${countOf(predictions.rows, 'row')} to ${flags.out}.`);
}

export async function evaluateCommand(
  modelPath: string,
  data: string,
  flags: Flags & { save?: boolean },
): Promise<void> {
  if (flags.save && !modelPath.endsWith('.dtree.json'))
    throw new InputError('usage', '--save needs a .dtree.json file to save into.');
  const options = parseOptions(flags);
  await checkOutput(flags, [modelPath, data]);
  const { api, state } = await apiFor(modelPath);
  const { model } = state.current;
  const { evaluation, warnings } = await api.evaluate(
    { source: await sourceAt(data, flags), ...options },
    dataPathFrom(modelPath, data),
  );
  warn(warnings);
  if (flags.save) await emit(await api.keepEvaluation(evaluation), modelPath);
  await emit(flags.json ? evaluationJson(model, evaluation, warnings) : evaluationText(model, evaluation));
}

export async function exportCommand(modelPath: string, flags: Output & ExportRequest): Promise<void> {
  await checkOutput(flags, [modelPath]);
  const { format, dialect, depth } = flags;
  const { api } = await apiFor(modelPath);
  const { text, note } = await api.export({ format, dialect, depth });
  if (note) tell('note', note);
  await emit(text, flags.out);
}
