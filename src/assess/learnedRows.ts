import { keepRows, rowsUpTo } from '../base/arrays';
import type { Model } from '../model/model';
import type { Column, Table } from '../table/table';
import { firstEqualRows } from './equalRows';
import { measure } from './measure';

/** The rows that a tree learned from, in a table that was read for the model. */
export interface LearnedFrom {
  table: Table;
  rows: Int32Array;
}

/** More matches than chance would give by this many standard errors are no chance. */
const STANDARD_ERRORS = 3;
const RARE_TWINS = 0.05;

/** By row of a table, 1 if the model learned from it. Undefined if that cannot be known. */
export function findLearnedRows(
  model: Model,
  table: Table,
  from: LearnedFrom | undefined,
): Uint8Array | undefined {
  return (from && matchRows(model, table, from)) ?? byCounts(model, table);
}

/**
 * Rows that equal a learned row. In a table of few kinds of row, new ones do too: as often as a learned row equals
 * another. Columns that were left out may then tell them apart.
 */
function matchRows(
  { columns, target, training }: Model,
  table: Table,
  from: LearnedFrom,
): Uint8Array | undefined {
  const shared = [...columns.keys()].filter((column) =>
    [table, from.table].every((each) => each.columns[column].values.length > 0),
  );
  const seen = shared.filter((column) => columns[column].used || column === target);
  const { copies, weightAs } = training?.settings ?? {};
  const attempts = [seen, ...(shared.length > seen.length ? [shared] : [])].map((compared) => {
    const firsts = firstEqualRows(
      compared.map((column) => stacked(from.table.columns[column], from.rows, table.columns[column])),
      from.rows.length + table.rowCount,
    );
    const times = new Int32Array(from.rows.length);
    for (let row = 0; row < times.length; row++) times[firsts[row]]++;
    const twins = copies ? 0 : times.length - times.filter((count) => count === 1).length;
    // One more twin than was seen, since a table without any may still have a coincidence to come.
    const chance = weightAs === 'counts' && compared === seen ? 1 : (twins + 1) / (times.length + 1);
    const matches = Uint8Array.from(firsts.subarray(times.length), (first) => Number(first < times.length));
    const excess = matches.reduce((count, match) => count + match, 0) - chance * table.rowCount;
    return {
      matches,
      chance,
      isReal: excess > STANDARD_ERRORS * Math.sqrt(table.rowCount * chance * (1 - chance)),
    };
  });
  attempts.sort((a, b) => a.chance - b.chance);
  const real = attempts.filter(({ isReal }) => isReal);
  // A column that was left out may have been numbered anew, so the test with fewer columns wins if it is as sure.
  const best = real.findLast(({ chance }) => chance < RARE_TWINS) ?? real.at(0);
  if (best) return best.matches;
  return attempts[0].matches.every(Boolean) ? undefined : new Uint8Array(table.rowCount);
}

/** Some rows of one table's column, then all of another's in the same codes. */
function stacked(first: Column, rows: Int32Array, second: Column): Float64Array {
  const values = new Float64Array(rows.length + second.values.length);
  rows.forEach((row, at) => (values[at] = first.values[row]));
  const codeOf = new Map(first.schema.levels?.map((label, code) => [label, code]));
  const codes = second.schema.levels?.map((label, code) => codeOf.get(label) ?? -1 - code);
  second.values.forEach((value, row) => (values[rows.length + row] = codes?.[value] ?? value));
  return values;
}

/** With no training file: a table that starts with the training rows, in any order, gives the tree's own counts. */
function byCounts(model: Model, table: Table): Uint8Array | undefined {
  const [{ stats, size }] = model.trees;
  const targets = table.columns[model.target].values;
  const rows = keepRows(rowsUpTo(table.rowCount), (row) => !Number.isNaN(targets[row])).subarray(
    0,
    Math.round(stats.samples[0]),
  );
  if (!model.training || size === 1 || stats.weight || rows.length < Math.round(stats.samples[0]))
    return undefined;
  const [found] = measure(model, table, rows);
  const agree = (key: 'samples' | 'counts' | 'mean'): boolean =>
    stats[key]?.every(
      (figure, at) => Math.abs(figure - (found[key]?.[at] ?? NaN)) <= 1e-9 * (1 + Math.abs(figure)),
    ) ?? true;
  if (!agree('samples') || !agree('counts') || !agree('mean')) return undefined;
  const learned = new Uint8Array(table.rowCount);
  for (const row of rows) learned[row] = 1;
  return learned;
}
