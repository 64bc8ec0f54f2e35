import { trialsBehind, Z_95 } from '../../base/intervals';
import type { Warning } from '../../base/warning';
import type { Model } from '../../model/model';
import type { Score } from '../../model/scoreSchema';
import { isConstant } from './classes';

const USEFUL_AUC = 0.6;
/** How far the mean recall of the classes must be above chance. */
const USEFUL_RECALL = 0.15;

export function baselineWarnings({ training, columns, target }: Model): Warning[] {
  const score = training?.score;
  if (!score || isConstant(columns[target]) || score.interval[0] > score.baseline || findsRareClasses(score))
    return [];
  const answer = score.metric === 'accuracy' ? 'the commonest class' : 'the mean';
  const message =
    `On rows that it has not seen, the tree is ${score.value > score.baseline ? 'not clearly' : 'no'} better ` +
    `than the baseline of always answering with ${answer}. The columns say little about the target, ` +
    'or there are too few rows to tell.';
  return [{ code: 'no-better-than-baseline', message }];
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
