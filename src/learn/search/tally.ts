/**
 * A tally sums some rows: their number at `ROWS`, their weight at `WEIGHT`, and from `SUMS` on the weight of
 * each class or, for regression, the weighted differences from the node's mean.
 */
export type Tally = Float64Array;
export const ROWS = 0;
export const WEIGHT = 1;
export const SUMS = 2;

// Tallies are a few numbers long, where these loops beat the built-in methods.

export function clear(tally: Tally): void {
  for (let i = 0; i < tally.length; i++) tally[i] = 0;
}

export function copy(out: Tally, source: Float64Array, offset = 0): void {
  for (let i = 0; i < out.length; i++) out[i] = source[offset + i];
}

export function subtract(out: Tally, whole: Tally, part: Tally): void {
  for (let i = 0; i < out.length; i++) out[i] = whole[i] - part[i];
}
