import { sum, zeros } from '../../base/arrays';
import { InputError } from '../../base/errors';
import type { Warning } from '../../base/warning';
import { countOf, quote, quoteSome } from '../../base/wording';
import { classesOf, type Model } from '../../model/model';
import { cellReader } from '../../table/cellReader';
import { nameFinder } from '../../table/names';
import { inputColumnsOf, lacksNames, type Glimpse } from './glimpse';
import { booleansIn, dummiesIn, recode } from './recode';

/** What another library's file leaves for the user to say about a CSV. */
export interface Binding {
  /** The column that holds the true answers. */
  target?: string;
  /** For a model without names: the file's columns in the order that it was trained on. */
  columns?: string[];
}

/**
 * Another library's model in the terms of one CSV: with that file's names, with dummies put back into the
 * column that they came from, and with a target. Its warnings say what was assumed. Ours need none of this.
 */
export function bind(model: Model, file: Glimpse, binding: Binding, needsTarget: boolean): Model {
  if (!model.origin) return model;
  const target = binding.target === undefined ? undefined : file.names[positionOf(file, binding.target)];
  const named = lacksNames(model) ? withNames(model, file, { ...binding, target }) : model;
  checkCodes(model, named, file);
  const recoded = recode(named, [...booleansIn(named, file), ...dummiesIn(named, file)]);
  if (target !== undefined) return withTarget(recoded, file, target);
  if (!needsTarget) return recoded;
  const candidates = targetCandidates(recoded, file);
  if (candidates.length === 1) return withTarget(recoded, file, candidates[0]);
  const choice =
    candidates.length > 0 ? `It could be ${quoteSome(candidates)}.` : `None in ${file.name} fits.`;
  throw new InputError('usage', `The model does not name its target. ${choice} Name it with --target.`);
}

function positionOf(file: Glimpse, name: string): number {
  const position = nameFinder(file.names)(name);
  if (position !== undefined) return position;
  throw new InputError(
    'usage',
    `${file.name} has no column ${quote(name)}. It has ${quoteSome(file.names, 30)}.`,
  );
}

function renamed(model: Model, names: readonly string[], warnings: Warning[] = []): Model {
  const columns = model.columns.map((column, index) => ({ ...column, name: names[index] }));
  return { ...model, columns, warnings: [...model.warnings, ...warnings] };
}

/**
 * The file's columns in its own order, without a target: the one named, the only one that fits the classes, or else
 * the last. It is all of them if the model's cuts say that some other column is the spare one.
 */
export function likelyOrder(model: Model, file: Glimpse, target?: string): string[] {
  const names = file.names.filter((name) => name !== target);
  if (target !== undefined || names.length !== model.columns.length) return names;
  const fitting = [...names.keys()].filter((position) => fitOf(model, file.cells[position]));
  const spare = fitting.length === 1 ? fitting[0] : names.length - 1;
  const [asItself, shifted] = [0, 1].map((shift) => cutsInRange(model, file.cells.slice(shift)));
  const fitWithout = (position: number): number =>
    sum(asItself.slice(0, position)) + sum(shifted.slice(position));
  const isBest = fitting.includes(spare) && fitting.every((other) => fitWithout(other) <= fitWithout(spare));
  return isBest ? names.toSpliced(spare, 1) : names;
}

/** By the model's input: how many of its cuts divide the cells in the same place. */
function cutsInRange({ trees, columns }: Model, cells: readonly string[][]): number[] {
  const ranges = cells.map((some) => [Math.min(...some.map(Number)), Math.max(...some.map(Number))]);
  const counts = zeros(columns.length - 1);
  for (const { column, threshold } of trees) {
    threshold.forEach((cut, node) => {
      if (cut >= ranges[column[node]]?.[0] && cut < ranges[column[node]][1]) counts[column[node]]++;
    });
  }
  return counts;
}

