import { sum } from '../../../base/arrays';
import type { ColumnPicture } from '../../../explain/types';
import { commonestClasses } from '../../../present/explain';
import { formatPlace } from '../../../present/numbers';
import type { ColumnSchema } from '../../../table/columnSchema';

export type Numbers = Extract<ColumnPicture, { kind: 'numbers' }>;

/** Where a bin starts. The last one ends where bin `bins.length` would start. */
export function binStart({ min, max, bins }: Numbers, bin: number): number {
  const along = bin / bins.length;
  return min * (1 - along) + max * along;
}

export function describeBin(column: ColumnSchema, picture: Numbers, bin: number): string {
  return [bin, bin + 1].map((edge) => formatPlace(column, binStart(picture, edge))).join(' to ');
}

/** Rows of each class, over all bins. */
export function classTotals({ bins }: Numbers): number[] {
  return (bins.at(0)?.counts ?? []).map((_, label) => sum(bins.map(({ counts }) => counts[label])));
}

/** The commonest classes, in order of their mean place along the axis, so that a good cut parts the list. */
export function classesByPlace(picture: Numbers, most: number): number[] {
  const totals = classTotals(picture);
  const places = totals.map(
    (total, label) => sum(picture.bins.map(({ counts }, bin) => bin * counts[label])) / total,
  );
  return commonestClasses(totals)
    .slice(0, most)
    .sort((a, b) => places[a] - places[b]);
}

/** The [cut, gain] whose cut is nearest to a value. */
export function nearestCut(curve: Numbers['curve'], value: number): [number, number] {
  return curve.reduce((best, next) => (Math.abs(next[0] - value) < Math.abs(best[0] - value) ? next : best));
}
