import { zeros } from '../arrays';
import type { Dataset } from '../grow/dataset';
import { finishedFork, finishedLeaf, newNode, STOPS } from '../grow/node';
import type { Split, Stop, TreeNode } from '../model/schema';
import { SPREAD } from '../predict/route';

/** Newly grown nodes as numbers, which cross between threads ten times faster than objects and make no garbage. */
export interface PackedNodes {
  numbers: Float64Array;
  /** What is not a number, in the order of the nodes that have it. */
  stops: Stop[];
  groups: number[][][];
}

/** A node's kind is a place in this list, or one of the negative codes. */
const COMMON_STOPS: Stop[] = Object.values(STOPS);
const OWN_STOP = -1;
const SPLIT = -2;
const GROUPED_SPLIT = -3;
const MOST_SINGLE_NUMBERS = 10;

export class NodePacker {
  private numbers = new Float64Array(1 << 12);
  private length = 0;
  private stops: Stop[] = [];
  private groups: number[][][] = [];

  push({ samples, weight, counts, weights, mean, impurity, gain, split, stop }: TreeNode): void {
    const numbers = this.withRoomFor(MOST_SINGLE_NUMBERS + (counts ? 2 * counts.length : 0));
    const kind = split ? (split.groups ? GROUPED_SPLIT : SPLIT) : COMMON_STOPS.indexOf(stop as Stop);
    let at = this.length;
    numbers[at++] = kind;
    numbers[at++] = samples;
    numbers[at++] = impurity;
    if (weight !== undefined) numbers[at++] = weight;
    if (mean !== undefined) numbers[at++] = mean;
    for (let label = 0; counts && label < counts.length; label++) numbers[at++] = counts[label];
    for (let label = 0; weights && label < weights.length; label++) numbers[at++] = weights[label];
    if (split) {
      numbers[at++] = gain as number;
      numbers[at++] = split.column;
      numbers[at++] = split.threshold ?? NaN;
      numbers[at++] = split.missing ?? -1;
      numbers[at++] = split.otherwise === 'spread' ? SPREAD : split.otherwise;
      if (split.groups) this.groups.push(split.groups);
    } else if (kind === OWN_STOP) {
      this.stops.push(stop as Stop);
    }
    this.length = at;
  }

  /** The nodes added since the last call. */
  finish(): PackedNodes {
    const packed = { numbers: this.numbers.slice(0, this.length), stops: this.stops, groups: this.groups };
    this.length = 0;
    this.stops = [];
    this.groups = [];
    return packed;
  }

  private withRoomFor(count: number): Float64Array {
    if (this.length + count > this.numbers.length) {
      const larger = new Float64Array(2 * (this.length + count));
      larger.set(this.numbers);
      this.numbers = larger;
    }
    return this.numbers;
  }
}

export function unpackNodes({ numbers, stops, groups }: PackedNodes, data: Dataset): TreeNode[] {
  const { classCount } = data;
  const nodes: TreeNode[] = [];
  for (let at = 0, nextStop = 0, nextGroups = 0; at < numbers.length;) {
    const kind = numbers[at++] | 0;
    const samples = numbers[at++];
    const impurity = numbers[at++];
    const weight = data.weights && numbers[at++];
    const mean = classCount === 0 ? numbers[at++] : undefined;
    const counts = classCount > 0 ? listAt(numbers, at, classCount) : undefined;
    const weights = counts && data.weights && listAt(numbers, at + classCount, classCount);
    at += weights ? 2 * classCount : classCount;
    const figures = newNode(samples, weight, counts, weights, mean, impurity);
    if (kind >= OWN_STOP) {
      nodes.push(finishedLeaf(figures, kind === OWN_STOP ? stops[nextStop++] : COMMON_STOPS[kind]));
      continue;
    }
    const gain = numbers[at++];
    const column = numbers[at++] | 0;
    const threshold = numbers[at++];
    const missing = numbers[at++] | 0;
    const otherwise = numbers[at++] | 0;
    const split: Split = {
      column,
      threshold: Number.isNaN(threshold) ? undefined : threshold,
      groups: kind === GROUPED_SPLIT ? groups[nextGroups++] : undefined,
      missing: missing < 0 ? undefined : missing,
      otherwise: otherwise === SPREAD ? 'spread' : otherwise,
    };
    nodes.push(finishedFork(figures, gain, split));
  }
  return nodes;
}

function listAt(numbers: Float64Array, at: number, length: number): number[] {
  const values = zeros(length);
  for (let i = 0; i < length; i++) values[i] = numbers[at + i];
  return values;
}
