import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { formatCount } from '../../present/numbers';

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

const WORTH_FILTERING = 25;

/** The columns whose names hold what the user typed, and the box to type in if there are enough to need one. */
export function useNameFilter<Item>(
  items: readonly Item[],
  nameOf: (item: Item) => string,
): { matches: readonly Item[]; box?: VNode } {
  const [text, setText] = useState('');
  if (items.length < WORTH_FILTERING) return { matches: items };
  const wanted = text.trim().toLowerCase();
  const matches = items.filter((item) => nameOf(item).toLowerCase().includes(wanted));
  const box = (
    <div class="p-filter">
      <input
        type="search"
        aria-label="Filter columns"
        placeholder={`Filter ${formatCount(items.length)} columns`}
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
      />
      <p class="muted" role="status">
        {matches.length === 0 && 'No column has that in its name.'}
      </p>
    </div>
  );
  return { matches, box };
}
