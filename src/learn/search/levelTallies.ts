import type { Feature } from '../grow/dataset';
import { rowsOf, sliceOfRows, type Slice } from '../grow/slice';
import { Sorter } from '../grow/sorter';
import { ROWS, SUMS, WEIGHT, type NodeRows } from './tally';

export const MISSING_LEVEL = -1;

/** A tally for each level of a category that a node has, in slots numbered by first appearance. */
export class LevelTallies {
  /** By slot. */
  levels: number[] = [];
  /** The slots' tallies, end to end. */
  tallies: Float64Array;
  /** By level plus one: its slot plus one, or 0. */
  private readonly slots: Int32Array;
  /** Slots are sorted as if they were rows, and their rates a column. */
  private readonly order: Slice;
  private readonly rates: Float64Array;
  private readonly sorter: Sorter;

  constructor(private readonly node: NodeRows) {
    const mostLevels = node.data.features.reduce((most, { levelCount }) => Math.max(most, levelCount), 0);
    this.slots = new Int32Array(mostLevels + 1);
    this.order = sliceOfRows(Int32Array.from(this.slots.keys()), 2);
    this.rates = new Float64Array(mostLevels + 1);
    this.sorter = new Sorter(mostLevels + 1);
    this.tallies = new Float64Array(16 * node.width);
  }

  count({ values }: Feature): void {
    const { node } = this;
    this.forget();
    if (node.weights) this.addRows(values);
    else if (node.data.classCount > 0) this.countClasses(values);
    else this.sumTargets(values);
    if (!node.weights) this.completeTallies();
  }

  private forget(): void {
    for (let slot = 0; slot < this.levels.length; slot++) this.slots[this.levels[slot] + 1] = 0;
    this.levels = [];
  }

  private addRows(values: Float64Array): void {
    const { node } = this;
    const { entries, start, count } = node.slice;
    for (let i = start; i < start + count; i++) {
      const offset = this.slotOf(values[entries[i] >> 1]) * node.width;
      node.add(this.tallies, offset, entries[i] >> 1);
    }
  }

  private countClasses(values: Float64Array): void {
    const { labels, width, slice } = this.node;
    const { entries, start, count } = slice;
    for (let i = start; i < start + count; i++) {
      const row = entries[i] >> 1;
      const cell = this.slotOf(values[row]) * width + SUMS + labels[row];
      this.tallies[cell]++;
    }
  }

  private sumTargets(values: Float64Array): void {
    const { targets, mean, width, slice } = this.node;
    const { entries, start, count } = slice;
    for (let i = start; i < start + count; i++) {
      const row = entries[i] >> 1;
      const offset = this.slotOf(values[row]) * width;
      this.tallies[offset + ROWS]++;
      this.tallies[offset + SUMS] += targets[row] - mean;
    }
  }

  /** Unweighted rows need fewer additions, since a level's weight is its rows, and those are its classes' sum. */
  private completeTallies(): void {
    const { tallies } = this;
    const { width, fields, fieldCount, data } = this.node;
    for (let offset = 0; offset < this.levels.length * width; offset += width) {
      let rows = tallies[offset + ROWS];
      for (let i = 0; i < fieldCount && data.classCount > 0; i++) rows += tallies[offset + fields[i]];
      tallies[offset + ROWS] = tallies[offset + WEIGHT] = rows;
    }
  }

  private slotOf(value: number): number {
    // NaN becomes 0, which is the place of MISSING_LEVEL.
    const place = (value + 1) | 0;
    return (this.slots[place] || this.open(place - 1)) - 1;
  }

  /** The slot of the missing values, or -1. */
  get missingSlot(): number {
    return this.slots[MISSING_LEVEL + 1] - 1;
  }

  /** The slots in rising order of one of their sums over their weight. */
  slotsByRate(field: number): Int32Array {
    const { tallies, rates, order } = this;
    const { width } = this.node;
    order.count = this.levels.length;
    for (let slot = 0; slot < order.count; slot++)
      rates[slot] = tallies[slot * width + field] / tallies[slot * width + WEIGHT];
    this.sorter.sortList(order, 1, rates);
    return rowsOf(order, 1);
  }

  private open(level: number): number {
    const { width } = this.node;
    const end = this.levels.push(level) * width;
    if (end > this.tallies.length) {
      const larger = new Float64Array(2 * end);
      larger.set(this.tallies);
      this.tallies = larger;
    }
    for (let i = end - width; i < end; i++) this.tallies[i] = 0;
    return (this.slots[level + 1] = this.levels.length);
  }
}
