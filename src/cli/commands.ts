import { InputError } from '../base/errors';
import { parseOptions } from '../base/options';
import type { ExportRequest } from '../formats/exportFormats';
import { bind, type Binding } from '../formats/libraries/bind';
import { glimpse } from '../formats/libraries/glimpse';
import { modelPieces } from '../model/file/write';
import { trainingOf } from '../model/model';
import { countOf } from '../present/numbers';
import type { Api } from '../tasks/api/api';
import type { Caller } from '../tasks/api/caller';
import { localApi } from '../tasks/api/local';
import { TreeState, type CsvInput } from '../tasks/api/treeState';
import type { ExtraName } from '../tasks/extraColumns';
import { checkOutput, dataPathFrom, linksFrom, loadModel, sourceAt, type Output } from '../tasks/localFiles';
import { evaluationJson, trainingJson } from './json';
import { emit, showProgress, tell, warn } from './streams';
import { evaluationText, summaryText, treeText } from './text';

/** Besides these, the flags hold whichever of the table's options were given. */
interface Flags extends Output, Binding {
  json?: boolean;
  with?: ExtraName[];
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

/** The same for a command that reads a CSV with the model, which is put in that file's terms if it is another library's. */
export async function apiForData(
  modelPath: string,
  data: string,
  flags: Output & Binding,
  { needsTarget = false, showsProgress = true } = {},
): Promise<{ api: Api; state: TreeState; csv: CsvInput }> {
  const options = parseOptions({ ...flags, target: undefined });
  const { api, state } = await apiFor(modelPath, showsProgress);
  const source = await sourceAt(data, flags);
  const { model } = state.current;
  if (model.origin) {
    state.setModel(bind(model, await glimpse(source, model, options), flags, needsTarget));
    warn(state.current.model.warnings);
  } else if (flags.target !== undefined || flags.columns) {
    throw new InputError(
      'usage',
      "--target and --columns are for another library's model. This tree names its columns.",
    );
  }
  return { api, state, csv: { ...options, source } };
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
  await checkOutput(flags, [modelPath, data]);
  const { api, csv } = await apiForData(modelPath, data, flags, { showsProgress: flags.out !== undefined });
  const predictions = await api.predictions(csv);
  await emit(flags.json ? predictions.json(flags.with) : predictions.csvBytes(flags.with), flags.out);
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
  await checkOutput(flags, [modelPath, data]);
  const { api, state, csv } = await apiForData(modelPath, data, flags, { needsTarget: true });
  const { model } = state.current;
  const { evaluation, warnings } = await api.evaluate(csv, dataPathFrom(modelPath, data));
  warn(warnings);
  if (flags.save) await emit(await api.keepEvaluation(evaluation), modelPath);
  await emit(flags.json ? evaluationJson(model, evaluation, warnings) : evaluationText(model, evaluation));
}

export async function exportCommand(modelPath: string, flags: Output & ExportRequest): Promise<void> {
  await checkOutput(flags, [modelPath]);
  const { format, dialect, tree, depth, title } = flags;
  const { api } = await apiFor(modelPath);
  const { text, note } = await api.export({ format, dialect, tree, depth, title, with: flags.with });
  if (note) tell('note', note);
  await emit(text, flags.out);
}
