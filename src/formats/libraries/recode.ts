import type { Model } from '../../model/model';
import type { Split } from '../../model/node';
import { branchOf } from '../../model/route';
import { Tree } from '../../model/tree';
import { TreeWriter } from '../../model/treeWriter';
import type { ColumnSchema } from '../../table/columnSchema';
import { nameFinder } from '../../table/names';
import { inputColumnsOf, type Glimpse } from './glimpse';

/** A column of categories that stands in for columns of numbers, such as its dummies. */
export interface CategoryStandIn {
  column: ColumnSchema & { levels: string[] };
  /** By the model's column: its number for a level. NaN is missing, and one past the levels is unseen. */
  parts: Map<number, (level: number) => number>;
}

/** The model with each recoding's column where its first part stood. Every row gets the answer that it got. */
export function recode(model: Model, recodings: readonly CategoryStandIn[]): Model {
  if (recodings.length === 0) return model;
  const recodingOf = new Map(recodings.flatMap((each) => [...each.parts.keys()].map((part) => [part, each])));
  const columns = [...new Set(model.columns.map((column, index) => recodingOf.get(index)?.column ?? column))];
  const places = new Map(columns.map((column, place) => [column, place]));
  const placeOf = model.columns.map(
    (column, index) => places.get(recodingOf.get(index)?.column ?? column) ?? 0,
  );
  const known = new Map<string, Split>();

  function recoded(split: Split): Split {
    const column = placeOf[split.column];
    const recoding = recodingOf.get(split.column);
    const numberOf = recoding?.parts.get(split.column);
    if (!recoding || !numberOf) return { ...split, column };
    const key = JSON.stringify(split);
    if (!known.has(key)) {
      const { levels } = recoding.column;
      const branch = (level: number): number => branchOf(split, numberOf(level));
      const groups = [0, 1].map((side) => [...levels.keys()].filter((level) => branch(level) === side));
      const [otherwise, missing] = [branch(levels.length), branch(NaN)];
      known.set(key, { column, groups, otherwise, missing: missing === otherwise ? undefined : missing });
    }
    return known.get(key) as Split;
  }

  const trees = model.trees.map((tree) => {
    const writer = new TreeWriter(tree.size);
    for (let index = 0; index < tree.size; index++) {
      const node = tree.node(index);
      node.split &&= recoded(node.split);
      writer.push(node);
    }
    return new Tree(writer.finish());
  });
  return { ...model, columns, trees, target: placeOf[model.target] };
}

function categoryColumn(name: string, levels: string[]): CategoryStandIn['column'] {
  const exact = levels.some((label) => Number.isNaN(Number(label)));
  return { name, type: 'category', levels, exact, used: true, missing: 0 };
}

/** pandas writes a column of booleans, which the libraries take as 0 and 1, in words. */
export function booleansIn(model: Model, file: Glimpse): CategoryStandIn[] {
  const find = nameFinder(file.names);
  return model.columns.flatMap(({ name, type, used }, column) => {
    const cells = (used && type === 'number' && file.cells[find(name) ?? -1]) || [];
    if (cells.length === 0 || !cells.every((cell) => /^(true|false)$/i.test(cell))) return [];
    const parts = new Map([[column, (level: number) => (level < 2 ? level : NaN)]]);
    return { column: { ...categoryColumn(name, ['False', 'True']), exact: false }, parts };
  });
}

/** Columns that the file lacks and that `pd.get_dummies` made from one that it has: its name, _ and a label. */
export function dummiesIn(model: Model, file: Glimpse): CategoryStandIn[] {
  const find = nameFinder(file.names);
  const own = new Set(inputColumnsOf(model).map(({ name }) => find(name)));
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

function dummyRecoding(file: Glimpse, source: number, suffixes: Map<number, string>): CategoryStandIn {
  // LightGBM writes each space in a name as an underscore.
  const spelled = new Map(file.cells[source].map((cell) => [cell.replaceAll(' ', '_'), cell]));
  const labelOf = (suffix: string): string => spelled.get(suffix) ?? suffix;
  const named = [...suffixes.values()].filter((suffix) => suffix !== 'nan').map(labelOf);
  const others = file.cells[source].filter((cell) => !named.includes(cell));
  // With drop_first, one label has no dummy.
  const levels = others.length === 1 ? [...others, ...named] : named;
  const spellings = levels
    .filter((label) => label.includes('_') && !spelled.has(label))
    .map((label): [string, string] => [label.replaceAll('_', ' '), label]);
  const parts: CategoryStandIn['parts'] = new Map();
  for (const [column, suffix] of suffixes) {
    parts.set(column, (level) =>
      Number(suffix === 'nan' ? Number.isNaN(level) : levels[level] === labelOf(suffix)),
    );
  }
  return { column: { ...categoryColumn(file.names[source], levels), spellings }, parts };
}
