import type { Dataset } from '../grow/dataset';
import { rowsSortedBy } from '../grow/sorter';

/** Rows in table order, each with its fold. A row in no fold, such as the training part of a holdout, has `count`. */
export interface Folds {
  rows: Int32Array;
  fold: Uint8Array;
  count: number;
}

/** A numeric target is stratified by tenths of its sorted values. */
const NUMBER_STRATA = 10;

/** Numbers from 0 up to 1: a Weyl sequence through MurmurHash3's finaliser. */
export function seededRandom(seed: number): () => number {
  let state = Math.imul(seed, 0x2545f491);
  return () => {
    state = (state + 0x9e3779b9) | 0;
    let bits = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  };
}

/** Deals rows into `count` folds that each mirror the target's distribution. */
export function dealFolds(data: Dataset, rows: Int32Array, count: number, seed: number): Folds {
  return deal(data, rows, count, seed, (place) => place % count);
}

/** Sets a stratified share of the rows aside as fold 0. Both parts get a row, if there are two. */
export function setAside(data: Dataset, rows: Int32Array, fraction: number, seed: number): Folds {
  const size = Math.min(rows.length - 1, Math.max(1, Math.round(fraction * rows.length)));
  const taken = (place: number): number => Math.round((place * size) / rows.length);
  return deal(data, rows, 1, seed, (place) => (taken(place + 1) > taken(place) ? 0 : 1));
}

function deal(
  data: Dataset,
  rows: Int32Array,
  count: number,
  seed: number,
  foldAt: (place: number) => number,
): Folds {
  const order = shuffleWithinStrata(data, rows, seededRandom(seed));
  const foldOfRow = new Uint8Array(data.rowCount);
  for (let place = 0; place < order.length; place++) foldOfRow[order[place]] = foldAt(place);
  const fold = new Uint8Array(rows.length);
  for (let i = 0; i < rows.length; i++) fold[i] = foldOfRow[rows[i]];
  return { rows, fold, count };
}

function shuffleWithinStrata(
  { targets, classCount }: Dataset,
  rows: Int32Array,
  random: () => number,
): Int32Array {
  const order = rowsSortedBy(targets, rows);
  const stratumSize = Math.max(NUMBER_STRATA, Math.ceil(rows.length / NUMBER_STRATA));
  let start = 0;
  for (let place = 1; place < order.length; place++) {
    const row = order[place];
    if (classCount > 0 ? targets[row] !== targets[order[start]] : place % stratumSize === 0) start = place;
    const other = start + Math.floor(random() * (place - start + 1));
    order[place] = order[other];
    order[other] = row;
  }
  return order;
}

export function rowsInFold({ rows, fold }: Folds, index: number): Int32Array {
  return keepRows(rows, (i) => fold[i] === index);
}

export function rowsOutsideFold({ rows, fold }: Folds, index: number): Int32Array {
  return keepRows(rows, (i) => fold[i] !== index);
}

/** Several times faster than a typed array's own `filter`. */
export function keepRows(rows: Int32Array, keepAt: (place: number) => boolean): Int32Array {
  const kept = new Int32Array(rows.length);
  let count = 0;
  for (let place = 0; place < rows.length; place++) if (keepAt(place)) kept[count++] = rows[place];
  return kept.subarray(0, count);
}
