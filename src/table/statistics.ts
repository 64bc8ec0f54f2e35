import { binOf } from '../base/bins';
import type { ColumnSchema } from './columnSchema';

const BINS = 16;
const COMMONEST = 8;

export function countKnown(values: Float64Array): number {
  let known = 0;
  for (let row = 0; row < values.length; row++) if (!Number.isNaN(values[row])) known++;
  return known;
}

/** The first `most` different values, in order of appearance. */
export function distinctValues(values: Float64Array, most: number): number[] {
  const seen = new Set<number>();
  for (let row = 0; row < values.length && seen.size < most; row++) {
    if (!Number.isNaN(values[row])) seen.add(values[row]);
  }
  return [...seen];
}

export function areWhole(values: Float64Array): boolean {
  for (let row = 0; row < values.length; row++) {
    if (!Number.isInteger(values[row]) && !Number.isNaN(values[row])) return false;
  }
  return true;
}

type Summary = Pick<ColumnSchema, 'missing' | 'histogram'>;

/** Infinities count in the end bins. A short range of whole numbers gets a bin for each. */
export function summarizeValues(values: Float64Array): Summary {
  let min = Infinity;
  let max = -Infinity;
  let missing = 0;
  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    if (value < min && value !== -Infinity) min = value;
    if (value > max && value !== Infinity) max = value;
    if (Number.isNaN(value)) missing++;
  }
  if (min > max) return { missing };
  const bins = min === max || (max - min < BINS && areWhole(values)) ? max - min + 1 : BINS;
  const counts = new Uint32Array(bins);
  for (let row = 0; row < values.length; row++) {
    if (!Number.isNaN(values[row])) counts[binOf(values[row], min, max, bins)]++;
  }
  return { missing, histogram: { counts: [...counts], min, max } };
}

export function summarizeLevels(
  values: Float64Array,
  levels: readonly string[],
  withLabels: boolean,
): Summary {
  const counts = new Uint32Array(levels.length);
  let missing = 0;
  for (let row = 0; row < values.length; row++) {
    if (Number.isNaN(values[row])) missing++;
    else counts[values[row]]++;
  }
  if (levels.length === 0) return { missing };
  const commonest = [...levels.keys()].sort((a, b) => counts[b] - counts[a]).slice(0, COMMONEST);
  const labels = withLabels ? { labels: commonest.map((level) => levels[level]) } : {};
  return { missing, histogram: { counts: commonest.map((level) => counts[level]), ...labels } };
}
