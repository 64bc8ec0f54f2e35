import { compareOnFile } from '../../assess/inUse/changedRows';
import { strangerTest } from '../../assess/inUse/columnDrift';
import { diffModels } from '../../assess/inUse/diff';
import { findDrift } from '../../assess/inUse/drift';
import { permute, permuteInFolds } from '../../assess/inUse/permutation';
import { referenceOf } from '../../assess/inUse/reference';
import { testStability } from '../../assess/inUse/stability';
import { planRows, type RowPlan } from '../../assess/validation/rowPlan';
import { keepRows } from '../../base/arrays';
import { InputError } from '../../base/errors';
import { countOf, quote } from '../../base/wording';
import { bind, type Binding } from '../../formats/libraries/bind';
import { glimpse } from '../../formats/libraries/glimpse';
import { LEAST_ROWS_TO_VALIDATE } from '../../learn/fit/settings';
import { trainingOf, type Model } from '../../model/model';
import type { RowPick } from '../../present/analyses/analysis';
import { wordDiff } from '../../present/analyses/wordedDiff';
import { formatNumber } from '../../present/numbers';
import type { Job } from '../api/job';
import { isTrainingFile, Revision, type CsvInput } from '../api/treeState';
import { learnedLines } from '../evaluate';
import { withAttachedCounts } from '../libraries/attached';
import { readNewFile, rowsAtNode, type NewFile, type Study } from './study';

/** Another model: itself, or its document's text. */
export interface OtherModel {
  name: string;
  model: Model | string;
  binding?: Binding;
}

/** If it is another library's, it is put in the terms of the CSV. */
export async function modelIn(other: OtherModel, csv?: CsvInput, needsTarget = false): Promise<Model> {
  const model = new Revision(other.model).model;
  if (!csv || !model.origin) return model;
  const { source, ...options } = csv;
  const file = await glimpse(source, model, options);
  return bind(
    model,
    file,
    other.binding ?? {},
    needsTarget && !file.names.includes(model.columns[model.target].name),
  );
}

/** The file's side of a study. `others` answers the picks that are not of a node. */
function fileOf(
  model: Model,
  csv: CsvInput,
  { table, rows }: NewFile,
  others?: (pick: RowPick) => Int32Array | undefined,
): Study['file'] & object {
  return {
    data: { source: csv.source, options: {}, table },
    model,
    rowsOf: (pick) =>
      'node' in pick ? rowsAtNode(model, table, rows, pick.node) : (others?.(pick) ?? new Int32Array(0)),
  };
}

async function trainedOn(model: Model, { source }: CsvInput): Promise<boolean> {
  return model.training !== undefined && isTrainingFile(model, source);
}

async function planOf(job: Job): Promise<RowPlan> {
  const { options, settings } = trainingOf(job.model);
  return planRows((await job.data()).table, options, settings);
}

export async function studyDrift(job: Job, csv: CsvInput): Promise<Study> {
  const model = await withAttachedCounts(job);
  const also = model.columns.flatMap(({ used }, column) => (used ? column : []));
  const read = await readNewFile(model, csv, { also, onProgress: job.reporting('Reading') });
  job.progress('Comparing with training', 1);
  const drift = findDrift(model, read, read.weights);
  if (drift.columns.length === 0 && !drift.shares)
    throw new InputError(
      'usage',
      'This model keeps nothing of the rows that it learned from, so there is nothing to compare with. Use "Attach data..." first.',
    );
  const { table, rows } = read;
  const inPart = (pick: RowPick): Int32Array | undefined => {
    if (!('column' in pick)) return undefined;
    const { column, part } = pick;
    const { values } = table.columns[column];
    const [reference, isStranger] = [referenceOf(model, column), strangerTest(model.columns[column])];
    return keepRows(rows, (at) => {
      const value = values[rows[at]];
      if (Number.isNaN(value)) return part === 'missing';
      return part === 'strangers' ? !!isStranger?.(value) : reference?.binOf(value) === part;
    });
  };
  return {
    analysis: { kind: 'drift', file: csv.source.name, ...drift },
    // The analysis says more of new categories and scales, and knows which labels the model left out.
    warnings: table.warnings.filter(({ code }) => code !== 'unseen' && code !== 'new-scale'),
    file: fileOf(model, csv, read, inPart),
  };
}

