import { rowsUpTo } from '../../base/arrays';
import { mostCodes, type Codes } from '../grow/features';
import { listStart, rowOf, sliceOfRows, type Slice } from '../grow/slice';
import { Sorter } from '../grow/sorter';
import type { NodeRows } from './nodeRows';
import { ROWS, SUMS, WEIGHT } from './tally';

/** Up to this many slots, insertion is the quickest sort. */
const FEW_SLOTS = 24;

/**
 * A tally for each value of a coded feature that a node has, in numbered slots.
 * They are narrow: they have only the fields that the node uses, so absent classes cost nothing.
 */
export class ValueTallies {
  size = 0;
  width = 0;
  /** By slot. */
  readonly codes: Int32Array;
  /** The slots' tallies, end to end. */
  tallies = new Float64Array(256);
  /** Slots, as the last call to order them left them. */
  readonly order: Int32Array;
  /** Whether the slots are numbered in order of code. */
  private isInOrder = false;
  /** By code: its slot, or -1. */
  private readonly slots: Int32Array;
  private readonly rates: Float64Array;
  /** For many slots, which it sorts as if they were rows, and their rates a column. */
  private sorting: { sorter: Sorter; slice: Slice } | undefined;

  constructor(private readonly node: NodeRows) {
    const codeCount = mostCodes(node.data.features);
    this.codes = new Int32Array(codeCount);
    this.order = new Int32Array(codeCount);
    this.slots = new Int32Array(codeCount).fill(-1);
    this.rates = new Float64Array(codeCount);
  }

  /** `codeCount` is one more than the largest code. */
  count(codes: Codes, codeCount: number): void {
    const { node } = this;
    node.gather();
    for (let slot = 0; slot < this.size; slot++) this.slots[this.codes[slot]] = -1;
    // Every slot is zero between counts, so that opening one costs nothing.
    for (let i = 0, used = this.size * this.width; i < used; i++) this.tallies[i] = 0;
    this.width = SUMS + node.fieldCount;
    const cells = Math.min(codeCount, node.slice.count) * this.width;
    if (this.tallies.length < cells) this.tallies = new Float64Array(2 * cells);
    this.isInOrder = false;
    if (node.weights) this.size = this.addWeighted(codes, node.weights);
    else if (node.slice.count >= codeCount) this.size = this.countByCode(codes, codeCount);
    else this.size = node.data.classCount > 0 ? this.countClasses(codes) : this.sumResiduals(codes);
    if (!node.weights) this.completeTallies();
  }

  /** With more rows than codes, it is quicker to give every code a tally, and close the gaps afterwards. */
  private countByCode(codeOf: Codes, codeCount: number): number {
    const { slots, codes, tallies, width, node } = this;
    if (node.data.classCount > 0)
      addClasses(tallies, width, codeOf, node.rows, node.narrowFields, node.slice.count);
    else addResiduals(tallies, codeOf, node.rows, node.residuals, node.slice.count);
    let size = 0;
    for (let code = 0, from = 0; code < codeCount; code++, from += width) {
      let isHere = false;
      for (let field = 0, to = size * width; field < width; field++) {
        const sum = tallies[from + field];
        tallies[from + field] = 0;
        tallies[to + field] = sum;
        isHere ||= sum !== 0;
      }
      if (isHere) codes[(slots[code] = size++)] = code;
    }
    this.isInOrder = true;
    return size;
  }

  private countClasses(codeOf: Codes): number {
    const { slots, codes, tallies, width } = this;
    const { rows, narrowFields, slice } = this.node;
    let size = 0;
    for (let i = 0, { count } = slice; i < count; i++) {
      const code = codeOf[rows[i]];
      let slot = slots[code];
      if (slot < 0) codes[(slot = slots[code] = size++)] = code;
      tallies[(Math.imul(slot, width) + narrowFields[i]) | 0]++;
    }
    return size;
  }

  private sumResiduals(codeOf: Codes): number {
    const { slots, codes, tallies, width } = this;
    const { rows, residuals, slice } = this.node;
    let size = 0;
    for (let i = 0, { count } = slice; i < count; i++) {
      const code = codeOf[rows[i]];
      let slot = slots[code];
      if (slot < 0) codes[(slot = slots[code] = size++)] = code;
      const offset = Math.imul(slot, width);
      tallies[offset + ROWS]++;
      tallies[offset + SUMS] += residuals[i];
    }
    return size;
  }

