import { judgeRows, type ErrorChoices } from '../../assess/inUse/errorTable';
import { growErrorTree } from '../../assess/inUse/errorTree';
import { countWhile } from '../../base/arrays';
import { InputError } from '../../base/errors';
import type { TrainOptions } from '../../base/options';
import { quote, quoteSome } from '../../base/wording';
import { readForModel } from '../../formats/csv/readForModel';
import { openTrainingCsv, readTrainingTable } from '../../formats/csv/readTable';
import { focusOf } from '../../model/answer';
import { answersFor } from '../../model/ensemble';
import { classesOf, type Model } from '../../model/model';
import { formatNumber } from '../../present/numbers';
import { nameFinder } from '../../table/names';
import type { Column, TrainingTable } from '../../table/table';
import type { Job } from '../api/job';
import { isTrainingFile, type CsvInput } from '../api/treeState';
import { modelIn, type OtherModel } from './studies';
import { rowsAtNode, type Study } from './study';

/** How to read the file's columns, and which rows belong together. */
export const ERROR_OPTIONS = [
  'task',
  'ignore',
  'include',
  'numeric',
  'categorical',
  'group',
  'shuffle',
  'seed',
] as const;

export interface ErrorRequest extends ErrorChoices {
  csv: CsvInput;
  /** Two columns of the file, or a model to predict its target with. */
  of: { actual: string; predicted: string } | OtherModel;
  options?: Pick<TrainOptions, (typeof ERROR_OPTIONS)[number]>;
}

interface Predicted {
  table: TrainingTable;
  options: TrainOptions;
  predicted: Column;
  focus?: string;
}

export async function studyErrors(job: Job, request: ErrorRequest): Promise<Study> {
  const { csv, of } = request;
  const model = 'model' in of ? await modelIn(of, csv, true) : undefined;
  const { table, options, predicted, focus } =
    'model' in of ? await predictedBy(job, model as Model, request) : await predictedIn(job, of, request);
  job.progress('Growing a tree on the errors', 1);
  const judged = judgeRows(table, predicted, { ...request, focus: request.focus ?? (request.only && focus) });
  const { model: grown, found } = growErrorTree(judged.table, judged.rows, {
    ...request.options,
    group: table.options?.group,
  });
  const errors = judged.table.columns[judged.table.target].values;
  const warnings = table.warnings.filter(({ code }) => code !== 'identifier-target');
  if (model?.training && (await isTrainingFile(model, csv.source))) {
    const message = `The model learned from ${csv.source.name}, so it errs less here than it will on new rows.`;
    warnings.unshift({ code: 'training-rows', message });
  }
  return {
    analysis: { kind: 'errors', file: csv.source.name, judging: judged.judging, ...found },
    warnings,
    grown,
    file: {
      data: { source: csv.source, options, table: judged.table },
      model: grown,
      rowsOf: (pick) =>
        rowsAtNode(grown, judged.table, judged.rows, 'node' in pick ? pick.node : 0).sort(
          (a, b) => errors[b] - errors[a] || a - b,
        ),
      describe(row) {
        const answer = judged.answerOf(row);
        return typeof answer === 'string'
          ? { prediction: answer, wrong: errors[row] > 0 }
          : { prediction: formatNumber(answer), wrong: false };
      },
    },
  };
}

/** The file's own spelling of each name, where it has such a column. */
async function namesIn(
  { source, ...reading }: CsvInput,
  target: string,
): Promise<{ names: string[]; find: (name: string) => string | undefined }> {
  const { names } = await openTrainingCsv(source, { ...reading, target });
  const find = nameFinder(names);
  return { names, find: (name) => names[find(name) ?? -1] };
}

async function predictedIn(
  job: Job,
  of: { actual: string; predicted: string },
  request: ErrorRequest,
): Promise<Predicted> {
  const { source, ...reading } = request.csv;
  const { names, find } = await namesIn(request.csv, of.actual);
  const [target, name] = [of.actual, of.predicted].map((given) => {
    const found = find(given);
    if (found !== undefined) return found;
    throw new InputError(
      'usage',
      `${source.name} has no column ${quote(given)}. It has ${quoteSome(names, 30)}.`,
    );
  });
  if (target === name)
    throw new InputError('usage', `${quote(name)} cannot be both the true values and the predictions.`);
  const options = {
    ...reading,
    ...request.options,
    target,
    include: [...(request.options?.include ?? []), name],
  };
  const table = await readTrainingTable(source, options, job.reporting('Reading'));
  return { table, options, predicted: table.columns[names.indexOf(name)] };
}

async function predictedBy(job: Job, model: Model, request: ErrorRequest): Promise<Predicted> {
  const { source, ...reading } = request.csv;
  const progress = (from: number) => (done: number) => job.progress('Reading', from + done / 2);
  const forModel = await readForModel(source, model, reading, { needsTarget: true, onProgress: progress(0) });
  const target = forModel.file.names[forModel.positions[model.target] as number];
  const { find } = await namesIn(request.csv, target);
  const { ignore = [], group, missing, notMissing } = model.training?.options ?? {};
  // Every column of the file may explain the errors, though the model never had it, but for those left out on purpose.
  const options: TrainOptions = {
    ...{ missing, notMissing, ...reading, group: group && find(group) },
    ...request.options,
    target,
    task: model.task,
    ignore: [...ignore.flatMap((name) => find(name) ?? []), ...(request.options?.ignore ?? [])],
  };
  const table = await readTrainingTable(source, options, progress(0.5));
  const answerOf = answersFor(
    model,
    forModel.columns.map(({ values }) => values),
  );
  const values = Float64Array.from(table.lines, (line) => {
    const row = countWhile(forModel.rowCount, (at) => forModel.lines[at] < line);
    return forModel.lines[row] === line ? answerOf(row).value : NaN;
  });
  const schema = { ...model.columns[model.target], name: 'prediction' };
  return { table, options, predicted: { schema, values }, focus: classesOf(model)[focusOf(model) ?? -1] };
}
