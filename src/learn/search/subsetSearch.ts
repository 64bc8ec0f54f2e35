import type { Candidate } from './candidate';
import { MISSING_LEVEL, type LevelTallies } from './levelTallies';
import type { Rules } from './rules';
import { clear, ROWS, SUMS, WEIGHT, type NodeRows, type Tally } from './tally';

/** Up to this many levels, every subset can be tried. */
const MOST_LEVELS_TO_ENUMERATE = 10;
/** The work allowed for a node's orderings, in tally cells. */
const LEAST_WORK = 8192;
const WORK_PER_ROW = 16;
const LEAST_ORDERS = 3;

/**
 * Finds the best division of a category's levels into two, with missing as one more level.
 * For two classes or regression it is a cut in the levels ordered by rate or mean (Breiman et al., 1984).
 */
export class SubsetSearch {
  /** These hold only the fields that the node uses, so absent classes cost nothing. */
  private left: Tally = new Float64Array(0);
  private right: Tally = this.left;
  private readonly sidesByWidth: [Tally, Tally][] = [];
  /** The best gain among subsets that leave too few rows on a side. */
  private bestRefused = 0;

  constructor(
    private readonly rules: Rules,
    private readonly node: NodeRows,
    private readonly byLevel: LevelTallies,
  ) {}

  /** A split that gains less than `floor` is of no interest. */
  search(best: Candidate, floor: number): void {
    const levelCount = this.byLevel.levels.length;
    const few = levelCount <= MOST_LEVELS_TO_ENUMERATE;
    this.bestRefused = -Infinity;
    best.levelCount = levelCount;
    best.ruledOut = 'too-few-rows';

    this.narrowSides();
    let chosen: ArrayLike<number> | undefined;
    if (levelCount <= 3 || (few && this.node.fieldCount > 2)) {
      chosen = this.tryEverySubset(best);
    } else {
      for (const field of this.fieldsToOrderBy()) chosen = this.tryInOrderOf(field, best) ?? chosen;
      // The order proves nothing about the best subset once the leaf size forbids its winner.
      if (few && (!best.found || this.bestRefused > best.gain)) chosen = this.tryEverySubset(best) ?? chosen;
    }
    if (best.gain < floor) best.reset();
    else if (chosen) this.describe(chosen, best);
  }

  private narrowSides(): void {
    const width = SUMS + this.node.fieldCount;
    const sides = (this.sidesByWidth[width] ??= [new Float64Array(width), new Float64Array(width)]);
    this.left = sides[0];
    this.right = sides[1];
  }

  /** Every class in turn; or the heaviest, where levels times classes would make that too slow. */
  private fieldsToOrderBy(): number[] {
    const { total, slice, fields, fieldCount } = this.node;
    if (fieldCount <= 2) return [fields[0]];
    const affordable =
      Math.max(LEAST_WORK, WORK_PER_ROW * slice.count) / (this.byLevel.levels.length * fieldCount);
    return Array.from(fields.subarray(0, fieldCount))
      .sort((a, b) => total[b] - total[a])
      .slice(0, Math.max(LEAST_ORDERS, affordable));
  }

  /** Returns the slots on one side, if a cut in this order is the best so far. */
  private tryInOrderOf(field: number, best: Candidate): Int32Array | undefined {
    const order = this.byLevel.slotsByRate(field);
    let size = 0;
    clear(this.left);
    for (let i = 0; i < order.length - 1; i++) {
      if (this.tryMoving(order[i], 1, best)) size = i + 1;
    }
    return size > 0 ? order.subarray(0, size) : undefined;
  }

  /** Walks the subsets without the last slot in Gray code order, where each differs from the last by one level. */
  private tryEverySubset(best: Candidate): number[] | undefined {
    const { levels } = this.byLevel;
    let chosen = 0;
    clear(this.left);
    for (let step = 1; step < 1 << (levels.length - 1); step++) {
      const subset = step ^ (step >> 1);
      const slot = 31 - Math.clz32(step & -step);
      if (this.tryMoving(slot, subset & (1 << slot) ? 1 : -1, best)) chosen = subset;
    }
    return chosen > 0 ? levels.map((_, slot) => slot).filter((slot) => chosen & (1 << slot)) : undefined;
  }

  private tryMoving(slot: number, sign: number, best: Candidate): boolean {
    const { left, right, node } = this;
    const { total, fields, fieldCount } = node;
    const { tallies } = this.byLevel;
    const { criterion, settings } = this.rules;
    const offset = slot * node.width;
    for (let i = 0; i < SUMS + fieldCount; i++) {
      const field = i < SUMS ? i : fields[i - SUMS];
      right[i] = total[field] - (left[i] += sign * tallies[offset + field]);
    }
    const gain = (criterion.merit(left) + criterion.merit(right) - node.merit) / total[WEIGHT];
    if (Math.min(left[ROWS], right[ROWS]) >= settings.minSamplesLeaf) return best.offer(gain, node.tolerance);
    this.bestRefused = Math.max(this.bestRefused, gain);
    return false;
  }

  private describe(chosenSlots: ArrayLike<number>, best: Candidate): void {
    const { levels, missingSlot } = this.byLevel;
    const sides = levels.map(() => 1);
    for (let i = 0; i < chosenSlots.length; i++) sides[chosenSlots[i]] = 0;
    const groups: number[][] = [[], []];
    levels.forEach((level, slot) => level !== MISSING_LEVEL && groups[sides[slot]].push(level));
    if (groups[0].length === 0 || groups[1].length === 0) {
      best.missing = 1;
      return;
    }
    for (const group of groups) group.sort((a, b) => a - b);
    const swap = groups[0][0] > groups[1][0];
    best.groups = swap ? groups.reverse() : groups;
    if (missingSlot >= 0) best.missing = swap ? 1 - sides[missingSlot] : sides[missingSlot];
  }
}
