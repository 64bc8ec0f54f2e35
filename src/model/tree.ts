import type { Decision } from './decision';
import { asLeaf, type HeldOut, type NodeNote, type Split, type Stop, type TreeNode } from './node';
import { ABSENT, groupsAt, nodeAt, splitAt, type NodeArrays, type NodeStats } from './nodeArrays';
import { branchByRule } from './route';
import { TreeWriter } from './treeWriter';

/** The branch taken at each level from the root. Unlike an index, it survives pruning elsewhere. */
export type NodePath = readonly number[];

/** `HeldOut` for every node. */
export interface HeldOutFigures {
  samples: Float64Array;
  error: Float64Array;
  /** The rows of each class, end to end, or the sum of their targets. */
  totals?: Float64Array;
}

/** What follows from the order of the nodes, and only some callers need. */
interface Family {
  branch: Int32Array;
  depth: Int32Array;
  childStart: Int32Array;
  childList: Int32Array;
}

/** Nodes in pre-order, never changed. A node's descendants follow it, so a reverse loop goes bottom-up. */
export class Tree {
  readonly size: number;
  /** `ABSENT` at a leaf. */
  readonly column: Int32Array;
  readonly threshold: Float64Array;
  /** The index after each node's last descendant. */
  readonly end: Int32Array;
  /** What each node answers: `width` numbers, which are the classes' weights or one amount. */
  readonly value: Float64Array;
  readonly width: number;
  /** Whether `value` is by class. */
  readonly hasClasses: boolean;
  /** Of the rows that the tree learned from. */
  readonly stats: NodeStats;
  /** Every tree of a model has the same one, and a tree made from this one keeps it. */
  readonly decision: Decision;
  /** -1 for the root. */
  readonly parent: Int32Array;
  /** Leaves at or under each node. */
  readonly leaves: Int32Array;
  private relations: Family | undefined;

  constructor(
    readonly arrays: NodeArrays,
    readonly heldOut?: HeldOutFigures,
  ) {
    const { size, stats } = arrays;
    this.size = size;
    this.column = arrays.column;
    this.threshold = arrays.threshold;
    this.stats = stats;
    this.decision = arrays.decision ?? {};
    this.value = (arrays.value ?? stats.mean ?? stats.weights ?? stats.counts) as Float64Array;
    this.width = this.value.length / size;
    this.hasClasses = arrays.value ? this.width > 1 : !stats.mean;
    this.parent = new Int32Array(size);
    this.end = new Int32Array(size);
    this.leaves = new Int32Array(size);
    this.parent[0] = -1;
    for (let node = size - 1; node >= 0; node--) this.adoptChildren(node);
  }

  static of(nodes: Iterable<TreeNode>): Tree {
    const writer = new TreeWriter();
    for (const node of nodes) writer.push(node);
    return new Tree(writer.finish());
  }

  private adoptChildren(node: number): void {
    let child = node + 1;
    for (let left = this.branchCount(node); left > 0; left--) {
      this.parent[child] = node;
      this.leaves[node] += this.leaves[child];
      child = this.end[child];
    }
    this.end[node] = child;
    this.leaves[node] ||= 1;
  }

  private get family(): Family {
    if (this.relations) return this.relations;
    const [branch, depth, childStart, childList] = [0, 0, 0, 0].map(() => new Int32Array(this.size));
    for (let node = 0, slot = 0; node < this.size; node++) {
      childStart[node] = slot;
      for (let child = node + 1; child < this.end[node]; child = this.end[child]) {
        branch[child] = slot - childStart[node];
        depth[child] = depth[node] + 1;
        childList[slot++] = child;
      }
    }
    return (this.relations = { branch, depth, childStart, childList });
  }

  /** Which of its parent's branches each node is. */
  get branch(): Int32Array {
    return this.family.branch;
  }

  get depth(): Int32Array {
    return this.family.depth;
  }

  /** How many nodes are not leaves. */
  get splits(): number {
    return this.size - this.leaves[0];
  }

  /** Every node's index. */
  indices(): number[] {
    return Array.from(this.column.keys());
  }

