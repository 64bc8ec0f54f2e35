import type { TrainingTrace } from '../../explain/types';
import { preOrder } from '../../learn/grow/grow';
import type { PruneStep } from '../../learn/prune/types';
import type { TreeNode } from '../../model/nodeSchema';
import { asLeaf, Tree, type NodePath } from '../../model/tree';

/** A node as it stands. Nodes keep their indices in the grown tree, wherever pruning moves them. */
interface Slot {
  node: TreeNode;
  parent: number;
  children: number[];
}

/** The tree after any number of a trace's steps: one for each node grown, then one for each pruning decision. */
export class Replay {
  readonly grown: Tree;
  readonly length: number;
  private readonly slots: Slot[];
  /** For each step taken, the slots that it replaced. */
  private readonly undo: [number, Slot][][] = [];

  constructor(private readonly trace: TrainingTrace) {
    this.grown = new Tree(trace.grown);
    this.length = trace.growthOrder.length + trace.pruning.length;
    this.slots = trace.grown.map((node, index) => ({
      node: undecided(node),
      parent: this.grown.parent[index],
      children: [],
    }));
  }

  /** How many steps have been taken. */
  get position(): number {
    return this.undo.length;
  }

  /** The pruning decision that a step makes, if it is one. */
  pruneStep(position = this.position): PruneStep | undefined {
    return this.trace.pruning[position - this.trace.growthOrder.length];
  }

  /** The node that a step decides; the root once all are taken. */
  nodeOf(position = this.position): number {
    return this.trace.growthOrder.at(position) ?? this.pruneStep(position)?.node ?? 0;
  }

  forward(): void {
    const index = this.nodeOf();
    const step = this.pruneStep();
    const replaced: [number, Slot][] = [];
    const set = (at: number, change: Partial<Slot>): void => {
      replaced.push([at, this.slots[at]]);
      this.slots[at] = { ...this.slots[at], ...change };
    };
    if (!step) set(index, { node: this.grown.nodes[index], children: this.grown.children(index) });
    else if (step.action === 'collapse')
      set(index, { node: asLeaf(this.slots[index].node, step.evidence), children: [] });
    else if (step.raised) {
      const { nodes, origins } = step.raised;
      const shape = new Tree(nodes);
      nodes.forEach((node, at) => {
        const parent = at === 0 ? this.slots[index].parent : origins[shape.parent[at]];
        set(origins[at], { node, parent, children: shape.children(at).map((child) => origins[child]) });
      });
    }
    this.undo.push(replaced);
  }

  back(): void {
    for (const [index, slot] of this.undo.pop() ?? []) this.slots[index] = slot;
  }

  slot(index: number): Readonly<Slot> {
    return this.slots[index];
  }

  lineage(index: number): number[] {
    const nodes: number[] = [];
    for (let at = index; at >= 0; at = this.slots[at].parent) nodes.push(at);
    return nodes.reverse();
  }

  pathOf(index: number): NodePath {
    return this.lineage(index)
      .slice(1)
      .map((at) => this.slots[this.slots[at].parent].children.indexOf(at));
  }

  /** The tree as it stands, in pre-order. A question that is not `open` is cut short, as if undecided. */
  nodes(open: (index: number) => boolean = () => true): TreeNode[] {
    return preOrder(0, (index) => (open(index) ? this.slots[index].children : [])).map((index) => {
      const { node } = this.slots[index];
      return node.split && !open(index) ? undecided(node) : node;
    });
  }
}

function undecided(node: TreeNode): TreeNode {
  return { ...node, split: undefined, stop: undefined, gain: undefined };
}
