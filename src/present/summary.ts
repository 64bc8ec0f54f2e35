import { ALGORITHM_NAMES } from '../base/wording';
import { latestEvaluation } from '../model/evaluation';
import type { Model } from '../model/model';
import type { Tree } from '../model/tree';
import { bulkOf, bulkWords } from './bulk';
import { countOf } from './numbers';
import { evaluationWords, ownScoreWords } from './scores';

export function sizeWords(tree: Tree): string {
  return `${bulkWords(tree, bulkOf(tree)[0])} · ${countOf(tree.leaves[0], 'leaf', 'leaves')}`;
}

/** "CART · 150 rows · 3 leaves". */
export function treeWords({ training, origin }: Model, tree: Tree): string {
  const maker = training ? ALGORITHM_NAMES[training.settings.algorithm] : origin?.estimator;
  return (maker ? `${maker} · ` : '') + sizeWords(tree);
}

/** What follows the target's name above a picture. */
export function summaryLine(model: Model, tree: Tree): string {
  const own = ownScoreWords(model);
  const evaluation = latestEvaluation(model.evaluations, tree);
  const parts = own ? [`${own.value} (${own.interval})`, own.shuffled, own.baseline] : [];
  return [treeWords(model, tree), ...parts, evaluation && evaluationWords(evaluation)]
    .filter(Boolean)
    .join(' · ');
}
