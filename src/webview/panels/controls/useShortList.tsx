import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { formatCount } from '../../../present/numbers';

const STEP = 100;

/** The start of a long list, and the buttons that show more or less of it. */
export function useShortList<Item>(items: readonly Item[], first: number): { shown: Item[]; more?: VNode } {
  const [steps, setSteps] = useState(0);
  // The button would take the room of the one item that it hid.
  if (items.length <= first + 1) return { shown: [...items] };
  const shown = items.slice(0, first + steps * STEP);
  const hidden = items.length - shown.length;
  const next = hidden > STEP ? `${STEP} more of ${formatCount(hidden)}` : `${hidden} more`;
  const more = (
    <button class="link p-more" onClick={() => setSteps(hidden > 0 ? steps + 1 : 0)}>
      {hidden > 0 ? `Show ${next}` : 'Show fewer'}
    </button>
  );
  return { shown, more };
}
