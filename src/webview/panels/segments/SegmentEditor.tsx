import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { overruledTo } from '../../../model/answer';
import { classesOf, type Model } from '../../../model/model';
import { segmentName } from '../../../model/segmentNames';
import { classTitle } from '../../../present/explain';
import type { HostApi } from '../../../present/protocol';
import { Choice } from '../controls';
import { useEdit } from '../host/FromHost';

/** Names a leaf, and overrules its decision. */
export function SegmentEditor({ model, leaf, host }: { model: Model; leaf: number; host: HostApi }): VNode {
  const [tree] = model.trees;
  const path = tree.pathOf(leaf);
  const subject = `${leaf} ${segmentName(tree, leaf)}`;
  const { apply, notice } = useEdit(host, subject);
  const [draft, setDraft] = useState<{ subject: string; name: string }>();
  return (
    <div class="p-segment-editor">
      <div class="p-buttons">
        <label>
          Name{' '}
          <input
            type="text"
            placeholder={segmentName(tree, leaf)}
            value={draft?.subject === subject ? draft.name : (tree.arrays.notes[leaf]?.segment ?? '')}
            onInput={({ currentTarget }) => setDraft({ subject, name: currentTarget.value })}
            onChange={({ currentTarget }) => apply({ kind: 'name', path, name: currentTarget.value })}
          />
        </label>
        {tree.hasClasses && model.training && (
          <label>
            Predicts{' '}
            <Choice
              label="Predicts"
              value={String(overruledTo(tree, leaf) ?? '')}
              choices={[
                ['', 'by its rates'],
                ...classesOf(model).map(
                  (_, label) => [String(label), `always ${classTitle(model, label)}`] as const,
                ),
              ]}
              onChange={(label) =>
                apply({ kind: 'overrule', path, decides: label ? Number(label) : undefined })
              }
            />
          </label>
        )}
      </div>
      {notice}
    </div>
  );
}
