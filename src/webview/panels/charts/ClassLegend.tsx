import type { VNode } from 'preact';
import { classesOf, type Model } from '../../../model/model';
import { formatCount } from '../../../present/numbers';
import { classColour } from '../../../present/palette';
import { useShortList } from '../controls/useShortList';
import { commonestClasses } from './classCounts';

interface Props {
  model: Model;
  counts: readonly number[];
}

/** The classes that have rows, with their colours and counts, in the order in which bars stack them. */
export function ClassLegend({ model, counts }: Props): VNode {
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
