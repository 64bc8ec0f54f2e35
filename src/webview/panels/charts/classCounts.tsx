import type { VNode } from 'preact';
import type { Model } from '../../../model/model';
import { classTitle, commonestClasses } from '../../../present/explain';
import { countOf } from '../../../present/numbers';
import { classColour } from '../../../present/palette';
import { useShortList } from '../longLists';
import type { MeterPart } from './Meter';

/** A stacked bar of classes, on a scale where `whole` rows fill the width. */
export function classSegments(model: Model, counts: readonly number[], whole: number): MeterPart[] {
  return counts.map((count, label) => ({
    share: count / whole,
    colour: classColour(label),
    title: count > 0 ? `${classTitle(model, label)}: ${countOf(count, 'row')}` : undefined,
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
          <li key={label} title={classTitle(model, label)}>
            <span class="swatch" style={{ background: classColour(label) }} />
            <span class="p-clip">{classTitle(model, label)}</span>{' '}
            <span class="muted">({countOf(counts[label], 'row')})</span>
          </li>
        ))}
      {more && <li>{more}</li>}
    </ul>
  );
}
