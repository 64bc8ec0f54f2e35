import { quantileNormal } from 'vega-statistics';
import { sum } from '../../base/arrays';
import { wilsonInterval } from '../../base/intervals';
import { asLeaf, classWeightsOf, type Stop, type TreeNode } from '../../model/node';
import { nodeAt, splitAt } from '../../model/nodeArrays';
import { SPREAD } from '../../model/route';
import type { Settings } from '../../model/training';
import { Tree } from '../../model/tree';
import { TreeWriter } from '../../model/treeWriter';
import type { Dataset } from '../grow/dataset';
import { measureRows } from '../grow/measure';
import { Partitioner } from '../grow/partitioner';
import { copySlice, sliceOfRows, sliceWithout, type Slice } from '../grow/slice';
import { summarize } from '../grow/summarize';
import { trainingErrors } from './objectives';
import type { PruneListener } from './pruneStep';

export const DEFAULT_CONFIDENCE = 0.25;
/** A simpler tree wins unless it is worse by more than this many estimated errors. */
const ESTIMATE_SLACK = 0.1;
const COLLAPSE_SLACK = 0.001;
const ROUNDING = 1e-6;

/** Nodes still to be pruned, with each one's index in the grown tree. */
interface Source {
  tree: Tree;
  origins: number[];
}

/** A node to write and, once its branches have been, to decide. */
interface Visit {
  source: Source;
  node: number;
  slice: Slice;
  /** Its place among the written nodes. */
  place?: number;
}

/**
 * C4.5's pruning, with subtree raising (Quinlan, 1993). It writes the pruned tree in pre-order, and takes back
 * a subtree that it collapses or raises.
 */
export class PessimisticPruner {
  private readonly partitioner: Partitioner;
  private readonly estimateErrors: (rows: number, errors: number) => number;
  /** The estimates count rows, so weights are scaled to average 1. */
  private readonly rowsPerWeight: number;
  private readonly spreadsRows: boolean;
  private readonly writer = new TreeWriter();
  /** By written node: its origin, its rows, and once it is decided its end, leaves and estimated errors. */
  private readonly origins: number[] = [];
  private readonly slices: Slice[] = [];
  private readonly ends: number[] = [];
  private readonly leaves: number[] = [];
  private readonly estimates: number[] = [];

  constructor(
    private readonly grown: Tree,
    private readonly data: Dataset,
    private readonly settings: Settings,
    private readonly listener?: PruneListener,
  ) {
    this.partitioner = new Partitioner(data, data.rowCount);
    this.estimateErrors = errorEstimator(settings.confidence ?? DEFAULT_CONFIDENCE);
    const spreading = new Set(grown.column.filter((_, node) => grown.arrays.otherwise[node] === SPREAD));
    this.spreadsRows = [...spreading].some((column) => data.values[column].includes(NaN));
    this.rowsPerWeight = grown.stats.samples[0] / grown.weight(0);
  }

  /** `rows` are those that the tree grew on. */
  prune(rows: Int32Array): Tree {
    const pending: Visit[] = [{ source: this.withoutUseless(), node: 0, slice: sliceOfRows(rows) }];
    for (let visit = pending.pop(); visit; visit = pending.pop()) {
      const { source, node, slice } = visit;
      if (visit.place !== undefined) {
        const raised = this.decide(visit, visit.place);
        if (raised) pending.push({ source: raised, node: 0, slice });
        continue;
      }
      const place = this.write(visit, source.tree.node(node));
      const split = source.tree.split(node);
      if (!split) continue;
      pending.push({ source, node, slice, place });
      // Dividing reorders the rows but not their shares, so a slice with shares is kept whole.
      const parts = this.partitioner.divide(slice.shares ? copySlice(slice) : slice, split);
      for (let branch = parts.length - 1; branch >= 0; branch--) {
        pending.push({ source, node: source.tree.child(node, branch), slice: parts[branch] });
      }
    }
    return new Tree(this.writer.finish());
  }

  /** The grown tree, less each subtree that makes no fewer training errors than a leaf would. */
  private withoutUseless(): Source {
    const { grown } = this;
    const errorsBelow = new Float64Array(grown.size);
    for (let node = grown.size - 1; node > 0; node--) {
      errorsBelow[grown.parent[node]] += grown.isLeaf(node) ? this.errorsAt(grown, node) : errorsBelow[node];
    }
    const isUseless = (node: number): boolean =>
      errorsBelow[node] >= this.errorsAt(grown, node) - COLLAPSE_SLACK;
    const origins: number[] = [];
    for (let node = 0; node < grown.size; node = isUseless(node) ? grown.end[node] : node + 1)
      origins.push(node);
    const tree = grown.collapse((node) => {
      if (!isUseless(node)) return undefined;
      const evidence: Stop = {
        reason: 'no-fewer-errors',
        leaves: grown.leaves[node],
        leafError: this.errorsAt(grown, node),
        branchError: errorsBelow[node],
      };
      this.listener?.({ node, action: 'collapse', evidence });
      return evidence;
    });
    return { tree, origins };
  }

  /** Adds a node, settled as if it were a leaf, and returns its place. */
  private write({ source, node, slice }: Visit, written: TreeNode): number {
    const place = this.writer.size;
    this.writer.push(written);
    this.origins[place] = source.origins[node];
    // Spread rows are copied at every split, and holding them all would take gigabytes.
    if (!this.spreadsRows) this.slices[place] = slice;
    this.ends[place] = place + 1;
    this.leaves[place] = 1;
    this.estimates[place] = this.estimateAt(source.tree, node);
    return place;
  }

