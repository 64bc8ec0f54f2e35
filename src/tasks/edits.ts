import { InputError } from '../base/errors';
import { OPTIONS, type OptionName, type TrainOptions } from '../base/options';
import { countOf, quote } from '../base/wording';
import { named, nodeAtPath, withFocus } from '../explain/policy';
import type { ModelEdit, TreeEdit } from '../explain/types';
import type { EditRecord } from '../model/editRecord';
import { classesOf, trainingOf, type Model } from '../model/model';
import type { Tree } from '../model/tree';
import type { Condition } from '../present/conditions';
import { formatCut } from '../present/numbers';
import type { KeptEdits } from '../present/retraining';
import { conditionsTo, narrowedTo, ruleTo } from '../present/rule';
import type { Job } from './api/job';

type Placed = Exclude<EditRecord, { kind: 'resize' }>;

/** The model after an edit, of which it keeps a record. Names and the class of interest need no training file. */
export async function editedModel(job: Job, edit: ModelEdit, model = job.model): Promise<Model> {
  if (edit.kind === 'focus') return withFocus(model, edit.focus);
  if (edit.kind === 'cutoff') return job.search((inspector) => inspector.withCutoff(model, edit.cutoff));
  const [tree] = model.trees;
  const edited =
    edit.kind === 'name'
      ? { ...model, trees: [named(tree, nodeAtPath(tree, edit.path), edit.name)] }
      : await job.search((inspector) => inspector.edit(model, edit));
  if (edited.trees[0] === tree) return edited;
  return { ...edited, edits: [...(model.edits ?? []), recordOf(model, edit)] };
}

/** Equal for nodes of any two trees that are reached by the same rows. */
function keyOf({ columns }: Model, conditions: readonly Condition[]): string {
  const parts = conditions.map(({ column, low, high, levels, values, missing }) => {
    const labels = levels?.map((level) => columns[column].levels?.[level]).sort();
    return JSON.stringify([columns[column].name, labels ?? [low, high], +values, +missing]);
  });
  return parts.sort().join();
}

function recordOf(model: Model, edit: TreeEdit | Extract<ModelEdit, { kind: 'name' }>): EditRecord {
  if (edit.kind === 'resize') return edit;
  const [tree] = model.trees;
  const node = nodeAtPath(tree, edit.path);
  const conditions = conditionsTo(tree, node);
  const place = { key: keyOf(model, conditions), rule: ruleTo(model, tree, node) };
  const column = model.columns[edit.kind === 'split' ? edit.column : tree.column[node]];
  switch (edit.kind) {
    case 'split':
    case 'band':
      return { ...edit, ...place, column: column.name };
    case 'move': {
      const labels = column.levels as string[];
      const beside = tree
        .split(node)
        ?.groups?.at(edit.branch)
        ?.find((level) => level !== edit.level);
      return {
        kind: 'move',
        ...place,
        column: column.name,
        label: labels[edit.level],
        beside: labels[beside ?? -1],
      };
    }
    case 'overrule':
      return { kind: 'overrule', ...place, label: classesOf(model)[edit.decides ?? -1] };
    default:
      return { ...edit, ...place };
  }
}

function nodeWithKey(model: Model, tree: Tree, key: string): number | undefined {
  const byDepth: (readonly Condition[])[] = [];
  for (let node = 0; node < tree.size;) {
    const depth = tree.depth[node];
    byDepth[depth] = narrowedTo(tree, node, byDepth[depth - 1] ?? []);
    if (keyOf(model, byDepth[depth]) === key) return node;
    const mayLead = !tree.isLeaf(node) && key.includes(JSON.stringify(model.columns[tree.column[node]].name));
    node = mayLead ? node + 1 : tree.end[node];
  }
  return undefined;
}

