import type { Dataset } from '../grow/dataset';
import type { Candidate } from './candidate';
import type { NodeRows } from './nodeRows';
import { ROWS } from './tally';

/** What a selection needs to know of the whole tree. */
interface Grounds {
  data: Dataset;
  rootRows: number;
}

/** How an algorithm picks among the features' best splits. */
export interface Selection {
  needsSplitInformation: boolean;
  /** Marks the candidates that it will not pick. Returns the gain that they needed, if there is such a bar. */
  ruleOut(candidates: readonly Candidate[], node: NodeRows, grounds: Grounds): number | undefined;
  /** The highest wins. */
  score(candidate: Candidate, node: NodeRows): number;
}

/** A split with no gain is allowed, since the next may have some, as in XOR. */
export const byGain: Selection = {
  needsSplitInformation: false,
  ruleOut(candidates, node) {
    let bar = -Infinity;
    for (let i = 0; i < candidates.length; i++) {
      if (!candidates[i].ruledOut) bar = Math.max(bar, candidates[i].gain - candidates[i].luck);
    }
    // Within rounding error of the bar is on it.
    bar -= node.tolerance;
    for (let i = 0; i < candidates.length; i++) {
      const { gain, luck, ruledOut } = candidates[i];
      if (luck > 0 && !ruledOut && gain >= bar && (gain - luck < bar || luck === gain))
        candidates[i].ruledOut = 'within-chance';
    }
    return undefined;
  },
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
  // Weights many orders apart can round the split information to nothing.
  score: (candidate, node) =>
    candidate.splitInformation > 0
      ? (candidate.gain - cutPenalty(candidate, node)) / candidate.splitInformation
      : 0,
};
