import { trialsBehind, Z_95 } from '../../base/intervals';
import type { Warning } from '../../base/warning';
import type { Model } from '../../model/model';
import type { Estimate, Score } from '../../model/scoreSchema';
import { isConstant } from './classes';

const USEFUL_AUC = 0.6;
/** How far the mean recall of the classes must be above chance. */
const USEFUL_RECALL = 0.15;

export function baselineWarnings({ training, columns, target, trees }: Model): Warning[] {
  const shown = training?.score ?? training?.estimate;
  const tested = training?.score ?? training?.unedited?.score;
  if (!shown || !tested || isConstant(columns[target]) || isBetter(shown)) return [];
  const { cost, baselineCost = 0 } = shown as Estimate;
  if (cost === undefined && !isBetter(tested) && findsRareClasses(tested)) return [];
  const answer =
    shown.metric === 'r2' ? 'the mean' : `the ${cost === undefined ? 'commonest' : 'cheapest'} class`;
  const isAhead = cost === undefined ? shown.value > shown.baseline : cost < baselineCost;
  const rows =
    tested.split === 'time'
      ? 'later rows'
      : `${tested.split === 'group' ? 'groups' : 'rows'} that it has not seen`;
  const cause = isBetter(tested)
    ? 'It was better before it was edited.'
    : (tested.shuffled?.interval[0] ?? -Infinity) > tested.baseline
      ? 'What it learns of the past does not last.'
      : trees[0].decision.cutoff !== undefined
        ? 'Another cut-off may do better.'
        : 'The columns say little about the target, or there are too few rows to tell.';
  const message =
    `On ${rows}, the tree is ${isAhead ? 'not clearly' : 'no'} better ` +
    `than the baseline of always answering with ${answer}. ${cause}`;
  return [{ code: 'no-better-than-baseline', message }];
}

function isBetter({ interval, baseline, costInterval, baselineCost = 0 }: Estimate): boolean {
  return costInterval ? costInterval[1] < baselineCost : interval[0] > baseline;
}

/** On imbalanced data a tree can rank or find the rare rows well and still not raise accuracy. */
function findsRareClasses(score: Score): boolean {
  if (score.metric !== 'accuracy') return false;
  const classes = score.classes.filter(({ rows }) => rows > 0);
  if (score.auc === undefined) {
    const meanRecall = classes.reduce((sum, { recall = 0 }) => sum + recall, 0) / classes.length;
    return meanRecall > 1 / classes.length + USEFUL_RECALL;
  }
  // The spread of the AUC under chance, as in the Mann-Whitney test, for as many rows as are independent.
  const variance = (score.rows + 1) / (12 * classes[0].rows * classes[1].rows);
  const spread = Math.sqrt((variance * score.rows) / trialsBehind(score.value, score.interval));
  return score.auc > Math.max(USEFUL_AUC, 0.5 + Z_95 * spread);
}
