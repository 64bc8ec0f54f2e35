import type { VNode } from 'preact';
import { classesOf, type Model } from '../../../model/model';
import { listOf } from '../../../present/conditions';
import { formatCount } from '../../../present/numbers';
import { classColour } from '../../../present/palette';
import { useShortList } from '../longLists';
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

interface ClassLegendProps {
  model: Model;
  counts: readonly number[];
}

/** The classes that have rows, with their colours and counts, in the order in which bars stack them. */
export function ClassLegend({ model, counts }: ClassLegendProps): VNode {
  const { shown, more } = useShortList(commonestClasses(counts), 8);
  return (
    <ul class="p-legend">
      {shown
        .toSorted((a, b) => a - b)
        .map((label) => (
          <li key={label} title={classesOf(model)[label]}>
            <span class="swatch" style={{ background: classColour(label) }} />
            <span class="p-clip">{classesOf(model)[label]}</span>{' '}
            <span class="muted">({formatCount(counts[label])})</span>
          </li>
        ))}
      {more && <li>{more}</li>}
    </ul>
  );
}
