import { InputError } from '../base/errors';
import { isOpen, type Bud, type Builder } from '../learn/grow/builder';
import { growBestFirst, type Grown } from '../learn/grow/grow';
import type { Growth } from '../learn/grow/growth';
import { measureRows, sendDown } from '../learn/grow/measure';
import { copySlice, type Slice } from '../learn/grow/slice';
import type { Model } from '../model/model';
import { asLeaf, branchCount, type Split, type Stop, type TreeNode } from '../model/node';
import { nodeAt } from '../model/nodeArrays';
import { Tree } from '../model/tree';
import { TreeWriter } from '../model/treeWriter';
import { InterruptibleBuilder, type Checkpoint } from './interruptible';
import { MOST_GROWN_LEAVES } from './ladder';
import { withLevelMoved } from './policy';
import type { RowFinder } from './rowFinder';

const BY_HAND: Stop = { reason: 'by-hand' };
const BELOW_EDIT: Stop = { reason: 'below-edit' };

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

  static prune(node: TreeNode): Tree {
    if (!node.split) throw new InputError('usage', 'This node is a leaf already.');
    return Tree.of([asLeaf(node, BY_HAND)]);
  }

  /** Splits each leaf under a node once, or as far as it goes. */
  grow(tree: Tree, node: number, fully: boolean): Tree {
    const slice = this.rows.sort(this.rows.at(tree, node));
    if (!fully && tree.isLeaf(node)) {
      const bud = this.builder.bud(slice, 0);
      const children = isOpen(bud) ? this.builder.expand(bud) : [];
      if (children.length === 0) throw cannotGrow(bud.node);
      return Tree.of([
        bud.node,
        ...children.map((child) => (isOpen(child) ? asLeaf(child.node, BELOW_EDIT) : child.node)),
      ]);
    }
    const { nodes, splits } = this.shoots(tree.subtree(node), slice, fully ? MOST_GROWN_LEAVES : 1);
    if (splits.length === 0) throw cannotGrow(tree.node(node));
    return new Tree(nodes);
  }

  /** Splits on a column. Moving a cut keeps the questions below; any other split regrows to as many leaves as before. */
  split(model: Model, tree: Tree, node: number, feature: number, threshold: number | undefined): Tree {
    const { builder } = this;
    const bud = builder.bud(this.rows.sort(this.rows.at(tree, node)), 0);
    const { name } = model.columns[this.growth.data.features[feature].column];
    const split =
      threshold === undefined
        ? this.bestSplit(bud, feature, name)
        : this.splitAt(bud, feature, threshold, name);
    const old = tree.split(node);
    const isMoved = threshold !== undefined && old?.threshold !== undefined && old.column === split.column;
    if (isMoved && branchCount(old) === branchCount(split))
      return this.recount(bud, split, branchesOf(tree, node));
    const { gain, children } = builder.divide(bud, split);
    builder.moveLists(bud, children);
    const writer = new TreeWriter();
    writer.push({ ...bud.node, gain, split, stop: undefined });
    writer.copy(growBestFirst(builder, children, tree.leaves[node], BELOW_EDIT).nodes);
    return new Tree(writer.finish());
  }

  /** Sends a category down another branch. */
  move(tree: Tree, node: number, level: number, branch: number): Tree {
    const { split, origins } = withLevelMoved(tree.split(node), level, branch);
    const branches = branchesOf(tree, node);
    const bud = this.builder.bud(this.rows.sort(this.rows.at(tree, node)), 0);
    return this.recount(
      bud,
      split,
      origins.map((origin) => (origin === undefined ? newLeaf(bud) : branches[origin])),
    );
  }

  /** Cuts a node's rows in two. Its subtree goes on with the larger part, and the other is a new leaf. */
  band(model: Model, tree: Tree, node: number, feature: number, threshold: number): Tree {
    const bud = this.builder.bud(this.rows.sort(this.rows.at(tree, node)), 0);
    const { name } = model.columns[this.growth.data.features[feature].column];
    const split = this.splitAt(bud, feature, threshold, name);
    const sizes = this.rows.divide(bud.slice, split).map(({ count }) => count);
    const larger = sizes.indexOf(Math.max(...sizes));
    return this.recount(
      bud,
      split,
      sizes.map((_, branch) => (branch === larger ? tree.subtree(node) : newLeaf(bud))),
    );
  }

  /** The branches' questions on the rows that a new split above them sends. One that now parts no rows goes. */
  private recount(top: Bud, split: Split, branches: Tree[]): Tree {
    const { builder } = this;
    // This points `otherwise` at the heavier side.
    builder.divide({ ...top, slice: copySlice(top.slice) }, split);
    const writer = new TreeWriter();
    writer.push({ ...top.node, split, stop: undefined });
    for (const branch of branches) writer.copy(branch.arrays);
    const moved = new Tree(writer.finish());
    const stats = measureRows(
      moved,
      builder.partitioner,
      top.slice,
      builder.rules.settings.criterion,
      'anew',
    );
    const counted = { ...moved.arrays, stats };
    for (let index = 0; index < moved.size;) {
      const node = nodeAt(counted, index);
      const parts = moved.children(index).filter((child) => stats.samples[child] > 0).length > 1;
      // A leaf's reason, such as pruning's figures, holds only for the rows that it had.
      const was = moved.node(index);
      const holds =
        was.stop?.reason === 'by-hand' ||
        (was.samples === node.samples && Math.abs(was.impurity - node.impurity) <= 1e-9 * was.impurity);
      const stop = (holds && was.stop) || (builder.stopWithoutSearch(node, 0) ?? BELOW_EDIT);
      writer.push(parts ? node : asLeaf(node, stop));
      index = parts ? index + 1 : moved.end[index];
    }
    return new Tree(writer.finish());
  }

  /** Grows a tree's leaves best first. It uses up the slice, which has the root's rows. */
  shoots(tree: Tree, slice: Slice, extraLeaves: number): Required<Grown> {
    const buds: Bud[] = [];
    sendDown(tree, this.builder.partitioner, slice, 'anew', (node, rows) => {
      if (tree.isLeaf(node)) buds.push(this.builder.bud(rows, 0));
      else this.checkpoint();
      return true;
    });
    const { nodes, starts, splits } = growBestFirst(this.builder, buds, buds.length + extraLeaves, BY_HAND);
    const writer = new TreeWriter(tree.size - buds.length + nodes.size);
    const places = new Int32Array(nodes.size);
    for (let node = 0, leaf = 0; node < tree.size; node++) {
      const [from, to] = tree.isLeaf(node) ? [starts[leaf], starts[++leaf]] : [0, 0];
      if (to - from <= 1) writer.push(tree.node(node));
      for (let index = from; to - from > 1 && index < to; index++) {
        places[index] = writer.size;
        // A leaf's name and decision wait on the question, in case it is pruned again.
        writer.push({ ...nodeAt(nodes, index), note: index === from ? tree.arrays.notes[node] : undefined });
      }
    }
    return { nodes: writer.finish(), splits: splits.map((split) => places[split]) };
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
    const { column, isNumeric } = this.growth.data.features[feature];
    if (!isNumeric || !Number.isFinite(threshold)) {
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

function branchesOf(tree: Tree, node: number): Tree[] {
  return tree.children(node).map((child) => tree.subtree(child));
}

/** It has yet to be counted. */
function newLeaf({ node }: Bud): Tree {
  return Tree.of([{ ...asLeaf(node, undefined), samples: 0 }]);
}

function cannotGrow({ impurity }: TreeNode): InputError {
  const cause =
    impurity === 0
      ? 'they all have the same answer'
      : 'no column offers a split that the algorithm would take';
  return new InputError('usage', `These rows cannot be split further: ${cause}.`);
}
