import { InputError } from '../../base/errors';
import type { Warning } from '../../base/warning';
import { countOf, quote, quoteSome } from '../../base/wording';
import { classesOf, type Model } from '../../model/model';
import { cellReader } from '../../table/cellReader';
import type { ColumnSchema } from '../../table/columnSchema';
import { nameFinder } from '../../table/names';
import { isPositionalName } from '../csv/layout/names';
import { openCsv } from '../csv/layout/open';
import type { CsvSource, ReadOptions } from '../csv/source';
import { recode, type Recoding } from './recode';

/** What another library's file leaves for the user to say about a CSV. */
export interface Binding {
  /** The column that holds the true answers. */
  target?: string;
  /** For a model without names: the file's columns in the order that it was trained on. */
  columns?: string[];
}

/** The start of a CSV. */
export interface Glimpse {
  name: string;
  names: string[];
  hasHeader: boolean;
  /** By column: its different cells, but for missing ones. */
  cells: string[][];
}

export async function glimpse(source: CsvSource, model: Model, options: ReadOptions): Promise<Glimpse> {
  const headerless = lacksNames(model);
  const likely = { names: headerless ? [] : inputsOf(model).map(({ name }) => name), headerless };
  const { names, sample, header } = await openCsv(source, options, likely);
  const read = cellReader({ type: 'number' });
  const cells = names.map((_, position) =>
    [...new Set(sample.map((row) => row[position] ?? ''))].filter((cell) => !Number.isNaN(read(cell))),
  );
  return { name: source.name, names, hasHeader: header !== undefined, cells };
}

function inputsOf({ columns, target }: Model): ColumnSchema[] {
  return columns.filter((_, column) => column !== target);
}

/** Whether it was trained on a bare array, so that only their order tells its columns apart. */
export function lacksNames(model: Model): boolean {
  return inputsOf(model).every(({ name }) => isPositionalName(name));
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

/** The file's columns in its own order, without the target, which stands last unless the classes show otherwise. */
export function likelyOrder(model: Model, file: Glimpse, target?: string): string[] {
  const names = file.names.filter((name) => name !== target);
  if (target !== undefined || names.length !== model.columns.length) return names;
  const fitting = names.filter((_, position) => fitOf(model, file.cells[position]) === 'same');
  const likeliest = fitting.length === 1 ? fitting[0] : names.at(-1);
  return fitting.includes(likeliest ?? '') ? names.filter((name) => name !== likeliest) : names;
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

function categoryColumn(name: string, levels: string[]): Recoding['column'] {
  const exact = levels.some((label) => Number.isNaN(Number(label)));
  const column = { name, type: 'category' as const, levels, exact, used: true, missing: 0 };
  return column;
}

/** pandas writes a column of booleans, which the libraries take as 0 and 1, in words. */
function booleansIn(model: Model, file: Glimpse): Recoding[] {
  const find = nameFinder(file.names);
  return model.columns.flatMap(({ name, type, used }, column) => {
    const cells = (used && type === 'number' && file.cells[find(name) ?? -1]) || [];
    if (cells.length === 0 || !cells.every((cell) => /^(true|false)$/i.test(cell))) return [];
    const parts = new Map([[column, (level: number) => (level < 2 ? level : NaN)]]);
    return { column: { ...categoryColumn(name, ['False', 'True']), exact: false }, parts };
  });
}

/** Columns that the file lacks and that `pd.get_dummies` made from one that it has: its name, _ and a label. */
function dummiesIn(model: Model, file: Glimpse): Recoding[] {
  const find = nameFinder(file.names);
  const own = new Set(inputsOf(model).map(({ name }) => find(name)));
  const labelsBySource = new Map<number, Map<number, string>>();
  model.columns.forEach(({ name, type }, column) => {
    if (column === model.target || type !== 'number' || find(name) !== undefined) return;
    for (let at = name.lastIndexOf('_'); at > 0; at = name.lastIndexOf('_', at - 1)) {
      const source = find(name.slice(0, at));
      if (source === undefined || own.has(source)) continue;
      const labels = labelsBySource.get(source) ?? new Map<number, string>();
      labelsBySource.set(source, labels.set(column, name.slice(at + 1)));
      return;
    }
  });
  return Array.from(labelsBySource, ([source, labels]) => dummyRecoding(file, source, labels));
}

function dummyRecoding(file: Glimpse, source: number, suffixes: Map<number, string>): Recoding {
  // LightGBM writes each space in a name as an underscore.
  const spelled = new Map(file.cells[source].map((cell) => [cell.replaceAll(' ', '_'), cell]));
  const labelOf = (suffix: string): string => spelled.get(suffix) ?? suffix;
  const named = [...suffixes.values()].filter((suffix) => suffix !== 'nan').map(labelOf);
  const others = file.cells[source].filter((cell) => !named.includes(cell));
  // With drop_first, one label has no dummy.
  const levels = others.length === 1 ? [...others, ...named] : named;
  const spellings = levels
    .filter((label) => label.includes('_') && !spelled.has(label))
    .map((label) => [label.replaceAll('_', ' '), label]);
  const parts: Recoding['parts'] = new Map();
  for (const [column, suffix] of suffixes) {
    parts.set(column, (level) =>
      Number(suffix === 'nan' ? Number.isNaN(level) : levels[level] === labelOf(suffix)),
    );
  }
  return { column: Object.assign(categoryColumn(file.names[source], levels), { spellings }), parts };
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
  const own = new Set(inputsOf(model).map(({ name }) => find(name)));
  const fitting = (fit: string): string[] =>
    file.names.filter((_, position) => !own.has(position) && fitOf(model, file.cells[position]) === fit);
  return fitting('same').length > 0 ? fitting('same') : fitting('numbered');
}

function withTarget(model: Model, file: Glimpse, name: string): Model {
  if (nameFinder(inputsOf(model).map((column) => column.name))(name) !== undefined) {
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
