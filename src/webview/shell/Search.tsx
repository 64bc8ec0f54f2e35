import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Model } from '../../model/model';
import type { Tree } from '../../model/tree';
import { formatCount } from '../../present/numbers';
import { searchTree } from '../../present/search';
import type { Found } from '../canvas/boxStates';
import { IconButton } from '../Icon';

interface SearchProps {
  model: Model;
  tree: Tree;
  /** Changes each time that the user asks to search, which puts the cursor in the box. */
  asked: number;
  onFound: (found: Found | undefined) => void;
  onSelect: (node: number) => void;
  onClose: () => void;
}

/** Ctrl or Cmd with F. As in VS Code, a layout without Latin letters goes by the key's place. */
export function isFindKey({ key, code, ctrlKey, metaKey, shiftKey, altKey }: KeyboardEvent): boolean {
  const isF = /^[ -~]$/.test(key) ? key.toLowerCase() === 'f' : code === 'KeyF';
  return isF && (ctrlKey || metaKey) && !shiftKey && !altKey;
}

/** A find widget like the text editor's. */
export function Search({ model, tree, asked, onFound, onSelect, onClose }: SearchProps): JSX.Element {
  const [query, setQuery] = useState('');
  const [position, setPosition] = useState(0);
  const input = useRef<HTMLInputElement>(null);
  const matches = useMemo(() => searchTree(model, tree, query), [tree, query]);
  const at = Math.min(position, matches.length - 1);
  const goTo = (index: number): void => {
    if (matches.length === 0) return;
    const wrapped = (index + matches.length) % matches.length;
    setPosition(wrapped);
    onSelect(matches[wrapped]);
  };
  useLayoutEffect(() => {
    input.current?.focus();
    input.current?.select();
  }, [asked]);
  useLayoutEffect(() => goTo(0), [query]);
  useEffect(() => {
    onFound({ text: query.trim().toLowerCase(), nodes: new Set(matches) });
    return () => onFound(undefined);
  }, [matches]);
  const count =
    matches.length > 0 ? `${formatCount(at + 1)} of ${formatCount(matches.length)}` : 'No results';
  return (
    <div class="view-search" role="search" onKeyDown={({ key }) => key === 'Escape' && onClose()}>
      <input
        ref={input}
        type="text"
        aria-label="Find a column, value or class"
        placeholder="Column, value or class"
        value={query}
        onInput={(event) => setQuery(event.currentTarget.value)}
        onKeyDown={({ key, shiftKey }) => key === 'Enter' && goTo(at + (shiftKey ? -1 : 1))}
      />
      <span role="status">{query.trim() && count}</span>
      <IconButton icon="up" label="Previous match" onClick={() => goTo(at - 1)} />
      <IconButton icon="down" label="Next match" onClick={() => goTo(at + 1)} />
      <IconButton icon="close" label="Close search" onClick={onClose} />
    </div>
  );
}
