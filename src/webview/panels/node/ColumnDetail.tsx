import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { ColumnPicture, Rival } from '../../../explain/types';
import type { Model } from '../../../model/model';
import type { TreeNode } from '../../../model/node';
import type { NodePath } from '../../../model/tree';
import type { Division } from '../../../present/arithmetic';
import { formatCut } from '../../../present/numbers';
import type { HostApi } from '../../../present/protocol';
import { sameSplit } from '../../../present/verdict';
import { FromHost, useEdit } from '../host/FromHost';
import { BranchBars, CategoryBars } from './BarRows';
import { NumberPicture } from './NumberPicture';
import { cutHint, readCut } from './typedCut';

interface Props {
  model: Model;
  node: TreeNode;
  path: NodePath;
  host: HostApi;
  rival: Rival;
  division: Division | undefined;
}

/** The picked column's picture, and the form that splits on it. */
export function ColumnDetail({ model, node, path, host, rival, division }: Props): VNode {
  const column = model.columns[rival.column];
  const editor = useEdit(host, rival);
  const [draft, setDraft] = useState<{ rival: Rival; text: string; refused?: true }>();

  const cut = division?.split.threshold;
  const bestCut = rival.split?.threshold;
  const textOf = (value: number | undefined): string => (value === undefined ? '' : formatCut(column, value));
  const { text, refused } = draft?.rival === rival ? draft : { text: textOf(cut), refused: false };
  const retyped = text !== textOf(cut);
  // A cut that the panel wrote out keeps the digits that it did not show.
  const typed = !retyped ? undefined : text === textOf(bestCut) ? bestCut : readCut(column, text);
  const hasCut = column.type === 'number' || column.type === 'date';
  const inUse = node.split?.column === rival.column;
  const unchanged = hasCut ? inUse && !retyped : sameSplit(node.split, rival.split);

  function submit(event: Event): void {
    event.preventDefault();
    if (unchanged) return;
    if (typed === undefined && (retyped || !rival.split)) setDraft({ rival, text, refused: true });
    else editor.apply({ kind: 'split', path, column: rival.column, threshold: typed });
  }

  const draw = (picture: ColumnPicture): VNode =>
    picture.kind === 'categories' ? (
      <CategoryBars model={model} picture={picture} division={division} />
    ) : (
      <>
        <NumberPicture
          {...{ model, picture, division, typed }}
          onPickCut={(value) => setDraft({ rival, text: textOf(value) })}
        />
        {division && <BranchBars model={model} division={division} missing={picture.missing} />}
      </>
    );

  return (
    <div class="p-detail">
      <h4>{column.name}</h4>
      <FromHost
        host={host}
        ask={(ticket) => host.picture(path, rival.column, ticket)}
        about={[rival]}
        waiting="Drawing the column…"
      >
        {draw}
      </FromHost>
      {rival.ruledOut !== 'constant' && (hasCut || (rival.split && !unchanged)) && (
        <form class="p-buttons" onSubmit={submit}>
          {hasCut && (
            <label class="p-cut">
              Cut at
              <input
                type="text"
                spellcheck={false}
                value={text}
                aria-invalid={refused ?? false}
                onInput={(event) => setDraft({ rival, text: event.currentTarget.value })}
              />
            </label>
          )}
          <button class="secondary" type="submit" aria-disabled={unchanged || editor.busy}>
            {inUse && hasCut ? 'Move the cut' : 'Split on this column'}
          </button>
          {inUse && bestCut !== undefined && bestCut !== cut && (
            <button class="link" type="button" onClick={() => setDraft({ rival, text: textOf(bestCut) })}>
              Best cut: {textOf(bestCut)}
            </button>
          )}
        </form>
      )}
      {refused && (
        <p class="p-notice" role="alert">
          {cutHint(column)}
        </p>
      )}
      {editor.notice}
    </div>
  );
}