  private addWeighted(codeOf: Codes, weights: Float64Array): number {
    const { slots, codes, tallies, width } = this;
    const { rows, narrowFields, residuals, shares, slice, data } = this.node;
    let size = 0;
    for (let i = 0, { count } = slice; i < count; i++) {
      const row = rows[i];
      const code = codeOf[row];
      let slot = slots[code];
      if (slot < 0) codes[(slot = slots[code] = size++)] = code;
      const offset = Math.imul(slot, width);
      tallies[offset + ROWS] += shares ? shares[row] : 1;
      tallies[offset + WEIGHT] += weights[row];
      if (data.classCount > 0) tallies[offset + narrowFields[i]] += weights[row];
      else tallies[offset + SUMS] += weights[row] * residuals[i];
    }
    return size;
  }

  /** Unweighted rows need fewer additions, since a value's weight is its rows, and those are its classes' sum. */
  private completeTallies(): void {
    const { tallies, width } = this;
    const summed = this.node.data.classCount > 0 ? width : SUMS;
    for (let offset = 0, end = this.size * width; offset < end; offset += width) {
      let rows = tallies[offset + ROWS];
      for (let field = SUMS; field < summed; field++) rows += tallies[offset + field];
      tallies[offset + ROWS] = tallies[offset + WEIGHT] = rows;
    }
  }

  /** The slot of a code, or -1. */
  slotOf(code: number): number {
    return this.slots[code];
  }

  /** Puts the slots in rising order of code, so with any missing values first. */
  orderByCode(codeCount: number): void {
    const { size, order, codes, slots } = this;
    if (this.isInOrder) {
      for (let slot = 0; slot < size; slot++) order[slot] = slot;
    } else if (size * size > 2 * codeCount && 32 * size > codeCount) {
      for (let code = 0, next = 0; next < size; code++) {
        const slot = (order[next] = slots[code]);
        next += +(slot >= 0);
      }
    } else {
      for (let slot = 0; slot < size; slot++) this.rates[slot] = codes[slot];
      this.sortByRates();
    }
  }

  /** Puts the slots in rising order of one of their sums over their weight. */
  orderByRate(field: number): void {
    const { tallies, rates, width } = this;
    for (let slot = 0; slot < this.size; slot++)
      rates[slot] = tallies[slot * width + field] / tallies[slot * width + WEIGHT];
    this.sortByRates();
  }

  private sortByRates(): void {
    const { size, order, rates } = this;
    if (size > FEW_SLOTS) return this.sortMany();
    for (let slot = 0; slot < size; slot++) {
      const rate = rates[slot];
      let place = slot;
      for (; place > 0 && rates[order[place - 1]] > rate; place--) order[place] = order[place - 1];
      order[place] = slot;
    }
  }

  private sortMany(): void {
    const { sorter, slice } = (this.sorting ??= {
      sorter: new Sorter(this.codes.length),
      slice: sliceOfRows(rowsUpTo(this.codes.length), 2),
    });
    slice.count = this.size;
    sorter.sortList(slice, 1, this.rates);
    for (let i = 0, from = listStart(slice, 1); i < this.size; i++)
      this.order[i] = rowOf(slice.entries[from + i]);
  }
}

/** Four at a turn share the arrays' checks. */
function addClasses(
  tallies: Float64Array,
  width: number,
  codes: Codes,
  rows: Int32Array,
  fields: Uint16Array,
  count: number,
): void {
  let i = 0;
  for (; i < (count & 3); i++) tallies[(Math.imul(codes[rows[i]], width) + fields[i]) | 0]++;
  for (; i < count; i = (i + 4) | 0) {
    const first = (Math.imul(codes[rows[i]], width) + fields[i]) | 0;
    const second = (Math.imul(codes[rows[(i + 1) | 0]], width) + fields[(i + 1) | 0]) | 0;
    const third = (Math.imul(codes[rows[(i + 2) | 0]], width) + fields[(i + 2) | 0]) | 0;
    const fourth = (Math.imul(codes[rows[(i + 3) | 0]], width) + fields[(i + 3) | 0]) | 0;
    tallies[first]++;
    tallies[second]++;
    tallies[third]++;
    tallies[fourth]++;
  }
}

function addResiduals(
  tallies: Float64Array,
  codes: Codes,
  rows: Int32Array,
  residuals: Float64Array,
  count: number,
): void {
  for (let i = 0; i < count; i++) {
    const offset = Math.imul(codes[rows[i]], SUMS + 1);
    tallies[(offset + ROWS) | 0]++;
    tallies[(offset + SUMS) | 0] += residuals[i];
  }
}