function withNames(model: Model, file: Glimpse, { columns, target }: Binding): Model {
  const order =
    columns?.map((name) => file.names[positionOf(file, name)]) ?? likelyOrder(model, file, target);
  const count = model.columns.length - 1;
  if (order.length !== count || new Set(order).size < count) {
    throw new InputError(
      'usage',
      `The model takes ${countOf(count, 'column')} and has no names for them, but ` +
        `${columns ? '--columns gives' : `${file.name} has`} ${new Set(order).size}. ` +
        'List them with --columns, in the order that it was trained on.',
    );
  }
  const message = `The model has no column names, so it was given ${quoteSome(order, 12)}, in that order.`;
  const warnings = columns || !file.hasHeader ? [] : [{ code: 'by-position', message }];
  let targetName = model.columns[model.target].name;
  while (order.includes(targetName)) targetName += '_';
  return renamed(model, [...order, targetName], warnings);
}

function checkCodes({ origin, columns }: Model, named: Model, file: Glimpse): void {
  const find = nameFinder(file.names);
  const coded = new Set(origin?.coded);
  named.columns.forEach(({ name }, column) => {
    const cells = coded.has(columns[column].name) ? file.cells[find(name) ?? -1] : undefined;
    const label = cells?.find((cell) => !/^\d+(\.0)?$/.test(cell));
    if (label === undefined) return;
    throw new InputError(
      'data',
      `${quote(name)} has ${quote(label)}, but the model has its categories only as codes, as XGBoost before 3.1 ` +
        'saves them. Give the codes (cat.codes in pandas).',
    );
  });
}

/** Whether cells are the model's answers, or labels that its numbered classes could stand for. */
function fitOf(model: Model, cells: readonly string[]): 'same' | 'numbered' | undefined {
  const classes = classesOf(model);
  const read = cellReader(
    classes.length > 0 ? { type: 'category', levels: [...classes] } : { type: 'number' },
  );
  const isAnswer = (cell: string): boolean => (read(cell) ?? Infinity) < (classes.length || Infinity);
  if (cells.length > 0 && cells.every(isAnswer)) return 'same';
  const areNumbered = classes.length > 0 && classes.every((label, index) => label === String(index));
  return areNumbered && cells.length === classes.length ? 'numbered' : undefined;
}

/** The file's columns that the model does not take and that could be its target, the likeliest kind alone. */
export function targetCandidates(model: Model, file: Glimpse): string[] {
  const find = nameFinder(file.names);
  const own = new Set(inputColumnsOf(model).map(({ name }) => find(name)));
  const fitting = (fit: string): string[] =>
    file.names.filter((_, position) => !own.has(position) && fitOf(model, file.cells[position]) === fit);
  return fitting('same').length > 0 ? fitting('same') : fitting('numbered');
}

function withTarget(model: Model, file: Glimpse, name: string): Model {
  if (nameFinder(inputColumnsOf(model).map((column) => column.name))(name) !== undefined) {
    throw new InputError('usage', `${quote(name)} is one of the model's inputs, so it cannot be its target.`);
  }
  const cells = file.cells[positionOf(file, name)];
  const target = { ...model.columns[model.target], name, exact: false };
  const warnings = [...model.warnings];
  const fit = fitOf(model, cells);
  if (fit === 'numbered') {
    target.levels = cells.toSorted((a, b) => Number(a) - Number(b) || (a < b ? -1 : 1));
    const message = `The model only numbers its classes, so they were taken to be ${quoteSome(target.levels, 12)}, in sorted order as LabelEncoder has them.`;
    warnings.push({ code: 'numbered-classes', message, column: name });
  } else if (!fit && !cells.some((cell) => fitOf(model, [cell]) === 'same')) {
    const answers = target.levels ? quoteSome(target.levels) : 'numbers';
    throw new InputError(
      'data',
      `The model answers with ${answers}, but ${quote(name)} has ${quoteSome(cells, 3) || 'no values'}.`,
    );
  }
  return { ...model, columns: model.columns.with(model.target, target), warnings };
}
