import { sum } from '../../base/arrays';
import { arraysLike, mapArrays, partOf, type NodeArrays } from '../../model/nodeArrays';
import type { Settings } from '../../model/training';
import { TreeWriter } from '../../model/treeWriter';
import { sharedFloat64, sharedInt32 } from '../../table/table';
import { Builder, isOpen, type Bud } from '../grow/builder';
import type { Dataset } from '../grow/dataset';
import { growRows, preOrder, type Grown } from '../grow/grow';
import { growthOf, type Growth } from '../grow/growth';
import { isLarge, type Slice } from '../grow/slice';
import type { Pool } from './pool';

/** Subtrees for each thread, so that an unlucky large one does not leave the others idle. */
const SUBTREES_PER_THREAD = 2;
/** In figures: the most address space to set aside for a tree. */
const MOST_ROOM = 2 ** 26;

/**
 * Grows the same tree as `growRows`, from a slice in shared memory, which it uses up.
 * Threads share the columns of the largest nodes, then take whole subtrees.
 */
export async function growInParallel(
  data: Dataset,
  settings: Settings,
  slice: Slice,
  pool: Pool,
): Promise<Grown> {
  if (settings.maxLeaves !== undefined || !isLarge(slice)) return growRows(data, settings, slice);
  const growth = growthOf(data, settings, slice);
  const builder = new Builder(growth, slice.count);
  const root = builder.bud(slice, 0);
  const childrenOf = new Map<Bud, Bud[]>();
  const pending = [root].filter(isOpen);
  for (let bud = pending.pop(); bud; bud = pending.pop()) {
    if (
      pool.threads > 1 &&
      bud.slice.count * pool.threads * SUBTREES_PER_THREAD > slice.count &&
      isLarge(bud.slice)
    ) {
      const children = await expandByColumns(builder, growth, bud, pool);
      childrenOf.set(bud, children);
      for (const child of children) if (isOpen(child)) pending.push(child);
    }
  }

  const top = preOrder(root, (parent) => childrenOf.get(parent));
  return { nodes: await growSubtrees(growth, top, pool) };
}

/**
 * Grows the open buds among these, which are in pre-order. Each writes to its own stretch of one shared room, and
 * the gaps are then closed in place, so a tree of millions of nodes is never held twice. Unused room takes no memory.
 */
async function growSubtrees(growth: Growth, top: Bud[], pool: Pool): Promise<NodeArrays> {
  const nodesPerRow = Math.min(2, MOST_ROOM / (top[0].slice.count * (growth.data.classCount + 1)));
  const sizes = top.map((bud) => (isOpen(bud) ? Math.ceil(nodesPerRow * bud.slice.count) : 1));
  const room = mapArrays(
    arraysLike(top[0].node, 1),
    (array, width) =>
      (array instanceof Int32Array ? sharedInt32 : sharedFloat64)(sum(sizes) * width) as typeof array,
  );
  let end = 0;
  const stretches = top.map((bud, at) => ({
    bud,
    size: sizes[at],
    room: partOf(room, end, (end += sizes[at])),
  }));
  const open = stretches.filter(({ bud }) => isOpen(bud)).sort((a, b) => b.size - a.size);
  const input = { growth, buds: open.map(({ bud }) => bud), rooms: open.map((stretch) => stretch.room) };
  const grown = open.length > 0 ? await pool.run('subtrees', input, open.length) : [];

  // Splits of many branches can outgrow a stretch, and closing up would then overwrite the next.
  const allFit = open.every(({ size }, part) => grown[part].size <= size);
  const writer = new TreeWriter(top.length + sum(grown.map(({ size }) => size)), allFit ? room : undefined);
  const subtrees = new Map(open.map(({ bud }, part) => [bud, grown[part]]));
  for (const bud of top) {
    const subtree = subtrees.get(bud);
    if (subtree) writer.copy(subtree);
    else writer.push(bud.node);
  }
  return writer.finish();
}

async function expandByColumns(builder: Builder, growth: Growth, bud: Bud, pool: Pool): Promise<Bud[]> {
  const { candidates, node } = builder.search;
  const found = await pool.run('search', { growth, bud }, candidates.length);
  found.forEach((candidate, feature) => Object.assign(candidates[feature], candidate));
  node.focus(bud.slice, bud.node);
  const feature = builder.search.choose();
  const children = builder.decide(bud, feature);
  const { split } = bud.node;
  if (split && children.some(isOpen)) {
    const input = {
      data: growth.data,
      slice: bud.slice,
      split,
      seam: builder.search.seamOf(feature),
      children: children.map(({ slice }) => slice),
    };
    await pool.run('move', input, bud.slice.lists - 1);
  }
  return children;
}
