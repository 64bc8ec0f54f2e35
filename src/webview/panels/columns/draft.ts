import type { TrainOptions } from '../../../base/options';
import { trainingOf, type Model } from '../../../model/model';
import type { ColumnSchema } from '../../../table/columnSchema';

/** `detected` leaves the type to the reader. */
export type TypeChoice = 'detected' | 'number' | 'category';

/** What the user has changed in the Columns panel and not yet trained with. It holds real changes only. */
export interface Draft {
  /** By column name. */
  used: ReadonlyMap<string, boolean>;
  types: ReadonlyMap<string, TypeChoice>;
  /** Whether a mark such as NA means missing. */
  marks: ReadonlyMap<string, boolean>;
  dateOrder?: TrainOptions['dateOrder'];
  decimal?: TrainOptions['decimal'];
}

export const NO_CHANGES: Draft = { used: new Map(), types: new Map(), marks: new Map() };

export function changeCount({ used, types, marks, dateOrder, decimal }: Draft): number {
  return used.size + types.size + marks.size + (dateOrder ? 1 : 0) + (decimal ? 1 : 0);
}

/** The changes with one more, or with one fewer if it goes back to what the tree was trained with. */
export function choose<Value>(
  changes: ReadonlyMap<string, Value>,
  key: string,
  value: Value,
  trained: Value,
): Map<string, Value> {
  const next = new Map(changes);
  if (value === trained) next.delete(key);
  else next.set(key, value);
  return next;
}

/** The choice of type that the tree was trained with. */
export function trainedType(model: Model, column: ColumnSchema): TypeChoice {
  const { columns, target } = model;
  const { options } = trainingOf(model);
  if (column === columns[target] && options.task)
    return options.task === 'regression' ? 'number' : 'category';
  if (options.numeric?.includes(column.name)) return 'number';
  return options.categorical?.includes(column.name) ? 'category' : 'detected';
}

/** A saved list, without the changed names but for those whose new value is `wanted`. */
function revised<Value>(saved: string[] = [], changes: ReadonlyMap<string, Value>, wanted: Value): string[] {
  const added = [...changes].flatMap(([name, value]) => (value === wanted ? [name] : []));
  return [...saved.filter((name) => !changes.has(name)), ...added];
}

export function withoutColumn(model: Model, name: string): TrainOptions {
  return optionChanges(model, { ...NO_CHANGES, used: new Map([[name, false]]) });
}

/** The options to retrain with, in place of the saved ones. */
export function optionChanges(model: Model, draft: Draft): TrainOptions {
  const { columns, target } = model;
  const { options } = trainingOf(model);
  const changes: TrainOptions = {};
  if (draft.used.size > 0) {
    changes.ignore = revised(options.ignore, draft.used, false);
    changes.include = revised(options.include, draft.used, true);
  }
  if (draft.types.size > 0) {
    changes.numeric = revised(options.numeric, draft.types, 'number');
    changes.categorical = revised(options.categorical, draft.types, 'category');
  }
  // The target's type is the task, and a saved task would overrule it.
  const targetType = draft.types.get(columns[target].name);
  if (options.task && targetType) changes.task = targetType === 'number' ? 'regression' : 'classification';
  if (draft.marks.size > 0) {
    changes.missing = revised(options.missing, draft.marks, true);
    changes.notMissing = revised(options.notMissing, draft.marks, false);
  }
  if (draft.dateOrder) changes.dateOrder = draft.dateOrder;
  if (draft.decimal) changes.decimal = draft.decimal;
  return changes;
}
