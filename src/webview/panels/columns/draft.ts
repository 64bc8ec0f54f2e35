import { OPTIONS, type OptionName, type TrainOptions } from '../../../base/options';
import { trainingOf, type Model } from '../../../model/model';
import type { ColumnSchema } from '../../../table/columnSchema';
import { joinLabels, positionalName, renameColumns, splitPair } from '../../../table/names';

/** `detected` leaves the choice to the reader. */
export type TypeChoice = 'detected' | 'number' | 'category' | 'ordered';
export type MonotoneChoice = 'any' | 'up' | 'down';
export type SpellingChoice = 'detected' | 'exact' | 'merged';

/** The options that say which rows test a tree. With none, that is detected. */
export const TESTING_OPTIONS = ['group', 'time', 'shuffle'] as const satisfies OptionName[];

export type TestingOptions = Pick<TrainOptions, (typeof TESTING_OPTIONS)[number]>;

type FileOptions = Required<
  Pick<TrainOptions, 'decimal' | 'dateOrder' | 'firstYear' | 'firstLine' | 'header' | 'allRows'>
>;

/** What can be changed: for a column, for a mark such as NA (whether it means missing), or for the whole file. */
interface Settings extends FileOptions {
  used: boolean;
  type: TypeChoice;
  order: string;
  spelling: SpellingChoice;
  direction: MonotoneChoice;
  mark: boolean;
  testing: TestingOptions;
}

type Setting = keyof Settings;

/** What the user has changed in the Columns panel and not yet trained with. It holds real changes only. */
export type ColumnsDraft = readonly (readonly [
  setting: Setting,
  subject: string,
  value: Settings[Setting],
])[];

export interface ColumnProps {
  model: Model;
  column: ColumnSchema;
  draft: ColumnsDraft;
  onChange: (draft: ColumnsDraft) => void;
}

/** A setting as it stands, and the way to change it. Going back to what the tree was trained with is no change. */
export function control<Name extends Setting>(
  { draft, onChange }: Pick<ColumnProps, 'draft' | 'onChange'>,
  setting: Name,
  subject: string,
  trained: Settings[Name] | undefined,
): [Settings[Name] | undefined, (value: Settings[Name] | undefined) => void] {
  const others = draft.filter((change) => change[0] !== setting || change[1] !== subject);
  return [
    changesTo(draft, setting).get(subject) ?? trained,
    (value) =>
      onChange(value === trained || value === undefined ? others : [...others, [setting, subject, value]]),
  ];
}

function changesTo<Name extends Setting>(draft: ColumnsDraft, setting: Name): Map<string, Settings[Name]> {
  return new Map(
    draft.flatMap(([one, subject, value]) => (one === setting ? [[subject, value as Settings[Name]]] : [])),
  );
}

/** The orders that the tree was trained with, by column. */
export function trainedOrders(model: Model): Map<string, string> {
  const names = model.columns.map(({ name }) => name);
  return new Map(trainingOf(model).options.ordered?.map((text) => splitPair(text, names)));
}

/** The monotone columns that the tree was trained with. */
export function trainedDirections(model: Model): Map<string, MonotoneChoice> {
  const names = model.columns.map(({ name }) => name);
  const pairs = trainingOf(model).options.monotone?.map((text) => splitPair(text, names));
  return new Map(pairs?.map(([name, word]) => [name, word.trim().toLowerCase() as MonotoneChoice]));
}

/** A column's labels as the model has them, for the user to put in order. */
export function listedLabels({ levels = [], histogram }: ColumnSchema): string {
  return joinLabels(levels.length > 0 ? levels : (histogram?.labels ?? []));
}

/** The choice of type that the tree was trained with. */
export function trainedType(model: Model, column: ColumnSchema): TypeChoice {
  const { options } = trainingOf(model);
  if (column === model.columns[model.target] && options.task)
    return options.task === 'regression' ? 'number' : 'category';
  if (column.notation === 'order') return 'ordered';
  if (options.numeric?.includes(column.name)) return 'number';
  return options.categorical?.includes(column.name) ? 'category' : 'detected';
}

