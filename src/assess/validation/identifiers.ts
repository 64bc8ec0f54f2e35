import { keepRows, rowsUpTo } from '../../base/arrays';
import { wordsOf } from '../../table/names';
import type { Column, TrainingTable } from '../../table/table';
import { firstEqualRows } from '../equalRows';
import { sampleRows } from '../sample';
import type { Groups } from './splitters';

const INDIVIDUAL =
  '(?:patient|subject|participant|respondent|person|individual|customer|cust|client|user|member|employee|' +
  'student|player|speaker|donor|borrower|account|acct|household|device|machine|session|mrn|email)';
const NAMES_INDIVIDUAL = new RegExp(
  `(?:^| )${INDIVIDUAL}(?: ?(?:id|no|nr|nbr|num|number|key|code|ref|name|#))?$`,
);
const THING =
  '(?:order|product|item|movie|store|case|visit|policy|loan|claim|contract|invoice|serial|specimen)';
const NAMES_KEY = new RegExp(`(?:^| )(?:id|uuid|guid|key|${THING} ?(?:id|no|nr|nbr|num|number|#))$|^id `);
/** Whole numbers may be identifiers under these names too, if their rows are alike. */
const NAMES_SERIAL = /id$|(?:^| )(?:no|nr|nbr|num|number|code|ref|subj|#)$/;
/** The key of a kind of thing is a category: new rows will have the same ones. */
const NAMES_KIND = /(?:^| )(?:type|kind|category|class|status|source|reason|level|per|of)(?: |$)/;

/** With fewer values, a column is a category whatever its name. */
const LEAST_INDIVIDUALS = 8;
const LEAST_KEYS = 20;
/** The share of rows that must repeat an earlier row's identifier, for it to move a score. */
const LEAST_REPEATS = 0.02;
/** A column is a trait of the groups if their rows differ in it this much less than others do. */
const TRAIT = 0.1;
/** Less will do where the target is one. */
const NOISY_TRAIT = 0.5;
const PAIRS_COMPARED = 300;
/** Identifiers that cross, such as customers and products, soon link every row. */
const LARGEST_JOINED_SHARE = 0.05;

/** The columns that say whose row each is, where some have several: by name, or as the rows are so alike. */
export function repeatedIdentifiers(table: TrainingTable, weights: Float64Array | undefined): Column[] {
  const target = table.columns[table.target];
  const found = table.columns.flatMap((column) => {
    if (column === target || column.values === weights || !mayIdentify(column)) return [];
    const groups = groupRows([column], table.rowCount);
    const later = keepRows(rowsUpTo(groups.length), (row) => groups[row] !== row);
    const repeats = later.length;
    const values = table.rowCount - repeats - column.schema.missing;
    if (repeats < LEAST_REPEATS * table.rowCount || values < LEAST_INDIVIDUALS) return [];
    const pairs = pairsIn(groups, later);
    const isIdentifier =
      values >= leastValuesByName(column) || (values >= LEAST_KEYS && areAlike(table, column, pairs));
    return isIdentifier ? [{ column, likeness: repeats * (1 - difference(target, pairs)) }] : [];
  });
  const chosen: Column[] = [];
  const largestOf = (columns: Column[]): number => largestGroup(groupRows(columns, table.rowCount));
  for (const { column } of found.sort((a, b) => b.likeness - a.likeness)) {
    const fits = (): boolean =>
      largestOf([...chosen, column]) <=
      Math.max(LARGEST_JOINED_SHARE * table.rowCount, largestOf(chosen), largestOf([column]));
    if (chosen.length === 0 || fits()) chosen.push(column);
  }
  return chosen;
}

/** Rows that share a value of any of these columns, directly or through others. A blank is shared with none. */
export function groupRows(columns: readonly Column[], rowCount: number, copies?: Groups): Groups {
  const groups = copies?.slice() ?? rowsUpTo(rowCount);
  const firstOf = (row: number): number => {
    while (groups[row] !== row) row = groups[row] = groups[groups[row]];
    return row;
  };
  for (const { values } of columns) {
    const equals = firstEqualRows([values], rowCount);
    for (let row = 0; row < rowCount; row++) {
      if (equals[row] === row || Number.isNaN(values[row])) continue;
      const [a, b] = [firstOf(row), firstOf(equals[row])];
      groups[Math.max(a, b)] = Math.min(a, b);
    }
  }
  for (let row = 0; row < rowCount; row++) groups[row] = groups[groups[row]];
  return groups;
}

function mayIdentify(column: Column): boolean {
  const { schema, values } = column;
  if (values.length === 0 || schema.type === 'date') return false;
  const least = Math.min(LEAST_KEYS, leastValuesByName(column));
  if (schema.type !== 'number') return (schema.levels?.length ?? Infinity) >= least;
  return (
    (leastValuesByName(column) < Infinity || NAMES_SERIAL.test(wordsOf(schema.name))) &&
    values.every((value) => !(Math.abs(value % 1) > 0))
  );
}

function leastValuesByName({ schema }: Column): number {
  const words = wordsOf(schema.name);
  if (NAMES_KIND.test(words)) return Infinity;
  return NAMES_INDIVIDUAL.test(words) ? LEAST_INDIVIDUALS : NAMES_KEY.test(words) ? LEAST_KEYS : Infinity;
}

type Pair = [row: number, firstOfGroup: number];

/** Some of the rows that repeat a group, in random order. */
function pairsIn(groups: Groups, later: Int32Array): Pair[] {
  return Array.from(sampleRows(later.length, PAIRS_COMPARED), (at) => [later[at], groups[later[at]]]);
}

/**
 * Whether this column's value fixes most of what the tree sees of a row, and two columns at least. If it fixes the
 * target, one measurement is enough for the tree to know the group by.
 */
function areAlike({ columns, target }: TrainingTable, key: Column, pairs: Pair[]): boolean {
  const others = columns.filter((column) => column.schema.used && column !== key);
  const traitsAt = (most: number): Column[] => others.filter((column) => difference(column, pairs) <= most);
  const areMost = ({ length }: Column[]): boolean => length >= 2 && length > others.length / 2;
  if (difference(columns[target], pairs) > TRAIT) return areMost(traitsAt(TRAIT));
  const isFine = ({ schema, values }: Column): boolean =>
    !schema.levels && new Set(pairs.map(([row]) => values[row])).size >= LEAST_KEYS;
  return areMost(traitsAt(NOISY_TRAIT)) || traitsAt(TRAIT).some(isFine);
}

/** How much a column differs within the pairs, as a share of how much it differs between them. */
function difference({ schema, values }: Column, pairs: Pair[]): number {
  const gap = (a: number, b: number): number =>
    schema.levels ? Number(!Object.is(values[a], values[b])) : Math.abs(values[a] - values[b]) || 0;
  let within = 0;
  let between = 0;
  pairs.forEach(([row, first], at) => {
    within += gap(row, first);
    between += gap(row, pairs[(at + (pairs.length >> 1)) % pairs.length][1]);
  });
  return within < between ? within / between : 1;
}

function largestGroup(groups: Groups): number {
  const sizes = new Int32Array(groups.length);
  return groups.reduce((largest, first) => Math.max(largest, ++sizes[first]), 0);
}
