import type { VNode } from 'preact';
import type { TreeEdit } from '../../../explain/types';
import type { TreeNode } from '../../../model/node';
import type { NodePath } from '../../../model/tree';
import type { HostApi } from '../../../present/protocol';
import { useEdit } from '../host/FromHost';

interface Props {
  node: TreeNode;
  path: NodePath;
  host: HostApi;
}

/** Whether any split of a node's rows could tell them apart. */
export function isDivisible({ stop }: TreeNode): boolean {
  return stop?.reason !== 'pure' && stop?.reason !== 'empty' && stop?.reason !== 'inseparable';
}

export function ReshapeButtons({ node, path, host }: Props): VNode | null {
  const { apply, busy, notice } = useEdit(host, node);
  if (!isDivisible(node)) return null;
  const button = (label: string, hint: string, edit: TreeEdit): VNode => (
    <button class="secondary" title={hint} aria-disabled={busy} onClick={() => apply(edit)}>
      {label}
    </button>
  );
  // One button turns into the other, so that the keyboard's focus outlives the edit.
  return (
    <div class="p-reshape">
      <div class="p-buttons" role="group" aria-label="Reshape">
        {node.split
          ? button('Prune here', 'Make this node a leaf', { kind: 'prune', path })
          : button('Grow from here', 'Add the best split', { kind: 'grow', path, fully: false })}
        {button('Grow fully', 'Grow this branch as far as it goes', {
          kind: 'grow',
          path,
          fully: true,
        })}
      </div>
      {notice}
    </div>
  );
}