  /** A new object at each call. Loops over a large tree should read the arrays. */
  node(index: number): TreeNode {
    return nodeAt(this.arrays, index);
  }

  heldOutAt(node: number): HeldOut | undefined {
    return this.heldOut && { samples: this.heldOut.samples[node], error: this.heldOut.error[node] };
  }

  split(node: number): Split | undefined {
    return splitAt(this.arrays, node);
  }

  /** Every question, in order. */
  questions(): Split[] {
    return this.indices().flatMap((node) => this.split(node) ?? []);
  }

  isLeaf(node: number): boolean {
    return this.column[node] === ABSENT;
  }

  weight(node: number): number {
    return (this.stats.weight ?? this.stats.samples)[node];
  }

  branchCount(node: number): number {
    if (this.isLeaf(node)) return 0;
    const withValues = groupsAt(this.arrays, node)?.length ?? (Number.isNaN(this.threshold[node]) ? 1 : 2);
    return Math.max(withValues, this.arrays.missing[node] + 1);
  }

  /** The branch that a value takes at a question, or `SPREAD`. */
  route(node: number, value: number): number {
    const { arrays } = this;
    return (
      branchByRule(value, this.threshold[node], groupsAt(arrays, node), arrays.missing[node]) ??
      arrays.otherwise[node]
    );
  }

  child(node: number, branch: number): number {
    if (branch < 2) return branch === 0 ? node + 1 : this.end[node + 1];
    const { childList, childStart } = this.family;
    return childList[childStart[node] + branch];
  }

  children(node: number): number[] {
    const children: number[] = [];
    for (let child = node + 1; child < this.end[node]; child = this.end[child]) children.push(child);
    return children;
  }

  /** The nodes from the root down to this one, both included. */
  lineage(node: number): number[] {
    const nodes: number[] = [];
    for (let at = node; at >= 0; at = this.parent[at]) nodes.push(at);
    return nodes.reverse();
  }

  pathOf(node: number): NodePath {
    return this.lineage(node)
      .slice(1)
      .map((step) => this.branch[step]);
  }

  /** The node at a path, if the tree still has one. */
  find(path: NodePath): number | undefined {
    let node = 0;
    for (const branch of path) {
      if (branch >= this.branchCount(node)) return undefined;
      node = this.child(node, branch);
    }
    return node;
  }

  /** What remains when each question for which `stopAt` gives a reason becomes a leaf. */
  collapse(stopAt: (node: number) => Stop | undefined): Tree {
    const writer = new TreeWriter();
    for (let node = 0; node < this.size;) {
      const stop = this.isLeaf(node) ? undefined : stopAt(node);
      writer.push(stop ? asLeaf(this.node(node), stop) : this.node(node));
      node = stop ? this.end[node] : node + 1;
    }
    return this.successor(writer);
  }

  subtree(node: number): Tree {
    const writer = new TreeWriter(this.end[node] - node);
    writer.copy(this.arrays, node, this.end[node]);
    return this.successor(writer);
  }

  /** The tree with one subtree swapped for another. */
  replace(node: number, subtree: Tree): Tree {
    const writer = new TreeWriter(this.size - (this.end[node] - node) + subtree.size);
    writer.copy(this.arrays, 0, node);
    writer.copy(subtree.arrays);
    writer.copy(this.arrays, this.end[node]);
    return this.successor(writer);
  }

  /** The tree with more said about some nodes. */
  noted(nodes: Iterable<number>, note: NodeNote): Tree {
    const notes = { ...this.arrays.notes };
    for (const node of nodes) notes[node] = { ...notes[node], ...note };
    return new Tree({ ...this.arrays, notes }, this.heldOut);
  }

  deciding(decision: Decision | undefined): Tree {
    if (decision === this.arrays.decision) return this;
    return new Tree({ ...this.arrays, decision }, this.heldOut);
  }

  private successor(writer: TreeWriter): Tree {
    return new Tree({ ...writer.finish(), decision: this.arrays.decision });
  }
}
