import type { Feature } from '../grow/dataset';
import type { Candidate } from './candidate';
import { MISSING_LEVEL, type LevelTallies } from './levelTallies';
import { ROW_SLACK, splitInformation, type Rules } from './rules';
import { accumulate, clear, copy, ROWS, WEIGHT, type NodeRows, type Tally } from './tally';

/** Scores the split of a category into one branch for each level. */
export class MultiwaySearch {
  private readonly branch: Tally;
  private readonly covered: Tally;

  constructor(
    private readonly rules: Rules,
    private readonly node: NodeRows,
    private readonly byLevel: LevelTallies,
  ) {
    this.branch = node.newTally();
    this.covered = node.newTally();
  }

  search(best: Candidate): void {
    const { algorithm, criterion, settings } = this.rules;
    const { node, branch, covered } = this;
    const { levels, tallies, missingSlot } = this.byLevel;
    const spread = algorithm.missing === 'spread';
    const weights: number[] = [];
    let merit = 0;
    let fullBranches = 0;
    clear(covered);
    for (let slot = 0; slot < levels.length; slot++) {
      if (spread && slot === missingSlot) continue;
      copy(branch, tallies, slot * node.width);
      accumulate(covered, branch);
      merit += criterion.merit(branch);
      weights.push(branch[WEIGHT]);
      if (branch[ROWS] >= settings.minSamplesLeaf - ROW_SLACK) fullBranches++;
    }
    if (weights.length < 2) return;

    best.offer((merit - criterion.merit(covered)) / node.total[WEIGHT], node.tolerance);
    best.splitInformation = splitInformation(weights, node.total[WEIGHT]);
    best.groups = levels
      .filter((level) => level !== MISSING_LEVEL)
      .sort((a, b) => a - b)
      .map((level) => [level]);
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
