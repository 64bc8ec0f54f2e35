import { findLearnedRows, type LearnedFrom } from '../assess/learnedRows';
import { evaluate } from '../assess/score/evaluate';
import { inFile, planRows } from '../assess/validation/rowPlan';
import { keepRows, rowsUpTo } from '../base/arrays';
import { InputError } from '../base/errors';
import { parseOptions } from '../base/options';
import type { Warning } from '../base/warning';
import { hashOfText, matchTrainingFile } from '../formats/csv/fingerprint';
import { readForModel, type ModelTable } from '../formats/csv/readForModel';
import { readTrainingTable } from '../formats/csv/readTable';
import type { CsvSource, ReadOptions } from '../formats/csv/source';
import type { Evaluation, FileState, Results } from '../model/evaluation';
import { fingerprintOf } from '../model/fingerprint';
import { splitColumns, trainingOf, type Model } from '../model/model';
import { learnedWords } from '../present/scores';
import { tooManyClasses } from '../table/roles/targetRows';
import { LIMITS, type OnProgress } from '../table/textTable';
import type { Job } from './api/job';
import type { CsvInput } from './api/treeState';

type FindLearned = (table: ModelTable) => Promise<Uint8Array | undefined>;

/** Scores a tree on a file that has the target column. */
export async function evaluateFile(
  source: CsvSource,
  model: Model,
  options: ReadOptions = {},
  onProgress?: OnProgress,
  findLearned: FindLearned = (table) => Promise.resolve(findLearnedRows(model, table, undefined)),
): Promise<{ evaluation: Results; table: ModelTable; warnings: Warning[] }> {
  const table = await readWhole(source, model, options, onProgress);
  const { name, levels = [] } = table.columns[model.target].schema;
  if (levels.length > LIMITS.classes) throw tooManyClasses(name);
  const evaluation = evaluate(model, table, source.name, await findLearned(table));
  // The other columns were read only to recognise rows.
  const needed = new Set([...splitColumns(model), model.target].map((column) => model.columns[column].name));
  const warnings = table.warnings.filter(({ column }) => column === undefined || needed.has(column));
  const message = evaluation.learned && learnedWords(evaluation, source.name);
  return {
    evaluation,
    table,
    warnings: [...(message ? [{ code: 'learned-rows', message }] : []), ...warnings],
  };
}

/** The same, with the rows that the tree learned from found in its training file. `link` is how the model is to name the file. */
export async function evaluateLinked(
  job: Job,
  csv: CsvInput,
  link: string,
): Promise<{ evaluation: Evaluation; warnings: Warning[] }> {
  const { source, ...options } = csv;
  const { model } = job;
  const hash = await hashOfText(source, options.encoding);
  const findLearned: FindLearned = async (table) => {
    if (hash === model.training?.data.hash) return ownRows(job, source, table);
    const learned = findLearnedRows(model, table, await learnedFrom(job));
    // The training file itself, changed beyond recognition, is not to be taken for new rows.
    return (
      learned ?? (link === model.training?.data.path ? new Uint8Array(table.rowCount).fill(1) : undefined)
    );
  };
  const { evaluation, warnings } = await evaluateFile(
    source,
    model,
    options,
    job.reporting('Reading'),
    findLearned,
  );
  const saved = {
    data: { path: link, hash },
    options: parseOptions(options),
    tree: fingerprintOf(model.trees[0]),
  };
  return { evaluation: { ...saved, ...evaluation }, warnings };
}

/** The model with this as its latest evaluation, in place of any other on the same file. */
export function withEvaluation(model: Model, evaluation: Evaluation): Model {
  const others = model.evaluations?.filter(({ data }) => data.path !== evaluation.data.path) ?? [];
  return { ...model, evaluations: [evaluation, ...others] };
}

export function withoutEvaluation(model: Model, link: string): Model {
  const evaluations = model.evaluations?.filter(({ data }) => data.path !== link);
  return { ...model, evaluations: evaluations?.length ? evaluations : undefined };
}

export function evaluationOn({ evaluations }: Model, link: string): Evaluation {
  const evaluation = evaluations?.find(({ data }) => data.path === link);
  if (!evaluation) throw new InputError('usage', `The tree no longer has an evaluation on ${link}.`);
  return evaluation;
}

/** An evaluation's file as it is now, to be read as it was then. */
export async function evaluatedCsv(job: Job, link: string): Promise<CsvInput> {
  return { ...evaluationOn(job.model, link).options, source: await job.linked(link) };
}

export async function stateOfFile(
  job: Job,
  { data, options }: Pick<Evaluation, 'data' | 'options'>,
): Promise<FileState> {
  try {
    return (await matchTrainingFile(await job.linked(data.path), { data, options })) ? 'same' : 'changed';
  } catch (error) {
    if (error instanceof InputError) return 'missing';
    throw error;
  }
}

/** The job's model, with each evaluation saying whether its file has changed. */
export async function withFileStates(job: Job): Promise<Model> {
  const { model } = job;
  const check = async (evaluation: Evaluation): Promise<Evaluation> =>
    (await stateOfFile(job, evaluation)) === 'changed' ? { ...evaluation, fileHasChanged: true } : evaluation;
  return { ...model, evaluations: model.evaluations && (await Promise.all(model.evaluations.map(check))) };
}

/** The lines of a labelled file that hold rows which the model learned from. Undefined if that cannot be known. */
export async function learnedLines(
  job: Job,
  { source, ...options }: CsvInput,
): Promise<Set<number> | undefined> {
  if (!job.model.training) return undefined;
  const table = await readWhole(source, job.model, options, job.reporting('Reading'));
  const learned = findLearnedRows(job.model, table, await learnedFrom(job));
  return learned && new Set(table.lines.filter((_, row) => learned[row] === 1));
}

/** Every column tells whether a row was learned, and one may say which rows are a group. */
function readWhole(
  source: CsvSource,
  model: Model,
  options: ReadOptions,
  onProgress?: OnProgress,
): Promise<ModelTable> {
  const also = model.training ? [...model.columns.keys()] : [];
  return readForModel(source, model, options, { needsTarget: true, also, onProgress });
}

async function learnedFrom(job: Job): Promise<LearnedFrom | undefined> {
  const { model } = job;
  if (!model.training || (await stateOfFile(job, model.training)) !== 'same') return undefined;
  const source = await job.linked(model.training.data.path);
  const table = await readWhole(
    source,
    model,
    model.training.options,
    job.reporting('Reading the training file'),
  );
  const isLearned = await ownRows(job, source, table);
  return { table, rows: keepRows(rowsUpTo(table.rowCount), (row) => isLearned[row] === 1) };
}

/** By row of the training file, 1 unless it was held out or had no weight. */
async function ownRows({ model }: Job, source: CsvSource, { lines }: ModelTable): Promise<Uint8Array> {
  const { options, settings } = trainingOf(model);
  if (settings.testFraction === undefined && options.weight === undefined)
    return new Uint8Array(lines.length).fill(1);
  const table = await readTrainingTable(source, options, undefined, model.columns);
  const plan = planRows(table, options, settings);
  const learned = new Set(Array.from(inFile(plan, plan.training).rows, (row) => table.lines[row]));
  return Uint8Array.from(lines, (line) => Number(learned.has(line)));
}
