import { countWhile } from '../../base/arrays';
import { sharedInt32 } from '../../table/table';
import { UNBOUNDED, type Bounds } from './monotone';

/**
 * A node's rows, in several orders. List 0 is in table order; each other list is sorted by one numeric
 * feature, with missing values last.
 */
export interface Slice {
  entries: Int32Array;
  lists: number;
  /** The distance in `entries` from one list to the next. */
  stride: number;
  start: number;
  count: number;
  /** The part of each row of list 0 that is here. Undefined while every row is whole. */
  shares: Float64Array | undefined;
  bounds: Bounds;
}

/** An entry is a row, and a bit that is set where its value differs from the one before: a search need read no value. */
const NEW_VALUE = 1;

export function entryOf(row: number): number {
  return row << 1;
}

export function rowOf(entry: number): number {
  return entry >> 1;
}

/** 1 if a cut can lie just before this entry, else 0. */
export function newValueBit(entry: number): number {
  return entry & NEW_VALUE;
}

/** Sets the entry's bit, if `bit` is 1. */
export function withNewValue(entry: number, bit: number): number {
  return entry | bit;
}

/** Whether a slice is worth a message to another thread. */
export function isLarge({ count, lists }: Slice): boolean {
  return count * lists >= 1 << 16;
}

export function listStart(slice: Slice, list: number): number {
  return list * slice.stride + slice.start;
}

export function allocateSlice(lists: number, count: number, shared: boolean): Slice {
  return sliceIn(shared ? sharedInt32(lists * count) : new Int32Array(lists * count), lists, count);
}

function sliceIn(entries: Int32Array, lists: number, count: number): Slice {
  return { entries, lists, stride: count, start: 0, count, shares: undefined, bounds: UNBOUNDED };
}

/** A slice of these rows, which must be in table order. Any list past the first is left to fill. */
export function sliceOfRows(rows: Int32Array, lists = 1, shared = false): Slice {
  const slice = allocateSlice(lists, rows.length, shared);
  listRows(slice, rows);
  return slice;
}

function listRows({ entries }: Slice, rows: Int32Array): void {
  for (let i = 0; i < rows.length; i++) entries[i] = entryOf(rows[i]);
}

/** The row at a place in the first list. */
export function rowAt({ entries, start }: Slice, place: number): number {
  return rowOf(entries[start + place]);
}

export function rowsOf(slice: Slice, list = 0): Int32Array {
  const rows = new Int32Array(slice.count);
  const from = listStart(slice, list);
  for (let i = 0; i < rows.length; i++) rows[i] = rowOf(slice.entries[from + i]);
  return rows;
}

/** Some of a slice's rows with their sorted lists, without sorting again. It takes over `room`. */
export function selectRows(
  sorted: Slice,
  rows: Int32Array,
  room: Int32Array = new Int32Array(sorted.lists * rows.length),
): Slice {
  const slice = sliceIn(room, sorted.lists, rows.length);
  listRows(slice, rows);
  const kept = new Uint8Array(rowOf(sorted.entries[sorted.start + sorted.count - 1]) + 1);
  for (let i = 0; i < rows.length; i++) kept[rows[i]] = 1;
  for (let list = 1; list < sorted.lists; list++) {
    filterList(
      sorted.entries,
      listStart(sorted, list),
      kept,
      slice.entries,
      listStart(slice, list),
      rows.length,
    );
  }
  return slice;
}

function filterList(
  source: Int32Array,
  from: number,
  kept: Uint8Array,
  out: Int32Array,
  at: number,
  count: number,
): void {
  let newValue = 0;
  for (let i = from, next = at; next < at + count; i++) {
    const entry = source[i];
    const keep = kept[rowOf(entry)];
    newValue |= newValueBit(entry);
    out[next] = entry | newValue;
    next += keep;
    newValue &= keep - 1;
  }
}

/** Where a sorted list's missing values start. */
export function endOfKnown(slice: Slice, list: number, values: Float64Array): number {
  const { entries, count } = slice;
  const from = listStart(slice, list);
  return from + countWhile(count, (place) => !Number.isNaN(values[rowOf(entries[from + place])]));
}

/** A slice's rows alone, in memory of their own, to divide without disturbing it. */
export function copySlice({ entries, start, count, shares, bounds }: Slice): Slice {
  return {
    entries: entries.slice(start, start + count),
    lists: 1,
    stride: count,
    start: 0,
    count,
    shares,
    bounds,
  };
}

/** A copy of a slice's rows, less a branch that still lies in its memory. */
export function sliceWithout(slice: Slice, { start, count }: Slice): Slice {
  const others = copySlice(slice);
  others.entries.copyWithin(start - slice.start, start - slice.start + count);
  others.count -= count;
  return others;
}

/**
 * Writes each entry to both sides and advances one, since a branch here would be mispredicted half the time.
 * This is the hottest loop, and two entries at a turn share the arrays' checks. The right side goes to `spare`.
 */
export function moveTwoWays(
  entries: Int32Array,
  from: number,
  count: number,
  sides: Uint8Array,
  spare: Int32Array,
): void {
  const last = (from + count - 1) | 0;
  let right = 0;
  let lastSide = 0;
  // Its low bit says whether the value has changed since the last entry that went to the other side.
  let changed = 0;
  for (let i = from; i <= last; i = (i + 2) | 0) {
    const first = entries[i];
    const second = entries[(i + +(i < last)) | 0];
    const firstSide = sides[rowOf(first)];
    const secondSide = sides[rowOf(second)];
    const firstIsNew = changed & (firstSide ^ lastSide);
    changed = first | (changed ^ firstIsNew);
    const secondIsNew = changed & (secondSide ^ firstSide);
    changed = second | (changed ^ secondIsNew);
    lastSide = secondSide;
    entries[(i - right) | 0] = spare[right] = first | firstIsNew;
    // An odd entry is not left until after the loop: V8 would compile the loop before it had seen that code.
    if (i === last) break;
    right = (right + firstSide) | 0;
    entries[(i + 1 - right) | 0] = spare[right] = second | secondIsNew;
    right = (right + secondSide) | 0;
  }
}

/** A copy of a slice with all its lists, which takes over `room`. */
export function copyInto(room: Int32Array, slice: Slice): Slice {
  const { entries, lists, count, shares, bounds } = slice;
  for (let list = 0; list < lists; list++) {
    const from = listStart(slice, list);
    if (count > 32) room.set(entries.subarray(from, from + count), list * count);
    else for (let i = 0; i < count; i++) room[list * count + i] = entries[from + i];
  }
  return { entries: room, lists, stride: count, start: 0, count, shares, bounds };
}