/** A recorded edit in this model's terms. It throws if the model has no place for it. */
function editFrom(model: Model, record: Placed): ModelEdit {
  const lacking = (what: string): never => {
    throw new InputError('usage', `The new tree has no such ${what}.`);
  };
  const indexIn = (labels: readonly string[] = [], label: string, what: string): number =>
    labels.includes(label) ? labels.indexOf(label) : lacking(what);
  const [tree] = model.trees;
  const node = nodeWithKey(model, tree, record.key) ?? lacking('node');
  const path = tree.pathOf(node);
  if (record.kind === 'overrule') {
    const decides = record.label === undefined ? undefined : indexIn(classesOf(model), record.label, 'class');
    return { kind: 'overrule', path, decides };
  }
  if (!('column' in record)) return { ...record, path };
  const column = indexIn(
    model.columns.map(({ name }) => name),
    record.column,
    'column',
  );
  if (record.kind === 'split') return { ...record, path, column };
  if (tree.column[node] !== column) lacking('split');
  if (record.kind === 'band') return { ...record, path };
  const { levels } = model.columns[column];
  const groups = tree.split(node)?.groups ?? lacking('split');
  const beside = record.beside === undefined ? undefined : indexIn(levels, record.beside, 'category');
  const branch = beside === undefined ? groups.length : groups.findIndex((group) => group.includes(beside));
  return { kind: 'move', path, level: indexIn(levels, record.label, 'category'), branch };
}

function describeEdit({ columns }: Model, record: EditRecord): string {
  if (record.kind === 'resize') return `The size of ${countOf(record.splits, 'split')}`;
  const where = record.key === '' ? 'at the root' : `where ${record.rule}`;
  switch (record.kind) {
    case 'prune':
      return `Pruning ${where}`;
    case 'grow':
      return `Growing ${where}`;
    case 'split':
      return `The split on ${record.column} ${where}`;
    case 'band': {
      const column = columns.find(({ name }) => name === record.column);
      return `The band at ${record.column} ${column ? formatCut(column, record.threshold) : record.threshold} ${where}`;
    }
    case 'move':
      return `Moving ${quote(record.label)} ${where}`;
    case 'name':
      return `The name ${quote(record.name)} ${where}`;
    case 'overrule':
      return `The decision ${where}`;
  }
}

/** What retraining must know of the tree that it replaces. */
export interface Edited {
  options: TrainOptions;
  edits: EditRecord[];
  /** It was reshaped by a version that kept no record. */
  hasUnrecordedEdits: boolean;
}

export function editsOf({ training, edits = [] }: Model): Edited {
  const hasUnrecordedEdits = edits.length === 0 && training?.sizing.by === 'hand';
  return { options: training?.options ?? {}, edits, hasUnrecordedEdits };
}

/** Why an edit must give way to the options that the user has just chosen, if it must. */
function overriding(record: EditRecord, before: TrainOptions, now: TrainOptions): string | undefined {
  if (before.target !== now.target) return 'The target has changed.';
  const changesSize = (name: OptionName): boolean =>
    ['Growth', 'Pruning'].includes(OPTIONS[name].group) && before[name] !== now[name];
  return record.kind === 'resize' && (Object.keys(OPTIONS) as OptionName[]).some(changesSize)
    ? 'The new options set the size.'
    : undefined;
}

/** Makes an earlier tree's edits again, in turn, on the job's newly trained one. */
export async function keepEdits(job: Job, before: Edited): Promise<KeptEdits & { model: Model }> {
  let { model } = job;
  const lost: string[] = [];
  for (const [done, record] of before.edits.entries()) {
    job.progress('Making the edits again', done / before.edits.length);
    try {
      const reason = overriding(record, before.options, trainingOf(model).options);
      if (reason) throw new InputError('usage', reason);
      const edit = record.kind === 'resize' ? record : editFrom(model, record);
      const [tree] = model.trees;
      if (edit.kind === 'prune' && tree.isLeaf(nodeAtPath(tree, edit.path))) continue;
      model = await editedModel(job, edit, model);
    } catch (error) {
      if (!(error instanceof InputError && error.kind === 'usage')) throw error;
      lost.push(`${describeEdit(model, record)}. ${error.message}`);
    }
  }
  const kept = before.edits.length - lost.length;
  if (before.hasUnrecordedEdits) lost.push('The reshaping by hand, of which the file has no record.');
  return { model, kept, lost };
}
