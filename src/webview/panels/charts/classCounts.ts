import { classesOf, type Model } from '../../../model/model';
import { listOf } from '../../../present/conditions';
import { formatCount } from '../../../present/numbers';
import { classColour } from '../../../present/palette';
import type { Segment } from './Meter';

/** The classes that have rows, commonest first. */
export function commonestClasses(counts: readonly number[]): number[] {
  return [...counts.keys()].filter((label) => counts[label] > 0).sort((a, b) => counts[b] - counts[a]);
}

/** "49 versicolor and 5 virginica". */
export function describeCounts(model: Model, counts: readonly number[]): string {
  const labels = classesOf(model);
  const parts = commonestClasses(counts).map((label) => `${formatCount(counts[label])} ${labels[label]}`);
  return listOf(parts, 'and', 6);
}

/** A stacked bar of classes, on a scale where `whole` rows fill the width. */
export function classSegments(model: Model, counts: readonly number[], whole: number): Segment[] {
  const labels = classesOf(model);
  return counts.map((count, label) => ({
    share: count / whole,
    colour: classColour(label),
    title: count > 0 ? `${labels[label]}: ${formatCount(count)}` : undefined,
  }));
}
