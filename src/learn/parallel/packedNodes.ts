import { zeros } from '../../base/arrays';
import type { Stop, TreeNode } from '../../model/nodeSchema';
import { SPREAD } from '../../model/route';
import { sharedFloat64 } from '../../table/table';
import type { Dataset } from '../grow/dataset';
import { finishedFork, finishedLeaf, newNode, newSplit, STOPS } from '../grow/node';

/** Newly grown nodes as numbers, which cross between threads ten times faster than objects and make no garbage. */
export interface PackedNodes {
  /** In shared memory, so that they are never copied. */
  blocks: Float64Array[];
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
const NUMBERS_PER_BLOCK = 1 << 18;

export class NodePacker {
  private numbers = sharedFloat64(0);
  /** The part of `numbers` that is in no block yet. */
  private start = 0;
  private end = 0;
  private blocks: Float64Array[] = [];
  private stops: Stop[] = [];
  private groups: number[][][] = [];

  push({ samples, weight, counts, weights, mean, impurity, gain, split, stop }: TreeNode): void {
    const numbers = this.withRoomFor(MOST_SINGLE_NUMBERS + (counts ? 2 * counts.length : 0));
    const kind = split ? (split.groups ? GROUPED_SPLIT : SPLIT) : COMMON_STOPS.indexOf(stop as Stop);
    let at = this.end;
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
    this.end = at;
  }

  /** The nodes added since the last call. */
  finish(): PackedNodes {
    this.closeBlock();
    return { blocks: this.blocks.splice(0), stops: this.stops.splice(0), groups: this.groups.splice(0) };
  }

  private withRoomFor(count: number): Float64Array {
    if (this.end + count > this.numbers.length) {
      this.closeBlock();
      this.numbers = sharedFloat64(NUMBERS_PER_BLOCK);
      this.start = this.end = 0;
    }
    return this.numbers;
  }

  private closeBlock(): void {
    this.blocks.push(this.numbers.subarray(this.start, this.end));
    this.start = this.end;
  }
}

export function unpackNodes({ blocks, stops, groups }: PackedNodes, data: Dataset): TreeNode[] {
  const { classCount } = data;
  const nodes: TreeNode[] = [];
  let nextStop = 0;
  let nextGroups = 0;
  for (const numbers of blocks) {
    for (let at = 0; at < numbers.length;) {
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
      const split = newSplit(
        column,
        Number.isNaN(threshold) ? undefined : threshold,
        kind === GROUPED_SPLIT ? groups[nextGroups++] : undefined,
        missing < 0 ? undefined : missing,
        otherwise === SPREAD ? 'spread' : otherwise,
      );
      nodes.push(finishedFork(figures, gain, split));
    }
  }
  return nodes;
}

function listAt(numbers: Float64Array, at: number, length: number): number[] {
  const values = zeros(length);
  for (let i = 0; i < length; i++) values[i] = numbers[at + i];
  return values;
}
