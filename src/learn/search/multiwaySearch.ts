import { MISSING_CODE, type Feature } from '../grow/features';
import type { Candidate } from './candidate';
import type { NodeRows } from './nodeRows';
import { ROW_SLACK, splitInformation, type Rules } from './rules';
import type { Sides } from './sides';
import { copy, ROWS, WEIGHT } from './tally';
import type { ValueTallies } from './valueTallies';

/** Scores the split of a category into one branch for each level. */
export class MultiwaySearch {
  constructor(
    private readonly rules: Rules,
    private readonly node: NodeRows,
    private readonly byValue: ValueTallies,
    private readonly sides: Sides,
  ) {}

  search(_: Feature, best: Candidate): void {
    const { algorithm, criterion, settings } = this.rules;
    const { node, sides, byValue } = this;
    const missingSlot = byValue.slotOf(MISSING_CODE);
    const spread = algorithm.missing === 'spread';
    const weights: number[] = [];
    let merit = 0;
    let fullBranches = 0;
    sides.start(node.total);
    const branch = sides.right;
    for (let slot = 0; slot < byValue.size; slot++) {
      if (spread && slot === missingSlot) continue;
      sides.move(slot, 1);
      copy(branch, byValue.tallies, slot * byValue.width);
      merit += criterion.merit(branch);
      weights.push(branch[WEIGHT]);
      if (branch[ROWS] >= settings.minSamplesLeaf - ROW_SLACK) fullBranches++;
    }
    if (weights.length < 2) return;

    best.offer((merit - criterion.merit(sides.left)) / node.total[WEIGHT], node.tolerance);
    best.splitInformation = splitInformation(weights, node.total[WEIGHT]);
    byValue.orderByCode(byValue.codes.length);
    best.groups = [];
    for (let i = missingSlot < 0 ? 0 : 1; i < byValue.size; i++)
      best.groups.push([byValue.codes[byValue.order[i]] - 1]);
    if (!spread && missingSlot >= 0) best.missing = best.groups.length;
    if (fullBranches < (algorithm.fullBranches === 'two' ? 2 : weights.length))
      best.ruledOut = 'too-few-rows';
  }
}

/** Past this, a branch for each absent level would bury the tree in empty leaves. */
const MOST_EMPTY_BRANCHES = 100;

/** Adds branches for the levels that the node lacks. */
export function withAbsentLevels(groups: number[][], { levelCount }: Feature): number[][] {
  const present = new Set(groups.flat());
  const levels = Array.from({ length: levelCount }, (_, level) => level);
  return levelCount - present.size > MOST_EMPTY_BRANCHES
    ? [...groups, levels.filter((level) => !present.has(level))]
    : levels.map((level) => [level]);
}
