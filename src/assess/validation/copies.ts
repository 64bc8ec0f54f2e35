import { seededRandom } from '../../base/random';
import type { Column, TrainingTable } from '../../table/table';
import { firstEqualRows, mixColumn } from '../equalRows';
import { sampleRows } from '../sample';
import type { Groups } from './splitters';

/** Below this share of the rows, equal rows barely move a score. */
export const LEAST_EQUAL_SHARE = 0.005;
const LEAST_COPY_SHARE = 0.01;
/** A table of fewer different rows is a list of the possible cases. */
const LEAST_DIFFERENT_ROWS = 30;
/** Columns that could tell apart 2^5 times more rows than there are may not repeat a row by chance. */
const SPARE_BITS = 5;
/** Copies are at least this many times as common as chance would make them. */
const TIMES_CHANCE = 5;
const ROWS_JUDGED = 5000;
const COLUMNS_JUDGED = 40;

/** A sample is drawn so that it would hold this many pairs, if just enough rows repeated to matter. */
const EXPECTED_PAIRS = 12;
const COLUMNS_SAMPLED = 4;

/** Rows that agree in every used column. */
export interface EqualRows {
  firsts: Groups;
  /** Whether they are one case written several times, and not separate cases that happen to agree. */
  areCopies: boolean;
}

const found = new WeakMap<TrainingTable, EqualRows | undefined>();

/** Undefined if too few rows are equal to matter. */
export function equalRowsIn(table: TrainingTable): EqualRows | undefined {
  if (!found.has(table)) found.set(table, findEqualRows(table));
  return found.get(table);
}

function findEqualRows({ columns, target, rowCount }: TrainingTable): EqualRows | undefined {
  const features = columns.filter(({ schema }) => schema.used);
  const values = features.map((column) => column.values);
  if (!mayRepeat(values, rowCount)) return undefined;
  const firsts = firstEqualRows(values, rowCount);
  const targets = columns[target].values;
  let copies = 0;
  let conflicts = 0;
  for (let row = 0; row < rowCount; row++) {
    if (firsts[row] === row) continue;
    if (targets[row] === targets[firsts[row]]) copies++;
    else conflicts++;
  }
  let areCopies: boolean | undefined;
  return {
    firsts,
    // On first use, since only validation asks.
    get areCopies() {
      return (areCopies ??=
        copies >= LEAST_COPY_SHARE * rowCount &&
        copies > TIMES_CHANCE * conflicts &&
        !agreeByChance(features, firsts, rowCount - copies - conflicts));
    },
  };
}

/** False when a random sample shows that too few rows repeat to matter, which spares a pass over a large table. */
function mayRepeat(features: readonly Float64Array[], rowCount: number): boolean {
  const share = Math.sqrt(EXPECTED_PAIRS / (LEAST_EQUAL_SHARE * rowCount));
  if (share > 0.25) return true;
  const random = seededRandom(0);
  const columns = features.slice(0, COLUMNS_SAMPLED);
  const keys = new Set<number>();
  const gapScale = 1 / Math.log(1 - share);
  for (let row = 0; row < rowCount; row += 1 + Math.floor(Math.log(1 - random()) * gapScale)) {
    // Equal rows get equal keys. Unequal ones rarely do, and then only cost the full pass.
    let key = 0;
    for (let i = 0; i < columns.length; i++) key = key * Math.PI + (columns[i][row] || 0);
    if (keys.has(key)) return true;
    keys.add(key);
  }
  return false;
}

/** Whether the columns are varied enough that separate cases would rarely agree in all of them. */
export function tellRowsApart(features: readonly Column[], differentRows: Int32Array): boolean {
  let bitsWanted = Math.log2(differentRows.length) + SPARE_BITS;
  const rows = sampleRows(differentRows.length, ROWS_JUDGED).map((at) => differentRows[at]);
  for (const { values } of features) {
    const cells = Float64Array.from(rows, (row) => values[row]);
    // A whole number or a label may be a category's only value, which a fraction is not.
    const selves = cells.some((cell) => Math.abs(cell % 1) > 0) ? 0 : rows.length;
    bitsWanted += Math.log2((2 * equalPairs(hashesOf(cells)) + selves) / rows.length ** 2);
    if (bitsWanted <= 0) return differentRows.length >= LEAST_DIFFERENT_ROWS;
  }
  return false;
}

/**
 * Related columns agree far more often than their variety suggests. But then many pairs of rows also agree in all
 * columns but one, and those say how many would agree in all by chance. Copies have no such near misses.
 */
function agreeByChance(features: readonly Column[], firsts: Groups, different: number): boolean {
  const differentRows = new Int32Array(different);
  for (let row = 0, at = 0; row < firsts.length; row++) if (firsts[row] === row) differentRows[at++] = row;
  if (!tellRowsApart(features, differentRows)) return true;

  const rows = sampleRows(firsts.length, ROWS_JUDGED);
  const cells = features.map(({ values }) => hashesOf(Float64Array.from(rows, (row) => values[row])));
  const whole = new Int32Array(rows.length);
  const spread = (column: number, at: number): number => Math.imul(cells[column][at], 2 * column + 1);
  for (const column of cells.keys()) for (let at = 0; at < rows.length; at++) whole[at] += spread(column, at);
  const equal = equalPairs(whole.slice());
  const pairs = (rows.length * (rows.length - 1)) / 2;
  return cells.slice(0, COLUMNS_JUDGED).some((hashes, column) => {
    const nearMisses = equalPairs(whole.map((hash, at) => hash - spread(column, at))) - equal;
    const agreement = (equalPairs(hashes.slice()) - equal) / (pairs - equal);
    return TIMES_CHANCE * nearMisses * agreement > equal * (1 - agreement);
  });
}

function hashesOf(cells: Float64Array): Int32Array {
  const hashes = new Int32Array(cells.length);
  mixColumn(hashes, cells);
  return hashes.map((hash) => Math.imul(hash ^ (hash >>> 16), 0x85ebca6b) ^ (hash >>> 13));
}

/** It sorts the hashes. */
function equalPairs(hashes: Int32Array): number {
  hashes.sort();
  let pairs = 0;
  for (let at = 1, run = 0; at < hashes.length; at++)
    pairs += run = hashes[at] === hashes[at - 1] ? run + 1 : 0;
  return pairs;
}
