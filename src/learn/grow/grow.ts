import TinyQueue from 'tinyqueue';
import { asLeaf, weightOf, type Stop, type TreeNode } from '../../model/node';
import type { NodeArrays } from '../../model/nodeArrays';
import type { Settings } from '../../model/training';
import { TreeWriter } from '../../model/treeWriter';
import { Builder, isOpen, type Bud } from './builder';
import type { Dataset } from './dataset';
import { growthOf } from './growth';
import type { Slice } from './slice';

export interface Grown {
  nodes: NodeArrays;
  /** The nodes in the order in which they were split, where that is not pre-order. */
  splits?: number[];
}

/** Grows a whole tree on this thread, and uses up the slice. */
export function growRows(data: Dataset, settings: Settings, slice: Slice): Grown {
  const builder = new Builder(growthOf(data, settings, slice), slice.count);
  const root = builder.bud(slice, 0);
  if (settings.maxLeaves !== undefined) return growBestFirst(builder, [root], settings.maxLeaves);
  return { nodes: growDepthFirst(builder, root) };
}

/** Grows a bud depth first, as far as the settings allow. */
export function growDepthFirst(builder: Builder, root: Bud, writer = new TreeWriter()): NodeArrays {
  const pending = [root];
  for (let bud = pending.pop(); bud; bud = pending.pop()) {
    if (isOpen(bud)) {
      const children = builder.expand(bud);
      for (let branch = children.length - 1; branch >= 0; branch--) pending.push(children[branch]);
    }
    writer.push(bud.node);
  }
  return writer.finish();
}

/** `nodes` has each root's subtree in turn. */
export interface BestFirstGrowth extends Required<Grown> {
  /** Where each root is in `nodes`, and where the last subtree ends. */
  starts: number[];
}

/** Grows several buds together, always making the split that removes the most impurity, up to a number of leaves. */
export function growBestFirst(
  builder: Builder,
  roots: Bud[],
  maxLeaves: number,
  atLimit: Stop = { reason: 'max-leaves' },
): BestFirstGrowth {
  const queue = new TinyQueue<{ node: TreeNode; children: Bud[]; value: number; age: number }>(
    [],
    (a, b) => b.value - a.value || a.age - b.age,
  );
  let age = 0;
  const consider = (bud: Bud): void => {
    const children = isOpen(bud) ? builder.expand(bud) : [];
    const { node } = bud;
    if (node.gain !== undefined)
      queue.push({ node, children, value: node.gain * weightOf(node), age: age++ });
  };
  roots.forEach(consider);

  const made = new Map<TreeNode, TreeNode[]>();
  let leaves = roots.length;
  for (let next = queue.pop(); next && leaves < maxLeaves; next = queue.pop()) {
    if (leaves + next.children.length - 1 > maxLeaves) continue;
    leaves += next.children.length - 1;
    made.set(
      next.node,
      next.children.map(({ node }) => node),
    );
    next.children.forEach(consider);
  }
  const writer = new TreeWriter();
  const placeOf = new Map<TreeNode, number>();
  const starts = [0];
  for (const root of roots) {
    for (const node of preOrder(root.node, (each) => made.get(each))) {
      placeOf.set(node, writer.size);
      writer.push(node.split && !made.has(node) ? asLeaf(node, atLimit) : node);
    }
    starts.push(writer.size);
  }
  return {
    nodes: writer.finish(),
    starts,
    splits: [...made.keys()].map((node) => placeOf.get(node) as number),
  };
}

export function preOrder<Item>(root: Item, childrenOf: (item: Item) => readonly Item[] | undefined): Item[] {
  const items: Item[] = [];
  const pending = [root];
  for (let item = pending.pop(); item !== undefined; item = pending.pop()) {
    items.push(item);
    const children = childrenOf(item) ?? [];
    for (let branch = children.length - 1; branch >= 0; branch--) pending.push(children[branch]);
  }
  return items;
}
