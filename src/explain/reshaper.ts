import { InputError } from '../base/errors';
import { isOpen, type Bud, type Builder } from '../learn/grow/builder';
import { growBestFirst } from '../learn/grow/grow';
import { copySlice, type Slice } from '../learn/grow/slice';
import type { Growth } from '../learn/search/rules';
import type { Split, Stop, TreeNode } from '../model/nodeSchema';
import type { Model } from '../model/schema';
import { asLeaf, branchCount, Tree } from '../model/tree';
import { InterruptibleBuilder, type Checkpoint } from './interruptible';
import { graft, MOST_GROWN_LEAVES } from './ladder';
import type { RowFinder } from './rowFinder';
import type { Shoots } from './types';

const BY_HAND: Stop = { reason: 'by-hand' };

/** Regrows parts of a tree with the real builder. Each edit returns a node's new subtree. */
export class Reshaper {
  private readonly builder: Builder;

  constructor(
    private readonly growth: Growth,
    private readonly rows: RowFinder,
    private readonly checkpoint: Checkpoint,
  ) {
    // Whoever asks for a split overrules the limits that stopped training there.
    const settings = { ...growth.settings, maxDepth: undefined, minGain: 0, minSamplesSplit: 2 };
    this.builder = new InterruptibleBuilder({ ...growth, settings }, checkpoint);
  }

  static prune(node: TreeNode): TreeNode[] {
    if (!node.split) throw new InputError('usage', 'This node is a leaf already.');
    return [asLeaf(node, BY_HAND)];
  }

  /** Splits each leaf under a node once, or as far as it goes. */
  grow(tree: Tree, node: number, fully: boolean): TreeNode[] {
    const subtree = new Tree(tree.nodes.slice(node, tree.end[node]));
    const slice = this.rows.sort(this.rows.at(tree, node));
    if (!fully && subtree.nodes.length === 1) {
      const bud = this.builder.bud(slice, 0);
      const children = isOpen(bud) ? this.builder.expand(bud) : [];
      if (children.length === 0) throw cannotGrow(bud.node);
      return [
        bud.node,
        ...children.map((child) => (isOpen(child) ? asLeaf(child.node, BY_HAND) : child.node)),
      ];
    }
    const { nodes } = graft(subtree, this.shoots(subtree, slice, fully ? MOST_GROWN_LEAVES : 1));
    if (nodes.length === subtree.nodes.length) throw cannotGrow(nodes[0]);
    return nodes;
  }

  /** Splits on a column. Moving a cut keeps the questions below; any other split regrows to as many leaves as before. */
  split(model: Model, tree: Tree, node: number, feature: number, threshold: number | undefined): TreeNode[] {
    const { builder } = this;
    const bud = builder.bud(this.rows.sort(this.rows.at(tree, node)), 0);
    const { name } = model.columns[this.growth.data.features[feature].column];
    const split =
      threshold === undefined
        ? this.bestSplit(bud, feature, name)
        : this.splitAt(bud, feature, threshold, name);
    const old = tree.nodes[node].split;
    const isMoved = threshold !== undefined && old?.threshold !== undefined && old.column === split.column;
    if (isMoved && branchCount(old) === branchCount(split)) return this.recount(tree, node, bud, split);
    const { gain, children } = builder.divide(bud, split);
    builder.moveLists(bud, children);
    const { subtrees } = growBestFirst(builder, children, tree.leaves[node]);
    return [{ ...bud.node, gain, split, stop: undefined }, ...subtrees.flat().map(stoppedByHand)];
  }

  /** A subtree's questions on the rows that a new split at its top sends them. One that now parts no rows goes. */
  private recount(tree: Tree, top: number, root: Bud, topSplit: Split): TreeNode[] {
    const nodes: TreeNode[] = [];
    const pending = [{ index: top, bud: root }];
    for (let next = pending.pop(); next; next = pending.pop()) {
      const { index, bud } = next;
      const old = tree.nodes[index];
      const split = index === top ? topSplit : old.split;
      // `divide` re-points `otherwise`, which below the top may already have routed new rows.
      const routing = index === top ? topSplit : split && { ...split };
      const { gain, children = [] } =
        routing && bud.node.samples > 0 ? this.builder.divide(bud, routing) : {};
      const parts = children.filter((child) => child.node.samples > 0).length > 1;
      const stop = parts ? undefined : (bud.node.stop ?? BY_HAND);
      nodes.push({ ...bud.node, ...(parts && { gain, split }), stop, edited: old.edited });
      for (let branch = children.length - 1; parts && branch >= 0; branch--) {
        pending.push({ index: tree.child(index, branch), bud: children[branch] });
      }
    }
    return nodes;
  }

