// Whether a difference is more than luck. Every statistic here is on the scale of chi-square.
import { quantileNormal } from 'vega-statistics';
import { sum } from '../../base/arrays';
import type { NodeStats } from '../../model/nodeArrays';
import type { Groups } from '../validation/splitters';

/** A mean of fewer rows is too far from normal to be tested. */
const LEAST_ROWS_FOR_MEAN = 10;
const LEAST_GROUPS_TO_ESTIMATE = 5;

/** What chi-square passes with no more than this chance, by Wilson and Hilferty's approximation. */
export function chanceBar(chance: number, freedom = 1): number {
  if (freedom === 1) return quantileNormal(chance / 2) ** 2;
  const spread = 2 / (9 * freedom);
  return freedom * (1 - spread - quantileNormal(chance) * Math.sqrt(spread)) ** 3;
}

/** The G test of two rows of counts, with Williams's correction. Unlike Pearson's, it bears nearly empty cells. */
export function gStatistic(first: readonly number[], second: readonly number[]): number {
  const [a, b] = [sum(first), sum(second)];
  let [g, filled, reciprocals] = [0, 0, 0];
  first.forEach((count, bin) => {
    const both = count + second[bin];
    if (both <= 0) return;
    const term = (seen: number, total: number): number =>
      seen > 0 ? seen * Math.log((seen * (a + b)) / (both * total)) : 0;
    g += 2 * (term(count, a) + term(second[bin], b));
    filled++;
    reciprocals += (a + b) / both;
  });
  if (filled < 2 || a <= 0 || b <= 0) return 0;
  // The correction is for small tables. On a lopsided one it grows without limit, and would hide anything.
  const excess = (((a + b) / a + (a + b) / b - 1) * (reciprocals - 1)) / (6 * (a + b) * (filled - 1));
  return g / (1 + Math.min(excess, 0.25));
}

/** Some rows' values of one amount, or of 0 and 1 where `mean` is a share. */
export interface Moments {
  rows: number;
  mean: number;
  /** Absent for a share. */
  variance?: number;
}

/** A node's targets: their mean, or the share of one class. */
export function momentsAt(stats: NodeStats, node: number, label: number): Moments {
  const { samples, counts, mean, impurity } = stats;
  const rows = samples[node];
  if (mean) return { rows, mean: mean[node], variance: impurity[node] };
  const width = (counts?.length ?? 0) / samples.length;
  return { rows, mean: counts && label < width ? counts[node * width + label] / rows : 0 };
}

/** The rows of `whole` that are not in `part`. */
export function momentsWithout(whole: Moments, part: Moments): Moments {
  const rows = whole.rows - part.rows;
  const mean = (whole.rows * whole.mean - part.rows * part.mean) / rows;
  if (whole.variance === undefined || part.variance === undefined) return { rows, mean };
  const between = ((part.rows * rows) / whole.rows) * (mean - part.mean) ** 2;
  const squares = whole.rows * whole.variance - part.rows * part.variance - between;
  return { rows, mean, variance: Math.max(0, squares / rows) };
}

/** The same rows, as evidence: `worth` of them say as much as one independent row. */
export function discounted(moments: Moments, worth: number): Moments {
  return { ...moments, rows: moments.rows / worth };
}

/** How far apart two means or shares are. Both take the larger variance, since a small sample misses the tail. */
export function contrast(a: Moments, b: Moments): number {
  if (!(a.rows > 0 && b.rows > 0) || a.mean === b.mean) return 0;
  if (a.variance === undefined || b.variance === undefined) {
    const cells = ({ rows, mean }: Moments): number[] => [rows * mean, rows * (1 - mean)];
    return gStatistic(cells(a), cells(b));
  }
  const least = Math.min(a.rows, b.rows);
  if (least < LEAST_ROWS_FOR_MEAN) return 0;
  const t2 = (a.mean - b.mean) ** 2 / (Math.max(a.variance, b.variance) * (1 / a.rows + 1 / b.rows));
  // Wallace's approximation, from Student's t to the normal.
  return (least - 1) * Math.log1p(t2 / (least - 1));
}

/**
 * How many rows say as much as one independent row, where those of a group are alike in these amounts.
 * It is Kish's design effect, and at its worst where the groups are too few to show their likeness.
 */
export function designEffect(
  groups: Groups | undefined,
  rows: Int32Array,
  amounts: readonly ((row: number) => number)[],
): number {
  if (!groups || rows.length === 0) return 1;
  const sums = new Float64Array(groups.length);
  const squaredSums = (amountOf: (row: number) => number): number => {
    sums.fill(0);
    for (const row of rows) sums[groups[row]] += amountOf(row);
    return sums.reduce((total, each) => total + each * each, 0);
  };
  const worst = squaredSums(() => 1) / rows.length;
  const count = sums.reduce((total, size) => total + Math.sign(size), 0);
  let [together, apart] = [0, 0];
  for (const amountOf of amounts) {
    const mean = rows.reduce((total, row) => total + amountOf(row), 0) / rows.length;
    together += squaredSums((row) => amountOf(row) - mean);
    apart += rows.reduce((total, row) => total + (amountOf(row) - mean) ** 2, 0);
  }
  if (count < LEAST_GROUPS_TO_ESTIMATE || apart === 0) return worst;
  return Math.max(1, ((together / apart) * count) / (count - 1));
}
