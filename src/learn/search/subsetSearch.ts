import { MISSING_CODE, type Codes, type Feature } from '../grow/features';
import { Candidate } from './candidate';
import { lastingShare } from './lastingShare';
import type { NodeRows } from './nodeRows';
import type { Rules } from './rules';
import type { Sides } from './sides';
import { ROWS, SUMS, WEIGHT } from './tally';
import type { ValueTallies } from './valueTallies';

/** Up to this many levels, every subset can be tried. */
const MOST_LEVELS_TO_ENUMERATE = 10;
/** The work allowed for a node's orderings, in tally cells. */
const LEAST_WORK = 8192;
const WORK_PER_ROW = 16;
const LEAST_ORDERS = 3;
/** A category with more levels than this has more chances to fit noise than a number's cuts have. */
const FREE_LEVELS = 6;

/**
 * Finds the best division of a category's levels into two, with missing as one more level.
 * For two classes or regression it is a cut in the levels ordered by rate or mean (Breiman et al., 1984).
 */
export class SubsetSearch {
  /** By slot: its side in the best split so far. */
  private readonly sideOf: Uint8Array;
  /** The best gain among subsets that are not allowed. */
  private bestRefused = 0;

  constructor(
    private readonly rules: Rules,
    private readonly node: NodeRows,
    private readonly byValue: ValueTallies,
    private readonly sides: Sides,
  ) {
    this.sideOf = new Uint8Array(byValue.codes.length);
  }

  /** A split that gains less than `floor` is of no interest. */
  search({ codes }: Feature, best: Candidate, floor: number): void {
    const { node, byValue, sideOf } = this;
    const few = byValue.size <= MOST_LEVELS_TO_ENUMERATE;
    this.bestRefused = -Infinity;
    best.ruledOut = 'too-few-rows';
    if (byValue.size <= 3 || (few && node.fieldCount > 2)) {
      this.tryEverySubset(best);
    } else {
      if (node.fieldCount <= 2) this.tryInOrderOf(SUMS, best);
      else for (const field of this.fieldsToOrderBy()) this.tryInOrderOf(field, best);
      // The order proves nothing about the best subset once its winner is forbidden.
      if (few && (!best.found || this.bestRefused > Math.max(best.gain, floor))) this.tryEverySubset(best);
    }
    if (best.gain < floor) return best.reset();
    if (!best.found) return;
    this.describe(best);
    if (this.rules.settings.discountLevels && byValue.size > FREE_LEVELS) {
      this.sides.start(node.total);
      for (let slot = 0; slot < byValue.size; slot++) if (sideOf[slot] === 0) this.sides.move(slot, 1);
      best.luck = best.gain * (1 - lastingShare(node, codes as Codes, byValue, this.sides, sideOf));
    }
  }

  /** Every allowed split of a category of few levels, which must have been tallied. */
  everySplit(): Candidate[] {
    const splits: Candidate[] = [];
    const { size } = this.byValue;
    if (size > MOST_LEVELS_TO_ENUMERATE) return splits;
    let next = new Candidate();
    this.walkSubsets((subset, slot, sign) => {
      if (!this.tryMoving(slot, sign, next)) return;
      this.takeSubset(subset);
      this.describe(next);
      splits.push(next);
      next = new Candidate();
    });
    return splits;
  }

  /** Every class in turn; or the heaviest, where levels times classes would make that too slow. */
  private fieldsToOrderBy(): number[] {
    const { total, slice, fields, fieldCount } = this.node;
    const affordable = Math.max(LEAST_WORK, WORK_PER_ROW * slice.count) / (this.byValue.size * fieldCount);
    return Array.from({ length: fieldCount }, (_, i) => i)
      .sort((a, b) => total[fields[b]] - total[fields[a]])
      .slice(0, Math.max(LEAST_ORDERS, affordable))
      .map((i) => SUMS + i);
  }

  private tryInOrderOf(field: number, best: Candidate): void {
    const { order, size } = this.byValue;
    let chosen = 0;
    this.byValue.orderByRate(field);
    this.sides.start(this.node.total);
    for (let i = 0; i < size - 1; i++) if (this.tryMoving(order[i], 1, best)) chosen = i + 1;
    for (let i = 0; chosen > 0 && i < size; i++) this.sideOf[order[i]] = +(i >= chosen);
  }

  private tryEverySubset(best: Candidate): void {
    let chosen = 0;
    this.walkSubsets((subset, slot, sign) => {
      if (this.tryMoving(slot, sign, best)) chosen = subset;
    });
    if (chosen > 0) this.takeSubset(chosen);
  }

  /** Walks the subsets without the last slot in Gray code order, where each differs from the last by one slot. */
  private walkSubsets(visit: (subset: number, slot: number, sign: number) => void): void {
    this.sides.start(this.node.total);
    for (let step = 1; step < 1 << (this.byValue.size - 1); step++) {
      const subset = step ^ (step >> 1);
      const slot = 31 - Math.clz32(step & -step);
      visit(subset, slot, subset & (1 << slot) ? 1 : -1);
    }
  }

  private takeSubset(subset: number): void {
    for (let slot = 0; slot < this.byValue.size; slot++) this.sideOf[slot] = 1 - ((subset >> slot) & 1);
  }

  private tryMoving(slot: number, sign: number, best: Candidate): boolean {
    const { sides, node } = this;
    sides.move(slot, sign);
    const gain = (sides.merit - node.merit) / node.total[WEIGHT];
    if (
      Math.min(sides.left[ROWS], sides.right[ROWS]) >= this.rules.settings.minSamplesLeaf &&
      sides.keepOrder()
    )
      return best.offer(gain, node.tolerance);
    this.bestRefused = Math.max(this.bestRefused, gain);
    return false;
  }

  /** The group with the first level comes first. */
  private describe(best: Candidate): void {
    const { byValue, sideOf } = this;
    const { order, codes, size } = byValue;
    const missingSlot = byValue.slotOf(MISSING_CODE);
    const first = missingSlot < 0 ? 0 : 1;
    byValue.orderByCode(codes.length);
    const swap = sideOf[order[first]];
    const groups: number[][] = [[], []];
    for (let i = first; i < size; i++) groups[sideOf[order[i]] ^ swap].push(codes[order[i]] - 1);
    if (groups[1].length > 0) best.groups = groups;
    if (missingSlot >= 0) best.missing = sideOf[missingSlot] ^ swap;
  }
}