  /** Grows a tree's leaves best first. It uses up the slice, which has the root's rows. */
  shoots(tree: Tree, slice: Slice, extraLeaves: number): Shoots {
    const grown = growBestFirst(this.builder, this.budsAtLeaves(tree, slice), tree.leaves[0] + extraLeaves);
    const leaves = tree.nodes.flatMap(({ split }, node) => (split ? [] : node));
    const subtrees: Shoots['subtrees'] = {};
    const placeOf = new Map<TreeNode, Shoots['order'][number]>();
    grown.subtrees.forEach((nodes, at) => {
      if (nodes.length === 1) return;
      subtrees[leaves[at]] = nodes.map(stoppedByHand);
      nodes.forEach((node, index) => placeOf.set(node, [leaves[at], index]));
    });
    return { subtrees, order: grown.splits.map((split) => placeOf.get(split) as Shoots['order'][number]) };
  }

  private budsAtLeaves(tree: Tree, root: Slice): Bud[] {
    const { partitioner } = this.builder;
    const buds: Bud[] = [];
    const pending = [root];
    for (const { split } of tree.nodes) {
      const slice = pending.pop() as Slice;
      if (!split) {
        buds.push(this.builder.bud(slice, 0));
        continue;
      }
      this.checkpoint();
      const parts = partitioner.divide(slice, split);
      for (let list = 1; list < slice.lists; list++) partitioner.moveList(slice, list);
      for (const part of parts.toReversed()) pending.push(part);
    }
    return buds;
  }

  private bestSplit(bud: Bud, feature: number, name: string): Split {
    const { search } = this.builder;
    search.node.focus(bud.slice, bud.node);
    if (!search.searchFeature(feature).found)
      throw new InputError('usage', `"${name}" offers no split of these rows.`);
    return search.splitOf(feature);
  }

  /** A given cut, with missing values where the algorithm would put them. */
  private splitAt(bud: Bud, feature: number, threshold: number, name: string): Split {
    const { column, list } = this.growth.data.features[feature];
    if (list === 0 || !Number.isFinite(threshold)) {
      throw new InputError('usage', 'A cut needs a column of numbers or dates, and a finite value.');
    }
    const [below, above, missing] = this.rows.divide(bud.slice, {
      column,
      threshold,
      missing: 2,
      otherwise: 0,
    });
    if (below.count === 0 || above.count === 0) {
      const side = below.count === 0 ? 'above' : 'at or below';
      throw new InputError(
        'usage',
        `Every value of "${name}" at this node is ${side} that cut, so it would split nothing.`,
      );
    }
    const policy = this.builder.rules.algorithm.missing;
    if (policy === 'spread') return { column, threshold, otherwise: 'spread' };
    const sides = missing.count === 0 ? [undefined] : policy === 'own-branch' ? [2] : [1, 0];
    const splits = sides.map((side): Split => ({ column, threshold, missing: side, otherwise: 0 }));
    const gains = splits.map(
      (split) => this.builder.divide({ ...bud, slice: copySlice(bud.slice) }, split).gain,
    );
    return splits[gains.indexOf(Math.max(...gains))];
  }
}

/** Here the limit on leaves is the edit's, not the user's setting. */
function stoppedByHand(node: TreeNode): TreeNode {
  return node.stop?.reason === 'max-leaves' ? asLeaf(node, BY_HAND) : node;
}

function cannotGrow({ impurity }: TreeNode): InputError {
  const cause =
    impurity === 0
      ? 'they all have the same answer'
      : 'no column offers a split that the algorithm would take';
  return new InputError('usage', `These rows cannot be split further: ${cause}.`);
}
