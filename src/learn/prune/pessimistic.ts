import { sum } from '../../base/arrays';
import type { Stop, TreeNode } from '../../model/nodeSchema';
import type { Settings } from '../../model/schema';
import { asLeaf, classWeightsOf, weightOf, type Tree } from '../../model/tree';
import type { Dataset } from '../grow/dataset';
import { preOrder } from '../grow/grow';
import { Partitioner } from '../grow/partitioner';
import { copySlice, sliceOfRows, type Slice } from '../grow/slice';
import { gainOf, summarize } from '../grow/summarize';
import { errorEstimator } from './estimatedErrors';
import { trainingErrors } from './objectives';
import type { PruneListener } from './types';

export const DEFAULT_CONFIDENCE = 0.25;
/** A simpler tree wins unless it is worse by more than this many estimated errors. */
const ESTIMATE_SLACK = 0.1;
const COLLAPSE_SLACK = 0.001;
const ROUNDING = 1e-6;

/** A node of the tree being pruned. Raising moves whole subtrees, which flat arrays make awkward. */
interface Limb {
  /** Its index in the grown tree. */
  origin: number;
  node: TreeNode;
  children: Limb[];
  /** Its rows, once it has been reached. */
  slice: Slice | undefined;
  /** Estimated errors and leaves below, once it has been pruned. */
  estimate: number;
  leaves: number;
}

/** C4.5's pruning, with subtree raising (Quinlan, 1993). */
export class PessimisticPruner {
  private readonly partitioner: Partitioner;
  private readonly estimateErrors: (rows: number, errors: number) => number;
  /** The estimates count rows, so weights are scaled to average 1. */
  private readonly rowsPerWeight: number;
  private readonly spreadsRows: boolean;

  constructor(
    private readonly tree: Tree,
    private readonly data: Dataset,
    private readonly settings: Settings,
    private readonly listener?: PruneListener,
  ) {
    this.partitioner = new Partitioner(data, data.rowCount);
    this.estimateErrors = errorEstimator(settings.confidence ?? DEFAULT_CONFIDENCE);
    const spreading = new Set(
      tree.nodes.flatMap(({ split }) => (split?.otherwise === 'spread' ? split.column : [])),
    );
    this.spreadsRows = [...spreading].some((column) => data.values[column].includes(NaN));
    this.rowsPerWeight = tree.nodes[0].samples / weightOf(tree.nodes[0]);
  }

  /** `rows` are those that the tree grew on. */
  prune(rows: Int32Array): TreeNode[] {
    const root = this.collapseUseless();
    const pending = [{ limb: root, slice: sliceOfRows(rows), childrenDone: false }];
    for (let next = pending.pop(); next; next = pending.pop()) {
      const { limb, slice } = next;
      limb.slice = slice;
      if (!limb.node.split) {
        this.settleAsLeaf(limb);
      } else if (!next.childrenDone) {
        pending.push({ limb, slice, childrenDone: true });
        // Dividing reorders the rows but not their shares, so a slice with shares is kept whole.
        const parts = this.partitioner.divide(slice.shares ? copySlice(slice) : slice, limb.node.split);
        for (let branch = parts.length - 1; branch >= 0; branch--) {
          pending.push({ limb: limb.children[branch], slice: parts[branch], childrenDone: false });
        }
      } else if (this.decide(limb, slice) === 'raise') {
        pending.push({ limb, slice, childrenDone: false });
      }
    }
    return flatten(root).map(({ node }) => node);
  }

  /** Links the nodes up, less each subtree that makes no fewer training errors than a leaf would. */
  private collapseUseless(): Limb {
    const { tree } = this;
    const errorsBelow = new Float64Array(tree.nodes.length);
    for (let node = tree.nodes.length - 1; node > 0; node--) {
      errorsBelow[tree.parent[node]] += tree.nodes[node].split
        ? errorsBelow[node]
        : this.errorsAt(tree.nodes[node]);
    }
    const limbs = tree.nodes.map((node, origin): Limb => ({
      origin,
      node,
      children: [],
      slice: undefined,
      estimate: 0,
      leaves: 1,
    }));
    for (let index = 0; index < limbs.length;) {
      const limb = limbs[index];
      if (index > 0) limbs[tree.parent[index]].children.push(limb);
      const leafError = this.errorsAt(limb.node);
      const useless = limb.node.split && errorsBelow[index] >= leafError - COLLAPSE_SLACK;
      if (useless) {
        this.collapse(limb, {
          reason: 'no-fewer-errors',
          leaves: tree.leaves[index],
          leafError,
          branchError: errorsBelow[index],
        });
      }
      index = useless ? tree.end[index] : index + 1;
    }
    return limbs[0];
  }

