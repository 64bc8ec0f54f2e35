import { sharedFloat64, sharedInt32 } from '../../table/table';
import { listStart, rowOf, rowsOf, sliceOfRows, withNewValue, type Slice } from './slice';

/** A run up to this long gets a bucket for each key. A longer one gets few, so that each then fits in cache. */
const CACHED_RUN = 1 << 17;
const FEW_BUCKETS = 512;
/** Runs this short are left for one insertion sort at the end. */
const SHORT_RUN = 24;
/** By bucket, while one run is dealt. */
const offsets = new Int32Array(CACHED_RUN + 1);

/**
 * An exact, stable sort of rows by a column of doubles. It deals a run into buckets of equal width, then
 * does the same to each large bucket on its own range, which is several times faster than comparing.
 */
export class Sorter {
  /** Both hold the working copy in their first half, and space to deal from in their second. */
  private readonly keys: Float64Array;
  private readonly rows: Int32Array;
  private readonly buckets: Int32Array;
  /** Pairs of start and end. */
  private readonly runs: number[] = [];
  /** The range of the run being dealt. */
  private min = Infinity;
  private max = -Infinity;

  constructor(private readonly capacity: number) {
    // No other thread reads these, but large shared arrays go back to the system when they are freed.
    this.keys = sharedFloat64(2 * capacity);
    this.rows = sharedInt32(2 * capacity);
    this.buckets = sharedInt32(capacity);
  }

  /** Fills one of a slice's lists from its first. */
  sortList(slice: Slice, list: number, values: Float64Array): void {
    const { keys, rows, buckets } = this;
    const at = listStart(slice, list);
    const isShort = slice.count <= SHORT_RUN;
    const known = this.gather(slice, values, isShort ? 0 : this.capacity);
    for (let i = known; i < slice.count; i++) slice.entries[at + i] = buckets[i - known];
    if (!isShort) this.dealAll(known);
    insertionSort(keys, rows, known);
    writeEntries(keys, rows, known, slice.entries, at);
  }

  private dealAll(count: number): void {
    const { keys, rows, runs, capacity } = this;
    this.deal(0, count);
    while (runs.length > 0) {
      const to = runs.pop() as number;
      const from = runs.pop() as number;
      if (!this.measure(from, to)) continue;
      keys.copyWithin(capacity + from, from, to);
      rows.copyWithin(capacity + from, from, to);
      this.deal(from, to);
    }
  }

  /** Loads the rows that have values into one half, counts them, and parks the others in `buckets`. */
  private gather({ entries, start, count }: Slice, values: Float64Array, half: number): number {
    const { keys, rows, buckets } = this;
    let known = 0;
    let min = Infinity;
    let max = -Infinity;
    for (let i = 0; i < count; i++) {
      const entry = entries[start + i];
      let key = values[rowOf(entry)];
      if (!(key >= min && key <= max)) {
        if (Number.isNaN(key)) {
          buckets[i - known] = entry;
          continue;
        }
        // An infinity sorts as the extreme double, so that every range and cut is finite.
        key = Math.max(-Number.MAX_VALUE, Math.min(Number.MAX_VALUE, key));
        min = Math.min(min, key);
        max = Math.max(max, key);
        this.min = min;
        this.max = max;
      }
      keys[half + known] = key;
      rows[half + known++] = entry;
    }
    return known;
  }

  /** Finds a run's range, and says whether its keys differ. */
  private measure(from: number, to: number): boolean {
    const { keys } = this;
    let min = Infinity;
    let max = -Infinity;
    for (let i = from; i < to; i++) {
      const key = keys[i];
      if (key < min) min = key;
      if (key > max) max = key;
    }
    this.min = min;
    this.max = max;
    return min < max;
  }

  private deal(from: number, to: number): void {
    const lastBucket = to - from > CACHED_RUN ? FEW_BUCKETS : to - from;
    offsets.fill(0, 0, lastBucket + 1);
    this.countBuckets(from, to, lastBucket);
    this.openBuckets(from, lastBucket);
    this.scatter(from, to);
  }

  private countBuckets(from: number, to: number, lastBucket: number): void {
    const { keys, buckets, capacity, min, max } = this;
    const shrink = max - min === Infinity ? 0.5 : 1;
    const low = min * shrink;
    const range = max * shrink - low || 1;
    for (let i = from; i < to; i++) {
      const bucket = (((keys[capacity + i] * shrink - low) / range) * lastBucket) | 0;
      buckets[i] = bucket;
      offsets[bucket]++;
    }
  }

  /** Turns bucket sizes into starts, and queues the buckets that are too long for insertion. */
  private openBuckets(from: number, lastBucket: number): void {
    const { runs } = this;
    let start = from;
    for (let bucket = 0; bucket <= lastBucket; bucket++) {
      const size = offsets[bucket];
      offsets[bucket] = start;
      if (size > SHORT_RUN) runs.push(start, start + size);
      start += size;
    }
  }

  private scatter(from: number, to: number): void {
    const { keys, rows, buckets, capacity } = this;
    for (let i = from; i < to; i++) {
      const place = offsets[buckets[i]]++;
      keys[place] = keys[capacity + i];
      rows[place] = rows[capacity + i];
    }
  }
}

/** The rows in order of their values, with missing ones last. */
export function rowsSortedBy(values: Float64Array, rows: Int32Array): Int32Array {
  const slice = sliceOfRows(rows, 2);
  new Sorter(rows.length).sortList(slice, 1, values);
  return rowsOf(slice, 1);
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

function writeEntries(
  keys: Float64Array,
  rows: Int32Array,
  count: number,
  entries: Int32Array,
  at: number,
): void {
  let previous = -Infinity;
  for (let i = 0; i < count; i++) {
    const key = keys[i];
    entries[at + i] = withNewValue(rows[i], +(key > previous));
    previous = key;
  }
}
