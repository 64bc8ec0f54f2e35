import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Model } from '../../../model/model';
import type { Split } from '../../../model/node';
import type { NodePath } from '../../../model/tree';
import { branchLabel } from '../../../present/conditions';
import type { HostApi } from '../../../present/protocol';
import { Choice, Fold } from '../controls';
import { useEdit } from '../host/FromHost';
import { cutHint, readCut } from './typedCut';

interface Props {
  model: Model;
  split: Split;
  path: NodePath;
  host: HostApi;
}

function MoveCategory({ model, split, path, host }: Props): VNode {
  const { apply, busy, notice } = useEdit(host, split);
  const [choice, setChoice] = useState<{ level?: number; branch?: number }>({});
  const { groups = [] } = split;
  const { levels = [] } = model.columns[split.column];
  // The last category of one of two branches has nowhere to go.
  const members = groups.filter((group) => group.length > 1 || groups.length > 2).flat();
  const level = members.find((member) => member === choice.level) ?? members[0];
  const from = groups.findIndex((group) => group.includes(level));
  const branches = [...groups.keys(), groups.length].filter(
    (branch) => branch !== from && (branch < groups.length || groups[from].length > 1),
  );
  const branch = branches.find((each) => each === choice.branch) ?? branches[0];
  const titleOf = (each: number): string =>
    each < groups.length ? `the branch of ${branchLabel(model, split, each)}` : 'a branch of its own';
  return (
    <>
      <div class="p-buttons p-move">
        <Choice
          label="Category"
          value={String(level)}
          choices={members.map((member) => [String(member), levels[member]])}
          onChange={(member) => setChoice({ level: Number(member) })}
        />
        to
        <Choice
          label="Branch"
          value={String(branch)}
          choices={branches.map((each) => [String(each), titleOf(each)])}
          onChange={(each) => setChoice({ level, branch: Number(each) })}
        />
        <button
          class="secondary"
          aria-disabled={busy}
          onClick={() => apply({ kind: 'move', path, level, branch })}
        >
          Move
        </button>
      </div>
      {notice}
    </>
  );
}

function AddBand({ model, split, path, host }: Props): VNode {
  const { apply, busy, notice } = useEdit(host, split);
  const [{ text, refused }, setDraft] = useState({ text: '', refused: false });
  const column = model.columns[split.column];
  const submit = (event: Event): void => {
    event.preventDefault();
    const threshold = readCut(column, text);
    setDraft({ text, refused: threshold === undefined });
    if (threshold !== undefined) apply({ kind: 'band', path, threshold });
  };
  return (
    <>
      <form class="p-buttons" onSubmit={submit}>
        <label class="p-cut">
          Also cut at
          <input
            type="text"
            spellcheck={false}
            value={text}
            aria-invalid={refused}
            onInput={({ currentTarget }) => setDraft({ text: currentTarget.value, refused: false })}
          />
        </label>
        <button class="secondary" type="submit" aria-disabled={busy}>
          Add
        </button>
      </form>
      {refused && (
        <p class="p-notice" role="alert">
          {cutHint(column)}
        </p>
      )}
      {notice}
    </>
  );
}

/** Changes which rows a node's branches take, and keeps the questions below. */
export function BranchEdits(props: Props): VNode | null {
  const { groups, threshold } = props.split;
  if (threshold !== undefined) {
    return (
      <Fold title="Add a band">
        <AddBand {...props} />
      </Fold>
    );
  }
  return groups && groups.flat().length > 2 ? (
    <Fold title="Move a category">
      <MoveCategory {...props} />
    </Fold>
  ) : null;
}