  private childrenOf(place: number): number[] {
    const children: number[] = [];
    for (let child = place + 1; child < this.ends[place]; child = this.ends[child]) children.push(child);
    return children;
  }

  /** Keeps or collapses a node whose branches are pruned, or returns the branch to prune again in its place. */
  private decide(visit: Visit, place: number): Source | undefined {
    const { writer, rowsPerWeight } = this;
    const { samples, weight = samples } = writer.nodes.stats;
    this.ends[place] = writer.size;
    const children = this.childrenOf(place);
    const origin = this.origins[place];
    const leafError = this.estimates[place];
    const branchError = sum(children.map((child) => this.estimates[child]));
    const leaves = sum(children.map((child) => this.leaves[child]));
    const evidence: Stop = { reason: 'pessimistic', leaves, leafError, branchError };
    const largest = children.reduce((most, child) =>
      samples[child] > 0 && weight[child] * rowsPerWeight > weight[most] * rowsPerWeight - ROUNDING
        ? child
        : most,
    );
    const canRaise = this.leaves[largest] > 1;
    const raisedError = canRaise ? this.estimateIfRaised(largest, visit.slice) : leafError;

    if (isNoWorse(leafError, branchError) && isNoWorse(leafError, raisedError)) {
      this.listener?.({ node: origin, action: 'collapse', evidence });
      writer.truncate(place);
      this.write(visit, asLeaf(visit.source.tree.node(visit.node), evidence));
    } else if (canRaise && isNoWorse(raisedError, branchError)) {
      const raised = {
        tree: this.recounted(largest, visit.slice).noted([0], { raised: true }),
        origins: [origin, ...this.origins.slice(largest + 1, this.ends[largest])],
      };
      const moved = { node: this.origins[largest], error: raisedError, ...raised };
      this.listener?.({ node: origin, action: 'raise', evidence, raised: moved });
      writer.truncate(place);
      return raised;
    } else {
      this.listener?.({ node: origin, action: 'keep', evidence });
      this.estimates[place] = branchError;
      this.leaves[place] = leaves;
    }
    return undefined;
  }

  /** The estimated errors of a node's largest branch on all of the node's rows. */
  private estimateIfRaised(largest: number, slice: Slice): number {
    let estimate = 0;
    // Whole rows stay where they are, so only the other branches' rows need to be sent down.
    const sent = this.spreadsRows ? copySlice(slice) : sliceWithout(slice, this.slices[largest]);
    const pending = [{ place: largest, rows: sent }];
    for (let next = pending.pop(); next; next = pending.pop()) {
      const { place, rows } = next;
      const split = splitAt(this.writer.nodes, place);
      if (rows.count === 0) {
        estimate += this.spreadsRows ? 0 : this.estimates[place];
      } else if (split) {
        const parts = this.partitioner.divide(rows, split);
        this.childrenOf(place).forEach((child, branch) =>
          pending.push({ place: child, rows: parts[branch] }),
        );
      } else {
        const staying = this.spreadsRows ? [] : classWeightsOf(nodeAt(this.writer.nodes, place));
        const weights = classWeightsOf(summarize(this.data, 'error', rows)).map(
          (added, label) => ((staying[label] ?? 0) + added) * this.rowsPerWeight,
        );
        estimate += this.estimateErrors(sum(weights), sum(weights) - Math.max(...weights));
      }
    }
    return estimate;
  }

  /** A written subtree as it would be on other rows. */
  private recounted(top: number, rows: Slice): Tree {
    const copy = new TreeWriter(this.ends[top] - top);
    copy.copy(this.writer.nodes, top, this.ends[top]);
    const before = new Tree(copy.finish());
    const stats = measureRows(before, this.partitioner, rows, this.settings.criterion, 'anew');
    return Tree.of(
      before.indices().map((index) => {
        const node = nodeAt({ ...before.arrays, stats }, index);
        const isAsBefore = node.split ?? node.samples === before.stats.samples[index];
        return isAsBefore ? node : asLeaf(node, stopAfterRaising(node));
      }),
    );
  }

  private errorsAt(tree: Tree, node: number): number {
    return trainingErrors(tree, node) * this.rowsPerWeight;
  }

  private estimateAt(tree: Tree, node: number): number {
    return this.estimateErrors(tree.weight(node) * this.rowsPerWeight, this.errorsAt(tree, node));
  }
}

function isNoWorse(simpler: number, larger: number): boolean {
  return simpler < larger + ESTIMATE_SLACK + ROUNDING;
}

/** A leaf's old reason does not speak of the rows that raising has sent it. */
function stopAfterRaising(leaf: TreeNode): Stop {
  if (leaf.samples === 0) return { reason: 'empty' };
  return { reason: leaf.impurity === 0 ? 'pure' : 'raised' };
}

/** C4.5's upper bound on the errors of a leaf with this many rows and training errors. */
export function errorEstimator(confidence: number): (rows: number, errors: number) => number {
  const z = quantileNormal(1 - confidence);
  const fromOneUp = (rows: number, errors: number): number =>
    errors + 0.5 >= rows ? Math.max(rows, errors) : rows * wilsonInterval((errors + 0.5) / rows, rows, z)[1];
  return (rows, errors) => {
    if (rows === 0) return 0;
    if (errors >= 1) return fromOneUp(rows, errors);
    const withNone = rows * (1 - confidence ** (1 / rows));
    return errors + withNone + errors * (fromOneUp(rows, 1) - 1 - withNone);
  };
}