  private decide(limb: Limb, slice: Slice): 'keep' | 'collapse' | 'raise' {
    const { children, origin } = limb;
    const leafError = this.estimateAt(limb.node);
    const branchError = sum(children.map((child) => child.estimate));
    const leaves = sum(children.map((child) => child.leaves));
    const evidence: Stop = { reason: 'pessimistic', leaves, leafError, branchError };
    const largest = children.reduce((most, child) =>
      child.node.samples > 0 &&
      weightOf(child.node) * this.rowsPerWeight > weightOf(most.node) * this.rowsPerWeight - ROUNDING
        ? child
        : most,
    );
    const raisedError = largest.node.split ? this.estimateIfRaised(largest, slice) : leafError;

    if (isNoWorse(leafError, branchError) && isNoWorse(leafError, raisedError)) {
      this.collapse(limb, evidence);
      return 'collapse';
    }
    if (largest.node.split && isNoWorse(raisedError, branchError)) {
      const raised = this.recount(largest, slice);
      limb.node = { ...raised.node, raised: true };
      limb.children = raised.children;
      if (this.listener) {
        const moved = flatten(limb);
        const result = { nodes: moved.map(({ node }) => node), origins: moved.map((each) => each.origin) };
        this.listener({
          node: origin,
          action: 'raise',
          evidence,
          raised: { node: largest.origin, error: raisedError, ...result },
        });
      }
      return 'raise';
    }
    this.listener?.({ node: origin, action: 'keep', evidence });
    Object.assign(limb, { estimate: branchError, leaves });
    return 'keep';
  }

  /** The estimated errors of a node's largest branch on all of the node's rows. */
  private estimateIfRaised(largest: Limb, slice: Slice): number {
    if (this.spreadsRows) return this.recount(largest, slice).estimate;
    // Whole rows stay where they are, so only the other branches' rows need to be sent down.
    const { start, count } = largest.slice as Slice;
    const others = copySlice(slice);
    others.entries.copyWithin(start - slice.start, start - slice.start + count);
    others.count -= count;
    let estimate = 0;
    const pending = [{ limb: largest, rows: others }];
    for (let next = pending.pop(); next; next = pending.pop()) {
      const { limb, rows } = next;
      if (rows.count === 0) {
        estimate += limb.estimate;
      } else if (limb.node.split) {
        this.partitioner
          .divide(rows, limb.node.split)
          .forEach((part, branch) => pending.push({ limb: limb.children[branch], rows: part }));
      } else {
        const added = classWeightsOf(summarize(this.data, 'error', rows));
        const weights = classWeightsOf(limb.node).map(
          (weight, label) => (weight + added[label]) * this.rowsPerWeight,
        );
        estimate += this.estimateErrors(sum(weights), sum(weights) - Math.max(...weights));
      }
    }
    return estimate;
  }

  /** A copy of a subtree as it would be on other rows, with the estimate of its leaves at its top. */
  private recount(source: Limb, rows: Slice): Limb {
    const copyOf = (limb: Limb, slice: Slice): Limb => ({
      ...limb,
      node: summarize(this.data, this.settings.criterion, slice),
      children: [],
    });
    const top = copyOf(source, rows);
    let estimate = 0;
    const pending = [{ limb: source, copy: top, slice: copySlice(rows) }];
    for (let next = pending.pop(); next; next = pending.pop()) {
      const { limb, copy, slice } = next;
      const { split, stop, raised } = limb.node;
      if (!split) {
        copy.node.stop = copy.node.samples === limb.node.samples ? stop : stopAfterRaising(copy.node);
        estimate += this.estimateAt(copy.node);
        continue;
      }
      this.partitioner.divide(slice, split).forEach((part, branch) => {
        copy.children.push(copyOf(limb.children[branch], part));
        pending.push({ limb: limb.children[branch], copy: copy.children[branch], slice: part });
      });
      Object.assign(copy.node, {
        gain: gainOf(
          copy.node,
          copy.children.map(({ node }) => node),
        ),
        split,
        raised,
      });
    }
    top.estimate = estimate;
    return top;
  }

  private collapse(limb: Limb, evidence: Stop): void {
    this.listener?.({ node: limb.origin, action: 'collapse', evidence });
    limb.node = asLeaf(limb.node, evidence);
    limb.children = [];
    this.settleAsLeaf(limb);
  }

  private settleAsLeaf(limb: Limb): void {
    limb.estimate = this.estimateAt(limb.node);
    limb.leaves = 1;
  }

  private errorsAt(node: TreeNode): number {
    return trainingErrors(node) * this.rowsPerWeight;
  }

  private estimateAt(node: TreeNode): number {
    return this.estimateErrors(weightOf(node) * this.rowsPerWeight, this.errorsAt(node));
  }
}

function isNoWorse(simpler: number, larger: number): boolean {
  return simpler < larger + ESTIMATE_SLACK + ROUNDING;
}

function flatten(root: Limb): Limb[] {
  return preOrder(root, ({ children }) => children);
}

/** A leaf's old reason does not speak of the rows that raising has sent it. */
function stopAfterRaising(leaf: TreeNode): Stop {
  if (leaf.samples === 0) return { reason: 'empty' };
  return { reason: leaf.impurity === 0 ? 'pure' : 'raised' };
}