/** A saved list, without the changed names but for those whose new value is `wanted`. */
function revised<Value>(saved: string[] = [], changes: ReadonlyMap<string, Value>, wanted: Value): string[] {
  const added = [...changes].flatMap(([name, value]) => (value === wanted ? [name] : []));
  return [...saved.filter((name) => !changes.has(name)), ...added];
}

export function withoutColumn(model: Model, name: string): TrainOptions {
  return optionChanges(model, [['used', name, false]]);
}

/** The options to retrain with, in place of the saved ones. */
export function optionChanges(model: Model, draft: ColumnsDraft): TrainOptions {
  const { columns, target } = model;
  const { options } = trainingOf(model);
  const [used, types, spellings, marks] = [
    changesTo(draft, 'used'),
    changesTo(draft, 'type'),
    changesTo(draft, 'spelling'),
    changesTo(draft, 'mark'),
  ];
  // Giving a column a type would put it back, but only its tick decides that here.
  for (const column of columns) {
    const hasRole = column === columns[target] || column.name === options.weight;
    if (!column.used && !hasRole && types.has(column.name) && !used.has(column.name))
      used.set(column.name, false);
  }
  const asListed = columns.flatMap((column) =>
    types.get(column.name) === 'ordered' ? [[column.name, listedLabels(column)] as const] : [],
  );
  const orders = new Map([...asListed, ...trainedOrders(model), ...changesTo(draft, 'order')]);
  const directions = new Map([...trainedDirections(model), ...changesTo(draft, 'direction')]);
  const targetType = types.get(columns[target].name);
  const changes: TrainOptions = {
    ...changesTo(draft, 'testing').get(''),
    ...(used.size > 0 && {
      ignore: revised(options.ignore, used, false),
      include: revised(options.include, used, true),
    }),
    ...(types.size > 0 && {
      numeric: revised(options.numeric, types, 'number'),
      categorical: revised(options.categorical, types, 'category'),
    }),
    ...(orders.size > 0 && {
      ordered: [...orders].flatMap(([name, labels]) =>
        (types.get(name) ?? 'ordered') === 'ordered' ? `${name}=${labels}` : [],
      ),
    }),
    ...(directions.size > 0 && {
      // Labels that lose their order lose their direction.
      monotone: [...directions].flatMap(([name, direction]) =>
        direction === 'any' ||
        types.get(name) === 'category' ||
        (orders.has(name) && types.get(name) === 'detected')
          ? []
          : `${name}=${direction}`,
      ),
    }),
    // The target's type is the task.
    ...(targetType &&
      (options.task || targetType === 'number') && {
        task: targetType === 'number' ? 'regression' : 'classification',
      }),
    ...(spellings.size > 0 && {
      exactLabels: revised(options.exactLabels, spellings, 'exact'),
      mergeLabels: revised(options.mergeLabels, spellings, 'merged'),
    }),
    ...(marks.size > 0 && {
      missing: revised(options.missing, marks, true),
      notMissing: revised(options.notMissing, marks, false),
    }),
    ...Object.fromEntries(
      draft.flatMap(([setting, , value]) => (setting in OPTIONS ? [[setting, value]] : [])),
    ),
  };
  return changes.header === false || changes.firstLine
    ? byPosition({ ...options, ...changes }, columns)
    : changes;
}

/** The saved options to retrain without. */
export function clearedOptions(draft: ColumnsDraft): OptionName[] {
  return changesTo(draft, 'testing').size > 0 ? [...TESTING_OPTIONS] : [];
}

/** Without their header, columns have only their places for names. */
function byPosition(options: TrainOptions, columns: readonly ColumnSchema[]): TrainOptions {
  const names = columns.map(({ name }) => name);
  return renameColumns(options, names, (name) => positionalName(names.indexOf(name)));
}
