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

/** The most arguments to pass to one call, which takes them on the stack. */
const MOST_ARGUMENTS = 10_000;

/** The same as `lists.flat()`, which takes over ten times as long on long lists. */
export function joined<Item>(lists: readonly Item[][]): Item[] {
  let all: Item[] = [];
  for (let from = 0; from < lists.length; from += MOST_ARGUMENTS)
    all = all.concat(...lists.slice(from, from + MOST_ARGUMENTS));
  return all;
}
