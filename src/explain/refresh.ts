import { diagnose } from '../assess/diagnostics/diagnose';
import { withWholeNumbers } from '../assess/fitModel';
import { withProfiles } from '../assess/inUse/profile';
import { detectPlan, planWith } from '../assess/validation/rowPlan';
import { InputError } from '../base/errors';
import type { TrainOptions } from '../base/options';
import { quote } from '../base/wording';
import { measureRows } from '../learn/grow/measure';
import { Partitioner } from '../learn/grow/partitioner';
import { sliceOfRows } from '../learn/grow/slice';
import { sortRowsHere } from '../learn/parallel/sortRows';
import { classesOf, splitColumns, trainingOf, type Model, type TrainedModel } from '../model/model';
import type { TreeNode } from '../model/node';
import { Tree } from '../model/tree';
import { cellReader } from '../table/cellReader';
import type { ColumnSchema } from '../table/columnSchema';
import { nameFinder } from '../table/names';
import type { TrainingTable } from '../table/table';
import { disorderedColumns } from './monotoneOrder';

/** For each column that the tree asks about: how the tree knows it, and where the table has it. */
function counterparts(model: Model, table: TrainingTable): [old: ColumnSchema, place: number, was: number][] {
  const find = nameFinder(table.columns.map(({ schema }) => schema.name));
  return splitColumns(model).map((column) => {
    const old = model.columns[column];
    const place = find(old.name);
    if (place !== undefined) return [old, place, column];
    throw new InputError(
      'data',
      `The tree splits on ${quote(old.name)}, and the new data has no such column.`,
    );
  });
}

/** The options that make a new file's columns what they were to the tree, if it would be read otherwise. */
export function optionsToMatch(
  model: Model,
  table: TrainingTable,
  options: TrainOptions,
): TrainOptions | undefined {
  const more: TrainOptions = {};
  for (const [old, place] of counterparts(model, table)) {
    const { name, type, levels, used, dateOrder } = table.columns[place].schema;
    const add = (option: 'categorical' | 'numeric' | 'include'): void =>
      void (more[option] = [...(more[option] ?? options[option] ?? []), name]);
    if (old.levels && !levels) add('categorical');
    if (old.type === 'number' && type !== 'number') add('numeric');
    if (!used) add('include');
    if (
      dateOrder &&
      old.dateOrder &&
      dateOrder !== old.dateOrder &&
      ![dateOrder, old.dateOrder].includes('ymd')
    )
      more.dateOrder = old.dateOrder;
  }
  return Object.keys(more).length > 0 ? { ...options, ...more } : undefined;
}

/** Whether a cut means the same in both. */
function isSameScale(old: ColumnSchema, now: ColumnSchema): boolean {
  if (old.levels || now.levels) return !old.levels === !now.levels;
  const steps = new Map(now.steps);
  return (
    old.type === now.type &&
    (old.steps ?? []).every(([label, value]) => (steps.get(label) ?? value) === value)
  );
}

/** The tree's questions in the table's columns, without figures. A category that the table lacks is added to `columns`. */
function recoded(model: Model, table: TrainingTable, columns: ColumnSchema[]): Tree {
  const places = new Map<number, { column: number; levels?: number[] }>();
  for (const [old, column, was] of counterparts(model, table)) {
    const now = columns[column];
    if (!isSameScale(old, now))
      throw new InputError('data', `${quote(old.name)} holds another kind of value in the new data.`);
    const read = cellReader(now);
    const labels = [...(now.levels ?? [])];
    const taken = new Set<number>();
    const levels = old.levels?.map((label) => {
      const level = read(label) ?? NaN;
      const kept = level < labels.length && !taken.has(level) ? level : labels.push(label) - 1;
      taken.add(kept);
      return kept;
    });
    columns[column] = { ...now, used: true, levels: levels && labels };
    places.set(was, { column, levels });
  }
  const [tree] = model.trees;
  const classOf = cellReader(columns[table.target]);
  return Tree.of(
    tree.indices().map((index): TreeNode => {
      const { split, note } = tree.node(index);
      const label = note?.decides === undefined ? undefined : classesOf(model)[note.decides];
      const decides = label === undefined ? undefined : classOf(label);
      if (label !== undefined && !(decides !== undefined && decides >= 0))
        throw new InputError(
          'data',
          `A leaf is overruled to ${quote(label)}, and the new data has no such class.`,
        );
      const node = { samples: 0, mean: 0, impurity: 0, note: note && { ...note, decides } };
      if (!split) return { ...node, stop: { reason: 'refreshed' } };
      const { column, levels = [] } = places.get(split.column) as { column: number; levels?: number[] };
      const groups = split.groups?.map((group) => group.map((level) => levels[level]));
      return { ...node, split: { ...split, column, groups } };
    }),
  );
}

/** The options under which to read new data for a tree: its own, with what was detected of the target pinned. */
export function optionsToRefresh(model: Model): TrainOptions {
  const { focus } = model.trees[0].decision;
  const { options } = trainingOf(model);
  return {
    ...options,
    target: model.columns[model.target].name,
    task: model.task,
    focus: focus === undefined ? options.focus : classesOf(model)[focus],
  };
}

/** The same splits, names and overruled leaves, with every node counted on another table, which becomes its own. */
export function refreshed(
  model: Model,
  read: TrainingTable,
  options: TrainOptions,
  link: string,
): TrainedModel {
  const old = trainingOf(model);
  const detected = detectPlan(read, options);
  const { groups, weightAs } = detected.settings;
  // Every row is counted, so none is kept back for a test or for pruning.
  const settings = {
    ...old.settings,
    ...{ groups, weightAs, copies: undefined, time: undefined, testFraction: undefined },
    ...({ prune: 'none', forCosts: undefined } as const),
  };
  const plan = planWith(detected, settings);
  const profiled = withProfiles(plan.table, plan.data, sortRowsHere(plan.data, plan.training));
  const columns = settings.roundCuts ? withWholeNumbers(profiled, plan.data) : profiled;
  const questions = recoded(model, read, columns);
  const rows = sliceOfRows(plan.training);
  const stats = measureRows(
    questions,
    new Partitioner(plan.data, rows.count),
    rows,
    settings.criterion,
    'anew',
  );
  const result: TrainedModel = {
    task: model.task,
    target: read.target,
    columns,
    trees: [new Tree({ ...questions.arrays, stats, decision: plan.decision })],
    training: {
      data: { path: link, hash: read.hash, rows: read.rowsRead },
      options,
      settings,
      sizing: { by: 'refreshing' },
      unscored:
        'The counts were refreshed on a file that may hold the rows which chose the splits. Evaluate the tree on another file, or retrain.',
    },
    edits: model.edits,
    warnings: read.warnings,
  };
  const disorder = disorderedColumns(result.trees[0], plan.data.monotone).map((column) => {
    const { name } = columns[column];
    const message = `On the new data, the segments are out of order along ${quote(name)}, which is monotone. Prune there, or retrain.`;
    return { code: 'not-monotone', column: name, message };
  });
  return { ...result, warnings: [...disorder, ...diagnose(plan, result), ...result.warnings] };
}
