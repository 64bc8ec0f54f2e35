import { leakageWarnings } from '../../assess/diagnostics/leakage';
import { withProfiles } from '../../assess/inUse/profile';
import { measure } from '../../assess/measure';
import { detectPlan, type RowPlan } from '../../assess/validation/rowPlan';
import { keepRows, rowsUpTo } from '../../base/arrays';
import { InputError } from '../../base/errors';
import { parseOptions } from '../../base/options';
import { Inspector } from '../../explain/inspector';
import { hashOfText } from '../../formats/csv/fingerprint';
import type { ModelTable } from '../../formats/csv/readForModel';
import type { CsvSource } from '../../formats/csv/source';
import { sortRowsHere } from '../../learn/parallel/sortRows';
import { classesOf, type Model } from '../../model/model';
import { Tree } from '../../model/tree';
import { memberOf } from '../../present/libraries/outputs';
import { summarizeLevels, summarizeValues } from '../../table/statistics';
import { sharedFloat64, type TrainingTable } from '../../table/table';
import type { CsvInput, TrainingData } from '../api/treeState';

/** A CSV that stands in for the training file of a model that we did not train. */
export interface AttachedData extends TrainingData {
  plan: RowPlan;
}

/** As much of a job as this needs. */
interface DataJob {
  model: Model;
  linked(link: string): Promise<CsvSource>;
  table(csv: CsvInput): Promise<ModelTable>;
}

const prepared = new WeakMap<ModelTable, AttachedData>();

async function attachedCsv(job: DataJob): Promise<CsvInput> {
  const attached = job.model.origin?.attached;
  if (!attached) throw new InputError('usage', 'This needs rows of data. Use "Attach data..." first.');
  return { ...attached.options, source: await job.linked(attached.data.path) };
}

/** The attached file as it is now. */
export async function attachedData(job: DataJob, given?: CsvInput): Promise<AttachedData> {
  const csv = given ?? (await attachedCsv(job));
  const read = await job.table(csv);
  const known = prepared.get(read);
  if (known) return known;
  const table = labelledRows(job.model, read);
  const plan = detectPlan(table, table.options);
  const data = { path: csv.source.name, hash: table.hash, rows: table.rowsRead };
  const inspector = new Inspector(table, {
    data,
    options: plan.options,
    settings: plan.settings,
    sizing: { by: 'growing' },
  });
  prepared.set(read, { source: csv.source, table, inspector, plan });
  return { source: csv.source, table, inspector, plan };
}

/** The rows whose target is one of the model's answers, with each column that was read described by them. */
function labelledRows(model: Model, read: ModelTable): TrainingTable & Pick<ModelTable, 'file'> {
  const { target } = model;
  const answers = read.columns[target].values;
  const rows = keepRows(
    rowsUpTo(read.rowCount),
    (row) => Math.abs(answers[row]) < (classesOf(model).length || Infinity),
  );
  if (rows.length === 0)
    throw new InputError('data', `No row of ${read.file.source.name} has one of the model's answers.`);
  const columns = read.columns.map(({ schema: given, values: all }, column) => {
    if (all.length === 0) return { schema: { ...given, used: false }, values: all };
    const values = sharedFloat64(rows.length);
    rows.forEach((row, at) => (values[at] = all[row]));
    const schema = column === target ? model.columns[target] : given;
    return {
      schema: {
        ...schema,
        ...(schema.levels ? summarizeLevels(values, schema.levels, true) : summarizeValues(values)),
      },
      values,
    };
  });
  const lines = Uint32Array.from(rows, (row) => read.lines[row]);
  const options = {
    target: model.columns[target].name,
    shuffle: true,
    score: 'none',
    prune: 'none',
  } as const;
  const { file, warnings, rowCount: rowsRead } = read;
  return { rowCount: rows.length, columns, lines, target, options, rowsRead, hash: '', warnings, file };
}

/** The model with its columns described by a CSV, which it links to, and with what the checks find there. */
export async function withAttached(job: DataJob, csv: CsvInput, link: string): Promise<Model> {
  const { model } = job;
  const { source, ...options } = csv;
  const { table, plan } = await attachedData(job, csv);
  const profiled = withProfiles(table, plan.data, sortRowsHere(plan.data, plan.training));
  const columns = model.columns.map((column, index) => {
    const { missing, histogram, profile } = profiled[index];
    // A category that the model never saw stays unknown to it.
    return {
      ...column,
      missing,
      histogram,
      profile: profile && { ...profile, counts: profile.counts.slice(0, column.levels?.length) },
    };
  });
  const warnings = [...leakageWarnings(plan, model), ...model.warnings, ...table.warnings];
  const attached = {
    data: { path: link, hash: await hashOfText(source, options.encoding), rows: table.rowCount },
    options: parseOptions(options),
  };
  return { ...model, columns, warnings, origin: model.origin && { ...model.origin, attached } };
}

/** The model as if this were its only tree, for questions about where the attached rows go. */
export function withOnlyTree(model: Model, index = 0): Model {
  return { ...model, trees: [model.trees[index]] };
}

/** One tree as a model of its own. Attached rows replace its file's figures, but never its answers. */
export async function countedMember(job: DataJob, index: number): Promise<Model> {
  const { model } = job;
  const member = memberOf(model, index);
  if (!model.origin?.attached) return member;
  const { table } = await attachedData(job);
  const [{ arrays, stats }] = member.trees;
  const [counted] = measure(withOnlyTree(model, index), table);
  // A boosted tree was fitted to other trees' errors, so only its rows can be counted anew.
  const isBoosted = model.combine?.by === 'sum';
  const figures = isBoosted
    ? { samples: counted.samples, impurity: stats.impurity, gain: stats.gain }
    : counted;
  const criterion = isBoosted ? model.origin.criterion : model.task === 'regression' ? 'variance' : 'gini';
  return {
    ...member,
    trees: [new Tree({ ...arrays, stats: figures })],
    origin: { ...model.origin, criterion },
  };
}

/** The model with the attached rows' counts on its first tree, which is the one that drift follows. */
export async function withAttachedCounts(job: DataJob): Promise<Model> {
  const { model } = job;
  return { ...model, trees: model.trees.with(0, (await countedMember(job, 0)).trees[0]) };
}
