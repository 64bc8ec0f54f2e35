import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { RowSelection } from '../../../explain/types';
import type { Model } from '../../../model/model';
import type { NodePath, Tree } from '../../../model/tree';
import type { HostApi } from '../../../present/protocol';
import { RowTable } from '../host/RowTable';

interface Props {
  model: Model;
  tree: Tree;
  node: number;
  path: NodePath;
  host: HostApi;
  /** Which of the model's trees it is. */
  member?: number;
}

export function RowsOfNode({ model, tree, node, path, host, member }: Props): VNode {
  const [ticked, setTicked] = useState(false);
  // A predicted number is nearer or further, but never simply wrong.
  const canBeWrong = model.task === 'classification';
  const onlyWrong = ticked && canBeWrong;
  const worstFirst = ticked && !canBeWrong;
  const selection = useMemo(
    (): RowSelection => ({ kind: 'node', path, onlyWrong, worstFirst, tree: member }),
    [path, onlyWrong, worstFirst, member],
  );
  const asked = tree.lineage(node).flatMap((step) => (tree.isLeaf(step) ? [] : tree.column[step]));
  return (
    <>
      <label class="p-check">
        <input type="checkbox" checked={ticked} onChange={() => setTicked(!ticked)} />
        {canBeWrong ? 'Only wrong predictions' : 'Largest errors first'}
      </label>
      <RowTable
        {...{ model, selection, host }}
        leading={[...new Set(asked)].map((column) => model.columns[column].name)}
        empty={
          onlyWrong
            ? 'The tree gets none of these rows wrong.'
            : `No ${model.origin ? 'attached' : 'training'} row comes here.`
        }
      />
    </>
  );
}
