import type { Split, Stop, TreeNode } from './nodeSchema';
import type { Model } from './schema';

/** The branch taken at each level from the root. Unlike an index, it survives pruning elsewhere. */
export type NodePath = readonly number[];

/** The branches that take values, without one that only takes missing values. */
export function valueBranchCount(split: Split): number {
  return split.groups?.length ?? (split.threshold === undefined ? 1 : 2);
}

export function branchCount(split: Split | undefined): number {
  return split ? Math.max(valueBranchCount(split), (split.missing ?? 0) + 1) : 0;
}

export function weightOf(node: TreeNode): number {
  return node.weight ?? node.samples;
}

/** The weight of each class; empty for regression. */
export function classWeightsOf(node: TreeNode): readonly number[] {
  return node.weights ?? node.counts ?? [];
}

/** The class labels; empty for regression. */
export function classesOf(model: Model): readonly string[] {
  return model.columns[model.target].levels ?? [];
}

/** The columns that the tree splits on, which are all that a prediction needs. */
export function splitColumns(model: Model): number[] {
  const columns = new Set(model.nodes.flatMap(({ split }) => split?.column ?? []));
  return [...columns].sort((a, b) => a - b);
}

/** The node without its question. */
export function asLeaf(node: TreeNode, stop: Stop): TreeNode {
  const leaf = { ...node, stop };
  delete leaf.split;
  delete leaf.gain;
  return leaf;
}

/** The shape of nodes in pre-order. A node's descendants follow it, so a reverse loop goes bottom-up. */
export class Tree {
  /** -1 for the root. */
  readonly parent: Int32Array;
  /** Which of its parent's branches each node is. */
  readonly branch: Int32Array;
  readonly depth: Int32Array;
  /** The index after each node's last descendant. */
  readonly end: Int32Array;
  /** Leaves at or under each node. */
  readonly leaves: Int32Array;
  private readonly childStart: Int32Array;
  private readonly childList: Int32Array;

  constructor(readonly nodes: readonly TreeNode[]) {
    const size = nodes.length;
    this.parent = new Int32Array(size).fill(-1);
    this.branch = new Int32Array(size);
    this.depth = new Int32Array(size);
    this.end = new Int32Array(size);
    this.leaves = new Int32Array(size);
    this.childStart = new Int32Array(size + 1);
    this.childList = new Int32Array(size);
    for (let node = 0; node < size; node++) {
      this.childStart[node + 1] = this.childStart[node] + branchCount(nodes[node].split);
    }
    for (let node = size - 1; node >= 0; node--) this.adoptChildren(node);
    for (let node = 1; node < size; node++) this.depth[node] = this.depth[this.parent[node]] + 1;
  }

  private adoptChildren(node: number): void {
    const first = this.childStart[node];
    let child = node + 1;
    for (let slot = first; slot < this.childStart[node + 1]; slot++) {
      this.childList[slot] = child;
      this.parent[child] = node;
      this.branch[child] = slot - first;
      this.leaves[node] += this.leaves[child];
      child = this.end[child];
    }
    this.end[node] = child;
    this.leaves[node] ||= 1;
  }

  /** How many nodes are not leaves. */
  get splits(): number {
    return this.nodes.length - this.leaves[0];
  }

  child(node: number, branch: number): number {
    return this.childList[this.childStart[node] + branch];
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
      if (branch >= branchCount(this.nodes[node].split)) return undefined;
      node = this.child(node, branch);
    }
    return node;
  }

  /** The nodes that remain when each node for which `stopAt` gives a reason becomes a leaf. */
  collapse(stopAt: (node: number) => Stop | undefined): TreeNode[] {
    const kept: TreeNode[] = [];
    for (let node = 0; node < this.nodes.length;) {
      const stop = this.nodes[node].split && stopAt(node);
      kept.push(stop ? asLeaf(this.nodes[node], stop) : this.nodes[node]);
      node = stop ? this.end[node] : node + 1;
    }
    return kept;
  }

  /** The nodes with one subtree swapped for another. */
  replace(node: number, subtree: readonly TreeNode[]): TreeNode[] {
    return this.nodes.slice(0, node).concat(subtree, this.nodes.slice(this.end[node]));
  }
}
