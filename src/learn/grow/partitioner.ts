import { sum, zeros } from '../../base/arrays';
import { branchCount, classWeightsOf, weightOf, type Split } from '../../model/node';
import { branchOf, SPREAD } from '../../model/route';
import type { Dataset } from './dataset';
import { mostCodes, type Codes } from './features';
import { boundsBelow } from './monotone';
import {
  allocateSlice,
  isLarge,
  listStart,
  moveTwoWays,
  newValueBit,
  rowOf,
  withNewValue,
  type Slice,
} from './slice';
import { summarize } from './summarize';

/** Where a cut parts one of a slice's sorted lists. Knowing it spares reading the rows' values, far apart in memory. */
export interface Seam {
  list: number;
  entriesBelow: number;
}

/** Divides a slice among a split's branches, keeping each list in order. */
export class Partitioner {
  /** By row: its branch at the split last marked. Empty until a split needs it. */
  private branches = new Int32Array(0);
  /** The same for a two-way split, in a quarter of the cache. */
  private readonly sides: Uint8Array;
  private readonly spare: Int32Array;
  /** By branch, for the split last marked: the rows that go only there. */
  private sizes: number[] = [];
  private spreadRows = 0;
  /** The list that the split last marked leaves as it is, or -1. */
  private partedList = -1;
  /** By column: its codes, if it has them. */
  private readonly coded: (Codes | undefined)[] = [];
  /** By code: its side, plus the number of the marking that last met it. */
  private readonly sideByCode: Int32Array;
  private marking = 0;
  private children: Slice[] = [];
  /** By branch, when rows are spread: the part of such a row that goes there. */
  private portions: number[] = [];

  constructor(
    readonly data: Dataset,
    capacity: number,
  ) {
    this.sides = new Uint8Array(data.rowCount);
    for (const { column, codes } of data.features) this.coded[column] = codes;
    this.sideByCode = new Int32Array(mostCodes(data.features));
    this.spare = new Int32Array(capacity + 1);
  }

  /**
   * The branches' slices, with only their first lists filled: `moveList` does the others.
   * They take over the slice's memory, unless rows are spread and so need more.
   * Spread rows go in the given portions, or else as the other rows do.
   */
  divide(slice: Slice, split: Split, seam?: Seam, portions?: number[]): Slice[] {
    this.mark(slice, split, seam, portions);
    const children = this.makeChildren(slice);
    const { monotone } = this.data;
    if (monotone && split.threshold !== undefined) {
      const rates = (): number[] => children.map((child) => this.rateOf(child, monotone.label));
      boundsBelow(slice.bounds, monotone.directions[split.column], rates).forEach(
        (bounds, branch) => (children[branch].bounds = bounds),
      );
    }
    return children;
  }

  private rateOf(slice: Slice, label: number): number {
    const node = summarize(this.data, this.data.classCount > 0 ? 'error' : 'variance', slice);
    return node.mean ?? classWeightsOf(node)[label] / (weightOf(node) || 1);
  }

  private makeChildren(slice: Slice): Slice[] {
    const { sizes, spreadRows } = this;
    const counts =
      spreadRows === 0
        ? sizes
        : sizes.map((size, branch) => size + (this.portions[branch] > 0 ? spreadRows : 0));
    const home = spreadRows === 0 ? slice : allocateSlice(slice.lists, sum(counts), isLarge(slice));
    const { entries, lists, stride } = home;
    const children = new Array<Slice>(counts.length);
    for (let branch = 0, { start } = home; branch < counts.length; start += counts[branch++]) {
      children[branch] = {
        entries,
        lists,
        stride,
        start,
        count: counts[branch],
        shares: undefined,
        bounds: slice.bounds,
      };
    }
    if (slice.shares || this.spreadRows > 0) this.divideShares(slice, children);
    this.children = children;
    this.moveList(slice, 0);
    return children;
  }

  private mark(slice: Slice, split: Split, seam: Seam | undefined, portions?: number[]): void {
    this.partedList = seam ? seam.list : -1;
    if (seam) {
      const from = listStart(slice, seam.list);
      markSide(slice.entries, from, from + seam.entriesBelow, this.sides, 0);
      markSide(slice.entries, from + seam.entriesBelow, from + slice.count, this.sides, 1);
      this.sizes = [seam.entriesBelow, slice.count - seam.entriesBelow];
      this.spreadRows = 0;
      return;
    }
    const values = this.data.values[split.column];
    const branches = branchCount(split);
    const coded = this.coded[split.column];
    if (coded && branches === 2 && !slice.shares && split.otherwise !== 'spread') {
      const right = this.markCodes(slice, split, coded, values);
      this.sizes = [slice.count - right, right];
      this.spreadRows = 0;
      return;
    }
    if (this.branches.length === 0) this.branches = new Int32Array(this.data.rowCount);
    this.sizes = zeros(branches);
    this.spreadRows = this.markRows(slice, split, values);
    if (this.spreadRows > 0) this.portions = portions ?? this.weighBranches(slice);
  }

