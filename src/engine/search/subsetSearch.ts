import type { Candidate } from './candidate';
import { MISSING_LEVEL, type LevelTallies } from './levelTallies';
import type { Rules } from './rules';
import { accumulate, clear, ROWS, subtract, SUMS, WEIGHT, type NodeRows, type Tally } from './tally';

/** Up to this many levels, every subset can be tried. */
const MOST_LEVELS_TO_ENUMERATE = 10;

/**
 * Finds the best division of a category's levels into two, with missing as one more level.
 * For two classes or regression it is a cut in the levels ordered by rate or mean (Breiman et al., 1984).
 */
export class SubsetSearch {
  private readonly left: Tally;
  private readonly right: Tally;
  /** The best gain among subsets that leave too few rows on a side. */
  private bestRefused = 0;

  constructor(
    private readonly rules: Rules,
    private readonly node: NodeRows,
    private readonly byLevel: LevelTallies,
  ) {
    this.left = node.newTally();
    this.right = node.newTally();
  }

  search(best: Candidate): void {
    const { total } = this.node;
    const few = this.byLevel.levels.length <= MOST_LEVELS_TO_ENUMERATE;
    this.bestRefused = -Infinity;
    best.ruledOut = 'too-few-rows';

    const fields: number[] = [];
    for (let field = SUMS; field < total.length; field++) {
      if (total[field] !== 0 || this.rules.data.classCount === 0) fields.push(field);
    }
    let chosen: number[] | undefined;
    if (this.byLevel.levels.length <= 3 || (few && fields.length > 2)) {
      chosen = this.tryEverySubset(best);
    } else {
      for (const field of fields.length > 2 ? fields : fields.slice(0, 1)) {
        chosen = this.tryInOrderOf(field, best) ?? chosen;
      }
      // The order proves nothing about the best subset once the leaf size forbids its winner.
      if (few && (!best.found || this.bestRefused > best.gain)) chosen = this.tryEverySubset(best) ?? chosen;
    }
    if (chosen) this.describe(chosen, best);
  }

  /** Returns the slots on one side, if a cut in this order is the best so far. */
  private tryInOrderOf(field: number, best: Candidate): number[] | undefined {
    const { byLevel } = this;
    const rates = byLevel.levels.map((_, slot) => byLevel.field(slot, field) / byLevel.field(slot, WEIGHT));
    const order = rates.map((_, slot) => slot).sort((a, b) => rates[a] - rates[b]);
    let size = 0;
    clear(this.left);
    for (let i = 0; i < order.length - 1; i++) {
      if (this.tryMoving(order[i], 1, best)) size = i + 1;
    }
    return size > 0 ? order.slice(0, size) : undefined;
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
    const { criterion, settings } = this.rules;
    accumulate(left, this.byLevel.tallies, slot * node.width, sign);
    subtract(right, node.total, left);
    const gain = (criterion.merit(left) + criterion.merit(right) - node.merit) / node.total[WEIGHT];
    if (Math.min(left[ROWS], right[ROWS]) >= settings.minSamplesLeaf) return best.offer(gain, node.tolerance);
    this.bestRefused = Math.max(this.bestRefused, gain);
    return false;
  }

  private describe(chosenSlots: number[], best: Candidate): void {
    const { levels, missingSlot } = this.byLevel;
    const sides = levels.map(() => 1);
    for (const slot of chosenSlots) sides[slot] = 0;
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
