import { fileNameOf, type Evaluation, type Results } from '../model/evaluation';
import type { Model } from '../model/model';
import type { Estimate, Score } from '../model/scoreSchema';
import { countOf, formatCount, formatFigure, formatPercent } from './numbers';

/** Three decimals only, since more are noise. */
function formatR2(value: number): string {
  return formatFigure(Math.round(value * 1000) / 1000);
}

export const METRICS = {
  accuracy: { name: 'accuracy', format: formatPercent },
  r2: { name: 'R²', format: formatR2 },
  cost: { name: 'cost per row', format: formatFigure },
};

export type Headline = Pick<Estimate, 'value' | 'interval' | 'baseline'> & { metric: keyof typeof METRICS };

/** The figure that a score leads with: its cost, if the tree has costs. */
export function headlineOf(score: Estimate): Headline {
  const { metric, value, interval, baseline, cost, costInterval, baselineCost = 0 } = score;
  return cost !== undefined && costInterval
    ? { metric: 'cost', value: cost, interval: costInterval, baseline: baselineCost }
    : { metric, value, interval, baseline };
}

export const TESTED_ON = { shuffled: '', group: ' on new groups', time: ' on later rows' };

const ESTIMATE_METHOD =
  'An estimate for unseen rows, since the tree has been edited: its score on the training rows, less the part that ' +
  'cross-validation shows to be luck in splits like these. A file that it has not learned from gives a true test.';

export interface ScoreWords {
  /** "accuracy 95.3%", "R² 0.741 on later rows", "estimated accuracy 93%". */
  value: string;
  /** "90.7% to 97.7%". */
  interval: string;
  /** "baseline 33.3%". */
  baseline: string;
  /** For a score on later rows: "0.886 on shuffled rows". */
  shuffled?: string;
  method: string;
}

export function scoreWords(
  score: Score | Estimate,
  split = 'split' in score ? score.split : undefined,
): ScoreWords {
  const { metric, value, interval, baseline } = headlineOf(score);
  const { name, format } = METRICS[metric];
  const tested = 'method' in score ? score : undefined;
  return {
    value: `${tested ? '' : 'estimated '}${name} ${format(value)}${TESTED_ON[split ?? 'shuffled']}`,
    interval: interval.map(format).join(' to '),
    baseline: `baseline ${format(baseline)}`,
    shuffled:
      tested?.shuffled &&
      `${metric === 'cost' ? 'accuracy ' : ''}${METRICS[score.metric].format(tested.shuffled.value)} on shuffled rows`,
    method: tested?.method ?? ESTIMATE_METHOD,
  };
}

/** What a model says of itself on unseen rows: its score, or an estimate if it has been edited. */
export function ownScoreWords({ training }: Model): ScoreWords | undefined {
  const score = training?.score ?? training?.estimate;
  return score && scoreWords(score, (training?.score ?? training?.unedited?.score)?.split);
}

/** Why there are two scores, for one on later rows. */
export function laterRowsWords({ metric, value, shuffled }: Score): string | undefined {
  if (!shuffled) return undefined;
  const { name, format } = METRICS[metric];
  const figure = `On shuffled rows, ${name} is ${format(shuffled.value)}.`;
  return shuffled.interval[0] > value
    ? `${figure} That flatters the tree, which is then tested between rows that it has learned. Rows to come will fare more like the later ones.`
    : figure;
}

/** What to know of the rows of a file that the tree learned from. Nothing if there are none. */
export function learnedWords({ score, learned, unseen }: Results, file: string): string | undefined {
  if (!learned) return undefined;
  const flatters = 'so this score is no test of it.';
  if (!unseen) return `The tree learned from the rows of ${file}, ${flatters}`;
  const { name, format } = METRICS[score.metric];
  return (
    `The tree learned from ${formatCount(learned)} of the ${countOf(learned + unseen.rows, 'row')} of ${file}, or from equal rows, ${flatters} ` +
    `On the other ${countOf(unseen.rows, 'row')}, ${name} is ${format(unseen.value)} (${unseen.interval.map(format).join(' to ')}).`
  );
}

/** "test.csv: accuracy 93%", for a picture. */
export function evaluationWords(evaluation: Evaluation): string {
  const { score, learned, unseen, fileHasChanged } = evaluation;
  const { metric, value } = unseen ? { ...score, ...unseen } : headlineOf(score);
  const { name, format } = METRICS[metric];
  const rows = unseen ? ` on its ${countOf(unseen.rows, 'unseen row')}` : learned ? ' on training rows' : '';
  return `${fileNameOf(evaluation)}${fileHasChanged ? ' (since changed)' : ''}: ${name} ${format(value)}${rows}`;
}
