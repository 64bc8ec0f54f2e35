/** For the short arrays that each node needs, this is several times faster than `fill`. */
export function zeros(length: number): number[] {
  const values = new Array<number>(length);
  for (let i = 0; i < length; i++) values[i] = 0;
  return values;
}

export function sum(values: readonly number[]): number {
  let total = 0;
  for (let i = 0; i < values.length; i++) total += values[i];
  return total;
}

/** How many places from 0 pass a test that holds up to some place and fails from there on. */
export function countWhile(length: number, holds: (place: number) => boolean): number {
  let low = 0;
  for (let high = length; low < high;) {
    const middle = (low + high) >> 1;
    if (holds(middle)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Several times faster than a typed array's own `filter`. */
export function keepRows(rows: Int32Array, keepAt: (place: number) => boolean): Int32Array {
  const kept = new Int32Array(rows.length);
  let count = 0;
  for (let place = 0; place < rows.length; place++) if (keepAt(place)) kept[count++] = rows[place];
  return kept.subarray(0, count);
}

/** 0, 1, 2 and so on. */
export function rowsUpTo(count: number): Int32Array {
  const rows = new Int32Array(count);
  for (let row = 0; row < count; row++) rows[row] = row;
  return rows;
}

/** Each different value with how often it comes, in order of first appearance. */
export function countsOf<Value>(values: Iterable<Value>): [Value, number][] {
  const counts = new Map<Value, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts];
}
