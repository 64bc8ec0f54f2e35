import { listStart, NEW_VALUE, type Slice } from './slice';

const MOST_BUCKETS = 4096;
/** Runs this short are left for one insertion sort at the end. */
const SHORT_RUN = 12;

/**
 * An exact, stable sort of rows by a column of doubles. It deals a run into buckets of equal width, then
 * does the same to each large bucket on its own range, which is several times faster than comparing.
 */
export class Sorter {
  /** Both hold the working copy in their first half, and space to deal into in their second. */
  private readonly keys: Float64Array;
  private readonly rows: Int32Array;
  private readonly buckets: Uint16Array;
  private readonly offsets = new Int32Array(MOST_BUCKETS + 1);

  constructor(private readonly capacity: number) {
    this.keys = new Float64Array(2 * capacity);
    this.rows = new Int32Array(2 * capacity);
    this.buckets = new Uint16Array(capacity);
  }

  /** Fills one of a slice's lists from its first. */
  sortList(slice: Slice, list: number, values: Float64Array): void {
    const known = this.gather(slice, values);
    const runs = [0, known];
    while (runs.length > 0) {
      const to = runs.pop() as number;
      this.deal(runs.pop() as number, to, runs);
    }
    insertionSort(this.keys, this.rows, known);
    this.write(slice.entries, listStart(slice, list), known, slice.count);
  }

  /** Loads the rows that have values, followed by the rest, and counts the former. */
  private gather({ entries, start, count }: Slice, values: Float64Array): number {
    const { keys, rows, capacity } = this;
    let known = 0;
    for (let i = 0; i < count; i++) {
      const entry = entries[start + i];
      const value = values[entry >> 1];
      if (Number.isNaN(value)) {
        rows[capacity + i - known] = entry;
      } else {
        // An infinity sorts as the extreme double, so that every range and cut is finite.
        keys[known] = Math.abs(value) === Infinity ? Math.sign(value) * Number.MAX_VALUE : value;
        rows[known++] = entry;
      }
    }
    rows.copyWithin(known, capacity, capacity + count - known);
    return known;
  }

  private deal(from: number, to: number, runs: number[]): void {
    const { keys, rows, offsets, capacity } = this;
    const bucketCount = Math.min(MOST_BUCKETS, 2 * (to - from));
    if (!this.countBuckets(from, to, bucketCount)) return;
    openBuckets(offsets, bucketCount, from, runs);
    scatter(keys, rows, this.buckets, offsets, from, to, capacity);
    keys.copyWithin(from, capacity + from, capacity + to);
    rows.copyWithin(from, capacity + from, capacity + to);
  }

  /** Gives each key its bucket, unless all are equal. */
  private countBuckets(from: number, to: number, bucketCount: number): boolean {
    const { keys, buckets, offsets } = this;
    let min = Infinity;
    let max = -Infinity;
    for (let i = from; i < to; i++) {
      const key = keys[i];
      if (key < min) min = key;
      if (key > max) max = key;
    }
    if (!(min < max)) return false;
    const shrink = max - min === Infinity ? 0.5 : 1;
    const low = min * shrink;
    const range = max * shrink - low;
    const last = bucketCount - 1;
    offsets.fill(0, 0, bucketCount);
    for (let i = from; i < to; i++) {
      const bucket = (((keys[i] * shrink - low) / range) * last) | 0;
      buckets[i] = bucket;
      offsets[bucket]++;
    }
    return true;
  }

  private write(entries: Int32Array, at: number, known: number, count: number): void {
    const { keys, rows } = this;
    let previous = NaN;
    for (let i = 0; i < known; i++) {
      entries[at + i] = rows[i] | (keys[i] === previous ? 0 : NEW_VALUE);
      previous = keys[i];
    }
    entries.set(rows.subarray(known, count), at + known);
  }
}

/** Turns bucket sizes into starts, and queues the buckets that are too long for insertion. */
function openBuckets(offsets: Int32Array, bucketCount: number, from: number, runs: number[]): void {
  let start = from;
  for (let bucket = 0; bucket < bucketCount; bucket++) {
    const size = offsets[bucket];
    offsets[bucket] = start;
    if (size > SHORT_RUN) runs.push(start, start + size);
    start += size;
  }
}

function scatter(
  keys: Float64Array,
  rows: Int32Array,
  buckets: Uint16Array,
  offsets: Int32Array,
  from: number,
  to: number,
  shift: number,
): void {
  for (let i = from; i < to; i++) {
    const place = shift + offsets[buckets[i]]++;
    keys[place] = keys[i];
    rows[place] = rows[i];
  }
}

function insertionSort(keys: Float64Array, rows: Int32Array, count: number): void {
  for (let i = 1; i < count; i++) {
    const key = keys[i];
    if (key >= keys[i - 1]) continue;
    const row = rows[i];
    let place = i;
    for (; place > 0 && keys[place - 1] > key; place--) {
      keys[place] = keys[place - 1];
      rows[place] = rows[place - 1];
    }
    keys[place] = key;
    rows[place] = row;
  }
}