/** What has changed from the other model to the job's. */
export async function studyDiff(job: Job, other: OtherModel, csv?: CsvInput): Promise<Study> {
  const [before, after] = [await modelIn(other, csv), job.model];
  const diff = diffModels(before, after);
  if (!csv) return { analysis: { kind: 'diff', ...wordDiff(before, after, diff, other.name) }, warnings: [] };
  const reading = (from: number) => (done: number) => job.progress('Reading', from + done / 2);
  const old = await readNewFile(before, csv, { onProgress: reading(0) });
  const now = await readNewFile(after, csv, { onProgress: reading(0.5) });
  if (old.table.rowCount !== now.table.rowCount) {
    const counts = [old, now].map(({ table }) => countOf(table.rowCount, 'row')).join(' and ');
    throw new InputError(
      'data',
      `The two models read ${csv.source.name} as ${counts}. Set Header row (--header).`,
    );
  }
  const compared = compareOnFile(
    { model: before, table: old.table },
    { model: after, table: now.table },
    now,
  );
  const isLabelled = now.table.columns[after.target].values.length > 0;
  const isSeen =
    compared.scores &&
    ((await trainedOn(before, csv)) ||
      (await trainedOn(after, csv)) ||
      (isLabelled && !!(await learnedLines(job, csv))?.size));
  const describe = (row: number): { prediction: string } => {
    const answers = compared
      .answersOf(row)
      .map((answer) => (typeof answer === 'string' ? answer : formatNumber(answer)));
    return { prediction: [...new Set(answers)].join(' → ') };
  };
  const inGroup = (pick: RowPick): Int32Array | undefined =>
    'group' in pick ? Int32Array.from(compared.groups[pick.group].rows) : undefined;
  return {
    analysis: {
      kind: 'diff',
      file: csv.source.name,
      isSeen,
      ...wordDiff(before, after, diff, other.name, compared),
    },
    warnings: now.table.warnings,
    file: { ...fileOf(after, csv, now, inGroup), describe },
  };
}

export async function studyStability(job: Job): Promise<Study> {
  const stability = testStability(job.model.trees[0], await planOf(job), job.reporting('Resampling'));
  return { analysis: { kind: 'stability', ...stability }, warnings: [] };
}

/** On a labelled file or, without one that is new to the model, on the rows that its own score was taken from. */
export async function studyImportance(job: Job, csv?: CsvInput): Promise<Study> {
  const { model } = job;
  const onProgress = job.reporting('Shuffling');
  if (!csv && !model.training)
    throw new InputError(
      'usage',
      'This model was not trained here, so it needs a labelled file that it has not seen.',
    );
  const inFolds = async (): Promise<Study> => ({
    analysis: { kind: 'importance', ...(await permuteInFolds(model, await planOf(job), onProgress)) },
    warnings: [],
  });
  if (!csv || (await trainedOn(model, csv))) return inFolds();

  const read = await readNewFile(model, csv, { needsTarget: true, onProgress: job.reporting('Reading') });
  const values = read.table.columns.map((column) => column.values);
  const learned = await learnedLines(job, csv);
  const isUnseen = (row: number): boolean =>
    Number.isFinite(values[model.target][row]) && !learned?.has(read.table.lines[row]);
  const rows = keepRows(read.rows, (at) => isUnseen(read.rows[at]));
  if (learned?.size && rows.length < LEAST_ROWS_TO_VALIDATE) return inFolds();
  if (rows.length < 2) {
    const target = quote(model.columns[model.target].name);
    throw new InputError(
      'data',
      `Shuffling needs two rows or more with a value for ${target}, which ${csv.source.name} lacks.`,
    );
  }
  return {
    analysis: {
      kind: 'importance',
      file: csv.source.name,
      learned: learned?.size,
      ...permute(model, values, [{ model, rows }], read, onProgress),
    },
    warnings: read.table.warnings,
    file: fileOf(model, csv, read),
  };
}
