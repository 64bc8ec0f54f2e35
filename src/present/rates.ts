import type { Rate } from '../assess/rates/segments';
import type { Model } from '../model/model';
import { classTitle, isByWeight } from './explain';
import { formatAmount, formatCount, formatPercent } from './numbers';

export function rateTitle(model: Model, focus: number | undefined): string {
  return focus === undefined
    ? `Mean ${model.columns[model.target].name}`
    : `Rate of ${classTitle(model, focus)}${isByWeight(model.trees[0]) ? ' by weight' : ''}`;
}

export function rateFormat(model: Model): (rate: number) => string {
  if (model.task === 'classification') return formatPercent;
  return (mean) => formatAmount(model, Math.abs(mean) >= 1000 ? Math.round(mean) : mean);
}

/** "2.6×", "0.04×". */
export function formatLift(lift: number): string {
  return `${lift >= 10 ? formatCount(Math.round(lift)) : lift.toFixed(lift > 0 && lift < 0.095 ? 2 : 1)}×`;
}

export function intervalWords(model: Model, { interval }: Partial<Rate>): string | undefined {
  return interval?.map(rateFormat(model)).join(' to ');
}
