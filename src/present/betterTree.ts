import { countOf } from '../base/wording';
import type { Model } from '../model/model';
import { headlineOf, METRICS } from './scores';

export interface BetterTreeWords {
  text: string;
  /** Whether there is another tree to take. */
  isNew: boolean;
}

/** How a tree that lookahead found compares, on unseen rows, with the one in the document. */
export function betterTreeWords(present: Model, found: Model): BetterTreeWords {
  const questionsOf = ({ trees }: Model): string => JSON.stringify([trees[0].column, trees[0].questions()]);
  if (questionsOf(present) === questionsOf(found))
    return { text: 'Lookahead finds this same tree.', isNew: false };
  const [before, after] = [present, found].map(({ training }) => training?.score ?? training?.estimate);
  const size = countOf(found.trees[0].leaves[0], 'leaf', 'leaves');
  if (!after) return { text: `${size}, on too few rows for a score.`, isNew: true };
  const { metric, value, interval } = headlineOf(after);
  const { name, format } = METRICS[metric];
  const score = `${size}, ${name} ${format(value)} on unseen rows`;
  if (!before) return { text: `${score}.`, isNew: true };
  const old = headlineOf(before).value;
  const isBetter = metric === 'cost' ? value < old : value > old;
  const isClear = old < interval[0] || old > interval[1];
  const verdict = !isBetter ? 'no better' : isClear ? 'better' : 'better, but within luck';
  return { text: `${score}, against ${format(old)}: ${verdict}.`, isNew: true };
}
