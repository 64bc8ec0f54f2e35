import type { Candidate } from './candidate';
import type { Rules } from './rules';
import { ROWS, type NodeRows } from './tally';

/** How an algorithm picks among the features' best splits. */
export interface Selection {
  needsSplitInformation: boolean;
  /** Marks the candidates that it will not pick. Returns the gain that they needed, if there is such a bar. */
  ruleOut(candidates: readonly Candidate[], node: NodeRows, rules: Rules): number | undefined;
  /** The highest wins. */
  score(candidate: Candidate, node: NodeRows): number;
}

/** A split with no gain is allowed, since the next may have some, as in XOR. */
export const byGain: Selection = {
  needsSplitInformation: false,
  ruleOut: () => undefined,
  score: (candidate) => candidate.gain,
};

export const byPositiveGain: Selection = {
  ...byGain,
  ruleOut(candidates, node) {
    for (const candidate of candidates) {
      if (!candidate.ruledOut && candidate.gain <= node.tolerance) candidate.ruledOut = 'no-gain';
    }
    return undefined;
  },
};

/** C4.5's charge for having picked the best of many cuts (Quinlan, 1996). */
export function cutPenalty(candidate: Candidate, node: NodeRows): number {
  return candidate.cutCount > 0 ? Math.log2(candidate.cutCount) / node.total[ROWS] : 0;
}

const AVERAGE_SLACK = 0.001;
/** A category with this many levels for each row is too easy a winner to set the average. */
const MANY_LEVELS_PER_ROW = 0.3;

export const byGainRatio: Selection = {
  needsSplitInformation: true,
  ruleOut(candidates, node, { data: { features }, rootRows }) {
    const hasManyLevels = features.map(({ levelCount }) => levelCount >= MANY_LEVELS_PER_ROW * rootRows);
    const allHaveMany = hasManyLevels.every(Boolean);
    const gains = candidates.map((candidate) => candidate.gain - cutPenalty(candidate, node));
    let sum = 0;
    let count = 0;
    candidates.forEach((candidate, feature) => {
      if (candidate.ruledOut) return;
      if (candidate.cutCount > 0 && gains[feature] <= node.tolerance) {
        candidate.ruledOut = candidate.gain > node.tolerance ? 'cut-penalty' : 'no-gain';
      } else if (allHaveMany || !hasManyLevels[feature]) {
        sum += gains[feature];
        count++;
      }
    });
    const average = count > 0 ? sum / count : undefined;
    candidates.forEach((candidate, feature) => {
      if (candidate.ruledOut) return;
      if (gains[feature] <= node.tolerance) candidate.ruledOut = 'no-gain';
      else if (average === undefined) candidate.ruledOut = 'many-levels';
      else if (gains[feature] < average - AVERAGE_SLACK) candidate.ruledOut = 'below-average-gain';
    });
    return average;
  },
  score: (candidate, node) => (candidate.gain - cutPenalty(candidate, node)) / candidate.splitInformation,
};
