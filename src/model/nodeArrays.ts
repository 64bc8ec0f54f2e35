import { zeros } from '../base/arrays';
import type { Decision } from './decision';
import type { NodeNote, Split, Stop, TreeNode } from './node';
import { SPREAD } from './route';

/** What some table's rows say at each node. `counts` and `weights` have a number for each class, end to end. */
export interface NodeStats {
  samples: Float64Array;
  weight?: Float64Array;
  counts?: Float64Array;
  weights?: Float64Array;
  mean?: Float64Array;
  impurity: Float64Array;
  gain: Float64Array;
}

/** In `column`, a leaf. In `missing` and `detail`, none. */
export const ABSENT = -1;

/** Nodes in pre-order, with `TreeNode`'s fields. It is plain data, so that it can cross threads. */
export interface NodeArrays {
  /** The arrays may have room for more. */
  size: number;
  column: Int32Array;
  /** NaN where there is none. */
  threshold: Float64Array;
  missing: Int32Array;
  /** A branch, or `SPREAD`. */
  otherwise: Int32Array;
  /** A question's place in `groups`, or a leaf's in `stops`. */
  detail: Int32Array;
  groups: number[][][];
  stops: Stop[];
  notes: Record<number, NodeNote | undefined>;
  value?: Float64Array;
  stats: NodeStats;
  decision?: Decision;
}

/** Room for the figures of nodes like this one. */
export function statsLike({ weight, counts, weights, mean }: TreeNode, size: number): NodeStats {
  return {
    samples: new Float64Array(size),
    weight: weight === undefined ? undefined : new Float64Array(size),
    counts: counts && new Float64Array(size * counts.length),
    weights: weights && new Float64Array(size * weights.length),
    mean: mean === undefined ? undefined : new Float64Array(size),
    impurity: new Float64Array(size),
    gain: new Float64Array(size),
  };
}

/** Room for nodes like this one. */
export function arraysLike(node: TreeNode, capacity: number): NodeArrays {
  return {
    size: 0,
    column: new Int32Array(capacity),
    threshold: new Float64Array(capacity),
    missing: new Int32Array(capacity),
    otherwise: new Int32Array(capacity),
    detail: new Int32Array(capacity),
    groups: [],
    stops: [],
    notes: {},
    value: node.value && new Float64Array(capacity * node.value.length),
    stats: statsLike(node, capacity),
  };
}

/** The same nodes with each typed array exchanged. `width` is how many numbers a node has in it. */
export function mapArrays(
  nodes: NodeArrays,
  change: <Numbers extends Int32Array | Float64Array>(array: Numbers, width: number) => Numbers,
): NodeArrays {
  const each = <Numbers extends Int32Array | Float64Array>(array: Numbers): Numbers =>
    change(array, array.length / nodes.column.length);
  const { samples, weight, counts, weights, mean, impurity, gain } = nodes.stats;
  return {
    size: nodes.size,
    column: each(nodes.column),
    threshold: each(nodes.threshold),
    missing: each(nodes.missing),
    otherwise: each(nodes.otherwise),
    detail: each(nodes.detail),
    groups: nodes.groups,
    stops: nodes.stops,
    notes: nodes.notes,
    value: nodes.value && each(nodes.value),
    stats: {
      samples: each(samples),
      weight: weight && each(weight),
      counts: counts && each(counts),
      weights: weights && each(weights),
      mean: mean && each(mean),
      impurity: each(impurity),
      gain: each(gain),
    },
  };
}

/** A view of some places in the arrays. */
export function partOf(nodes: NodeArrays, from: number, to: number): NodeArrays {
  return mapArrays(nodes, (array, width) => array.subarray(from * width, to * width) as typeof array);
}

export function setFigures(stats: NodeStats, index: number, node: TreeNode): void {
  stats.samples[index] = node.samples;
  stats.impurity[index] = node.impurity;
  stats.gain[index] = node.gain ?? 0;
  if (stats.weight) stats.weight[index] = node.weight ?? NaN;
  if (stats.mean) stats.mean[index] = node.mean ?? NaN;
  setList(stats.counts, index, node.counts);
  setList(stats.weights, index, node.weights);
}

export function setList(array: Float64Array | undefined, index: number, list: number[] | undefined): void {
  if (array && list) for (let i = 0; i < list.length; i++) array[index * list.length + i] = list[i];
}

/** One node's part of an array that has several numbers for each. */
export function listAt(array: Float64Array, index: number, width: number): number[] {
  const list = zeros(width);
  for (let i = 0; i < width; i++) list[i] = array[index * width + i];
  return list;
}

export function splitAt(nodes: NodeArrays, index: number): Split | undefined {
  if (nodes.column[index] === ABSENT) return undefined;
  const threshold = nodes.threshold[index];
  const missing = nodes.missing[index];
  const otherwise = nodes.otherwise[index];
  return {
    column: nodes.column[index],
    threshold: Number.isNaN(threshold) ? undefined : threshold,
    groups: groupsAt(nodes, index),
    missing: missing === ABSENT ? undefined : missing,
    otherwise: otherwise === SPREAD ? 'spread' : otherwise,
  };
}

/** For a question. */
export function groupsAt({ detail, groups }: NodeArrays, index: number): number[][] | undefined {
  return detail[index] === ABSENT ? undefined : groups[detail[index]];
}

export function nodeAt(nodes: NodeArrays, index: number): TreeNode {
  const { samples, weight, counts, weights, mean, impurity, gain } = nodes.stats;
  const { value, detail } = nodes;
  const split = splitAt(nodes, index);
  const capacity = samples.length;
  return {
    samples: samples[index],
    weight: weight?.[index],
    counts: counts && listAt(counts, index, counts.length / capacity),
    weights: weights && listAt(weights, index, weights.length / capacity),
    mean: mean?.[index],
    impurity: impurity[index],
    gain: split && gain[index],
    split,
    stop: split || detail[index] === ABSENT ? undefined : nodes.stops[detail[index]],
    value: value && listAt(value, index, value.length / capacity),
    note: nodes.notes[index],
  };
}
