import { sum } from '../../base/arrays';
import type { Settings } from '../../model/training';
import { TreeWriter } from '../../model/treeWriter';
import { Builder, isOpen, type Bud } from '../grow/builder';
import type { Dataset } from '../grow/dataset';
import { growRows, preOrder, type Grown } from '../grow/grow';
import { growthOf, type Growth } from '../grow/growth';
import { isLarge, type Slice } from '../grow/slice';
import type { Pool } from './pool';

/** Subtrees for each thread, so that an unlucky large one does not leave the others idle. */
const SUBTREES_PER_THREAD = 2;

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
  if (pool.threads === 1 || settings.maxLeaves !== undefined || !isLarge(slice))
    return growRows(data, settings, slice);
  const growth = growthOf(data, settings, slice);
  const builder = new Builder(growth, slice.count);
  const root = builder.bud(slice, 0);
  const childrenOf = new Map<Bud, Bud[]>();
  const buds: Bud[] = [];
  const pending = [root].filter(isOpen);
  for (let bud = pending.pop(); bud; bud = pending.pop()) {
    if (bud.slice.count * pool.threads * SUBTREES_PER_THREAD > slice.count && isLarge(bud.slice)) {
      const children = await expandByColumns(builder, growth, bud, pool);
      childrenOf.set(bud, children);
      for (const child of children) if (isOpen(child)) pending.push(child);
    } else {
      buds.push(bud);
    }
  }

  buds.sort((a, b) => b.slice.count - a.slice.count);
  const grown = await pool.run('subtrees', { growth, buds }, buds.length);
  const subtrees = new Map(buds.map((bud, part) => [bud, grown[part]]));
  const top = preOrder(root, (parent) => childrenOf.get(parent));
  const writer = new TreeWriter(sum(top.map((bud) => subtrees.get(bud)?.size ?? 1)));
  for (const bud of top) {
    const subtree = subtrees.get(bud);
    if (subtree) writer.copy(subtree);
    else writer.push(bud.node);
  }
  return { nodes: writer.finish() };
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
