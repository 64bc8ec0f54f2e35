import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { Rival } from '../../../explain/types';
import type { Model } from '../../../model/model';
import { sameSplit, type TreeNode } from '../../../model/node';
import type { NodePath } from '../../../model/tree';
import { formatCut } from '../../../present/numbers';
import type { HostApi } from '../../../present/protocol';
import { useEdit } from '../host/FromHost';
import { cutHint, readCut } from './typedCut';

interface Props {
  model: Model;
  node: TreeNode;
  path: NodePath;
  host: HostApi;
  /** The picked column. Until the search has answered, the form is for the node's own. */
  rival: Rival | undefined;
}

export interface SplitForm {
  form?: VNode;
  /** The cut in the box, if it is a new one. */
  typed?: number;
  setCut?: (cut: number) => void;
}

/** The form that moves a node's cut, or splits it on the picked column. It stays at the foot of the panel. */
export function useSplitForm({ model, node, path, host, rival }: Props): SplitForm {
  const index = rival?.column ?? node.split?.column;
  const subject = useMemo(() => ({}), [node, index]);
  const editor = useEdit(host, subject);
  const [draft, setDraft] = useState<{ subject: object; text: string; refused?: true }>();
  if (index === undefined || rival?.ruledOut === 'constant') return {};

  const column = model.columns[index];
  const inUse = node.split?.column === index;
  const bestCut = rival?.split?.threshold;
  const cut = inUse ? node.split?.threshold : bestCut;
  const textOf = (value: number | undefined): string => (value === undefined ? '' : formatCut(column, value));
  const setCut = (value: number): void => setDraft({ subject, text: textOf(value) });
  const { text, refused } = draft?.subject === subject ? draft : { text: textOf(cut), refused: false };
  const retyped = text !== textOf(cut);
  // A cut that the panel wrote out keeps the digits that it did not show.
  const typed = !retyped ? undefined : text === textOf(bestCut) ? bestCut : readCut(column, text);
  const hasCut = column.type === 'number' || column.type === 'date';
  const unchanged = hasCut ? inUse && !retyped : !rival?.split || sameSplit(node.split, rival.split);
  if (unchanged && !hasCut) return {};

  const submit = (event: Event): void => {
    event.preventDefault();
    if (unchanged) return;
    if (typed === undefined && (retyped || !rival?.split)) setDraft({ subject, text, refused: true });
    else editor.apply({ kind: 'split', path, column: index, threshold: typed });
  };
  const form = (
    <form class="p-split" aria-label="Split" onSubmit={submit}>
      <div class="p-heading">
        <span class="p-name p-clip">{column.name}</span>
        {inUse && bestCut !== undefined && bestCut !== cut && (
          <button class="link" type="button" onClick={() => setCut(bestCut)}>
            Best cut: {textOf(bestCut)}
          </button>
        )}
      </div>
      <div class="p-buttons">
        {hasCut && (
          <label class="p-cut">
            Cut at
            <input
              type="text"
              spellcheck={false}
              value={text}
              aria-invalid={refused ?? false}
              onInput={(event) => setDraft({ subject, text: event.currentTarget.value })}
            />
          </label>
        )}
        <button class="secondary" type="submit" aria-disabled={unchanged || editor.busy}>
          {inUse && hasCut ? 'Move the cut' : 'Split on this column'}
        </button>
      </div>
      {refused && (
        <p class="p-notice" role="alert">
          {cutHint(column)}
        </p>
      )}
      {editor.notice}
    </form>
  );
  return { form, typed, setCut };
}
