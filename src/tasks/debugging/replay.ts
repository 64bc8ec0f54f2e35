import type { TrainingTrace } from '../../explain/types';
import { preOrder } from '../../learn/grow/grow';
import type { PruneStep } from '../../learn/prune/pruneStep';
import { asLeaf, type Stop, type TreeNode } from '../../model/node';
import { Tree, type NodePath } from '../../model/tree';
import { TreeWriter } from '../../model/treeWriter';

/** Nodes that training made: the grown tree, or a subtree that C4.5 raised, with each node's index in the grown one. */
interface Version {
  tree: Tree;
  origins?: number[];
}

/** Where to find a node as it stands. Nodes keep their indices in the grown tree, wherever pruning moves them. */
interface Standing {
  version: Version;
  at: number;
  parent: number;
  /** Set where it is a leaf for now, though its version has more to say. */
  cutShort?: { stop: Stop | undefined };
}

const UNDECIDED = { stop: undefined };

/** The tree after any number of a trace's steps: one for each node grown, then one for each pruning decision. */
export class Replay {
  readonly grown: Tree;
  readonly length: number;
  private readonly standings: Standing[];
  /** For each step taken, what it replaced. */
  private readonly undo: [number, Standing][][] = [];

  constructor(private readonly trace: TrainingTrace) {
    this.grown = trace.grown;
    this.length = trace.growthOrder.length + trace.pruning.length;
    const version = { tree: trace.grown };
    this.standings = Array.from(trace.grown.parent, (parent, at) => ({
      version,
      at,
      parent,
      cutShort: UNDECIDED,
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
    const replaced: [number, Standing][] = [];
    const set = (node: number, change: Partial<Standing>): void => {
      replaced.push([node, this.standings[node]]);
      this.standings[node] = { ...this.standings[node], ...change };
    };
    if (!step) set(index, { cutShort: undefined });
    else if (step.action === 'collapse') set(index, { cutShort: { stop: step.evidence } });
    else if (step.raised) {
      const version = step.raised;
      version.origins.forEach((origin, at) => {
        const parent = at === 0 ? this.standings[index].parent : version.origins[version.tree.parent[at]];
        set(origin, { version, at, parent, cutShort: undefined });
      });
    }
    this.undo.push(replaced);
  }

  back(): void {
    for (const [index, standing] of this.undo.pop() ?? []) this.standings[index] = standing;
  }

  node(index: number): TreeNode {
    const { version, at, cutShort } = this.standings[index];
    return cutShort ? asLeaf(version.tree.node(at), cutShort.stop) : version.tree.node(at);
  }

  parent(index: number): number {
    return this.standings[index].parent;
  }

  children(index: number): number[] {
    const { version, at, cutShort } = this.standings[index];
    return cutShort ? [] : version.tree.children(at).map((child) => version.origins?.[child] ?? child);
  }

  lineage(index: number): number[] {
    const nodes: number[] = [];
    for (let at = index; at >= 0; at = this.parent(at)) nodes.push(at);
    return nodes.reverse();
  }

  pathOf(index: number): NodePath {
    return this.lineage(index)
      .slice(1)
      .map((at) => this.children(this.parent(at)).indexOf(at));
  }

  /** The tree as it stands. A question that is not `open` is cut short, as if undecided. */
  tree(open: (index: number) => boolean = () => true): Tree {
    const writer = new TreeWriter();
    for (const index of preOrder(0, (each) => (open(each) ? this.children(each) : []))) {
      const node = this.node(index);
      writer.push(node.split && !open(index) ? asLeaf(node, undefined) : node);
    }
    return new Tree(writer.finish());
  }
}