  private markRows({ entries, start, count }: Slice, split: Split, values: Float64Array): number {
    const { branches, sides, sizes } = this;
    let spreadRows = 0;
    for (let i = start; i < start + count; i++) {
      const row = rowOf(entries[i]);
      const branch = (branches[row] = sides[row] = branchOf(split, values[row]));
      if (branch === SPREAD) spreadRows++;
      else sizes[branch]++;
    }
    return spreadRows;
  }

  /** Routes each value once, at its first row. Returns how many rows go right. */
  private markCodes(
    { entries, start, count }: Slice,
    split: Split,
    codes: Codes,
    values: Float64Array,
  ): number {
    const { sides, sideByCode } = this;
    const marking = (this.marking += 2);
    let right = 0;
    for (let i = start; i < start + count; i++) {
      const row = rowOf(entries[i]);
      let side = sideByCode[codes[row]] - marking;
      if (side < 0) sideByCode[codes[row]] = marking + (side = branchOf(split, values[row]));
      right += sides[row] = side;
    }
    return right;
  }

  /** Takes over from another thread's `divide`, to move some of the lists. */
  resume(slice: Slice, split: Split, seam: Seam | undefined, children: Slice[]): void {
    this.mark(slice, split, seam);
    this.children = children;
  }

  /** Fills a list of the slices that the last `divide` made. */
  moveList(slice: Slice, list: number): void {
    const { children } = this;
    if (list === this.partedList) return;
    if (children.length === 2 && this.spreadRows === 0) {
      moveTwoWays(slice.entries, listStart(slice, list), slice.count, this.sides, this.spare);
      copyEntries(this.spare, children[1].count, slice.entries, listStart(children[1], list));
    } else {
      this.moveManyWays(slice, children, list);
    }
  }

  private weighBranches({ entries, start, count, shares }: Slice): number[] {
    const weights = this.sizes.map(() => 0);
    let total = 0;
    for (let i = 0; i < count; i++) {
      const row = rowOf(entries[start + i]);
      if (this.branches[row] === SPREAD) continue;
      const weight = (shares?.[i] ?? 1) * (this.data.weights?.[row] ?? 1);
      weights[this.branches[row]] += weight;
      total += weight;
    }
    return weights.map((weight) => (total > 0 ? weight / total : 1 / weights.length));
  }

  private spreadBranches(): number[] {
    return this.spreadRows > 0 ? this.portions.flatMap((portion, branch) => (portion > 0 ? branch : [])) : [];
  }

  private divideShares({ entries, start, count, shares }: Slice, children: Slice[]): void {
    const out = children.map((child) => (child.shares = new Float64Array(child.count)));
    const next = children.map(() => 0);
    const spreadTo = this.spreadBranches();
    for (let i = 0; i < count; i++) {
      const branch = this.branches[rowOf(entries[start + i])];
      const share = shares?.[i] ?? 1;
      if (branch !== SPREAD) out[branch][next[branch]++] = share;
      else for (const each of spreadTo) out[each][next[each]++] = share * this.portions[each];
    }
  }

  private moveManyWays(slice: Slice, children: Slice[], list: number): void {
    const { branches, spare } = this;
    const from = listStart(slice, list);
    spare.set(slice.entries.subarray(from, from + slice.count));
    const out = children[0].entries;
    const next = children.map((child) => listStart(child, list));
    const lastValue = children.map(() => 0);
    const spreadTo = this.spreadBranches();
    let value = 0;
    for (let i = 0; i < slice.count; i++) {
      const entry = spare[i];
      value += newValueBit(entry);
      const own = branches[rowOf(entry)];
      for (let k = 0, ways = own === SPREAD ? spreadTo.length : 1; k < ways; k++) {
        const branch = own === SPREAD ? spreadTo[k] : own;
        out[next[branch]++] = withNewValue(entry, +(lastValue[branch] !== value));
        lastValue[branch] = value;
      }
    }
  }
}

function markSide(entries: Int32Array, from: number, to: number, sides: Uint8Array, side: number): void {
  for (let i = from; i < to; i++) sides[rowOf(entries[i])] = side;
}

function copyEntries(source: Int32Array, count: number, out: Int32Array, at: number): void {
  if (count > 64) out.set(source.subarray(0, count), at);
  else for (let i = 0; i < count; i++) out[at + i] = source[i];
}
