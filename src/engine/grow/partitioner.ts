import type { Split } from '../model/schema';
import { branchCount } from '../model/tree';
import { branchOf, SPREAD } from '../predict/route';
import type { Dataset } from './dataset';
import { allocateSlice, isLarge, listStart, NEW_VALUE, type Slice } from './slice';

/** Divides a slice among a split's branches, keeping each list in order. */
export class Partitioner {
  /** By row: its branch at the split last marked. */
  private readonly branches: Int32Array;
  /** The same for a two-way split, in a quarter of the cache. */
  private readonly sides: Uint8Array;
  private readonly spare: Int32Array;
  /** By branch, for the split last marked: the rows that go only there. */
  private sizes: number[] = [];
  private spreadRows = 0;
  /** By branch, when rows are spread: the part of such a row that goes there. */
  private portions: number[] = [];

  constructor(
    private readonly data: Dataset,
    capacity: number,
  ) {
    this.branches = new Int32Array(data.rowCount);
    this.sides = new Uint8Array(data.rowCount);
    this.spare = new Int32Array(capacity + 1);
  }

  /**
   * The branches' slices, with only their first lists filled: `moveList` does the others.
   * They take over the slice's memory, unless rows are spread and so need more.
   */
  divide(slice: Slice, split: Split): Slice[] {
    this.mark(slice, split);
    const counts = this.sizes.map((size, branch) => size + (this.takesSpread(branch) ? this.spreadRows : 0));
    const home =
      this.spreadRows === 0
        ? slice
        : allocateSlice(
            slice.lists,
            counts.reduce((sum, count) => sum + count),
            isLarge(slice),
          );
    const { entries, lists, stride } = home;
    let { start } = home;
    const children = counts.map((count): Slice => {
      start += count;
      return { entries, lists, stride, start: start - count, count, shares: undefined };
    });
    if (slice.shares || this.spreadRows > 0) this.divideShares(slice, children);
    this.moveList(slice, children, 0);
    return children;
  }

  /** Notes each row's branch. `divide` does this; another thread must before it moves a list. */
  mark(slice: Slice, split: Split): void {
    const { branches, sides } = this;
    const { entries, start, count } = slice;
    const values = this.data.values[split.column];
    const sizes = new Array<number>(branchCount(split)).fill(0);
    this.spreadRows = 0;
    for (let i = start; i < start + count; i++) {
      const row = entries[i] >> 1;
      const branch = branchOf(split, values[row]);
      branches[row] = sides[row] = branch;
      if (branch === SPREAD) this.spreadRows++;
      else sizes[branch]++;
    }
    this.sizes = sizes;
    if (this.spreadRows > 0) this.portions = this.weighBranches(slice);
  }

  moveList(slice: Slice, children: Slice[], list: number): void {
    if (children.length === 2 && this.spreadRows === 0) {
      moveTwoWays(slice.entries, listStart(slice, list), slice.count, this.sides, this.spare);
    } else {
      this.moveManyWays(slice, children, list);
    }
  }

  private takesSpread(branch: number): boolean {
    return this.spreadRows > 0 && this.portions[branch] > 0;
  }

  private weighBranches({ entries, start, count, shares }: Slice): number[] {
    const weights = this.sizes.map(() => 0);
    let total = 0;
    for (let i = 0; i < count; i++) {
      const row = entries[start + i] >> 1;
      if (this.branches[row] === SPREAD) continue;
      const weight = (shares?.[i] ?? 1) * (this.data.weights?.[row] ?? 1);
      weights[this.branches[row]] += weight;
      total += weight;
    }
    return weights.map((weight) => (total > 0 ? weight / total : 1 / weights.length));
  }

  private spreadBranches(): number[] {
    return this.sizes.map((_, branch) => branch).filter((branch) => this.takesSpread(branch));
  }

  private divideShares({ entries, start, count, shares }: Slice, children: Slice[]): void {
    const out = children.map((child) => (child.shares = new Float64Array(child.count)));
    const next = children.map(() => 0);
    const spreadTo = this.spreadBranches();
    for (let i = 0; i < count; i++) {
      const branch = this.branches[entries[start + i] >> 1];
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
      value += entry & NEW_VALUE;
      const own = branches[entry >> 1];
      for (let k = 0, ways = own === SPREAD ? spreadTo.length : 1; k < ways; k++) {
        const branch = own === SPREAD ? spreadTo[k] : own;
        out[next[branch]++] = entry | (lastValue[branch] === value ? 0 : NEW_VALUE);
        lastValue[branch] = value;
      }
    }
  }
}

/** Writes each entry to both sides and advances one, since a branch here would be mispredicted half the time. */
function moveTwoWays(
  entries: Int32Array,
  from: number,
  count: number,
  sides: Uint8Array,
  spare: Int32Array,
): void {
  let left = from;
  let right = 0;
  let newOnLeft = 0;
  let newOnRight = 0;
  for (let i = from, to = from + count; i < to; i++) {
    const entry = entries[i];
    const side = sides[entry >> 1];
    newOnLeft |= entry & NEW_VALUE;
    newOnRight |= entry & NEW_VALUE;
    entries[left] = entry | newOnLeft;
    spare[right] = entry | newOnRight;
    left = (left + (side ^ 1)) | 0;
    right = (right + side) | 0;
    newOnLeft &= side;
    newOnRight &= side ^ 1;
  }
  if (right > 64) entries.set(spare.subarray(0, right), left);
  else for (let i = 0; i < right; i++) entries[left + i] = spare[i];
}
