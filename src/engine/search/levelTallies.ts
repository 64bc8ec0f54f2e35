import type { Feature } from '../grow/dataset';
import { rowsOf, sliceOfRows, type Slice } from '../grow/slice';
import { Sorter } from '../grow/sorter';
import { WEIGHT, type NodeRows } from './tally';

export const MISSING_LEVEL = -1;

/** A tally for each level of a category that a node has, in slots numbered by first appearance. */
export class LevelTallies {
  /** By slot. */
  readonly levels: number[] = [];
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
    const { node, slots, levels } = this;
    const { entries, start, count } = node.slice;
    const { width } = node;
    for (const level of levels) slots[level + 1] = 0;
    levels.length = 0;
    for (let i = start; i < start + count; i++) {
      const row = entries[i] >> 1;
      const value = values[row];
      const level = Number.isNaN(value) ? MISSING_LEVEL : value | 0;
      const slot = (slots[level + 1] || this.open(level)) - 1;
      node.add(this.tallies, slot * width, row);
    }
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
