import { ALGORITHM_NAMES } from '../base/wording';
import type { Model } from '../model/model';
import type { Estimate } from '../model/scoreSchema';
import type { Tree } from '../model/tree';
import { countOf, formatFigure, formatPercent } from './numbers';

/** Three decimals only, since a baseline is 0 but for noise. */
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

/** A score in three parts: "accuracy 95.3%", "90.7% to 97.7%", "baseline 33.3%". */
export function scoreWords(score: Estimate): { value: string; interval: string; baseline: string } {
  const { metric, value, interval, baseline } = headlineOf(score);
  const { name, format } = METRICS[metric];
  return {
    value: `${name} ${format(value)}`,
    interval: interval.map(format).join(' to '),
    baseline: `baseline ${format(baseline)}`,
  };
}

export function sizeWords(tree: Tree): string {
  return `${countOf(tree.stats.samples[0], 'row')} · ${countOf(tree.leaves[0], 'leaf', 'leaves')}`;
}

/** "CART · 150 rows · 3 leaves". */
export function treeWords({ training }: Model, tree: Tree): string {
  return (training ? `${ALGORITHM_NAMES[training.settings.algorithm]} · ` : '') + sizeWords(tree);
}

/** What follows the target's name above a picture. */
export function summaryLine(model: Model, tree: Tree): string {
  if (!model.training?.score) return treeWords(model, tree);
  const { value, interval, baseline } = scoreWords(model.training?.score);
  return `${treeWords(model, tree)} · ${value} (${interval}) · ${baseline}`;
}
