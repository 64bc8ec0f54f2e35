import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { formatCount } from '../../../present/numbers';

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
