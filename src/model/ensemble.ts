import { sum, zeros } from '../base/arrays';
import { likeliestClass, type Answer } from './answer';
import type { Combine, Model } from './model';
import { Predictor, type RowValues } from './predictor';

/** Answers for a model of several trees. */
export class EnsemblePredictor {
  private readonly predictors: Predictor[];

  constructor(
    private readonly model: Model,
    private readonly combine: Combine,
  ) {
    this.predictors = model.trees.map((tree) => new Predictor(tree));
  }

  /** The model's outputs before its link. */
  raw(row: RowValues): number[] {
    const { by, base, outputs } = this.combine;
    const totals = zeros(base.length);
    this.predictors.forEach((predictor, tree) => {
      const { value, probabilities } = predictor.predict(row);
      if (probabilities.length === 0) totals[outputs?.[tree] ?? 0] += value;
      probabilities.forEach((probability, label) => (totals[label] += probability));
    });
    return totals.map(
      (total, output) => base[output] + (by === 'mean' ? total / this.predictors.length : total),
    );
  }

  predict(row: RowValues): Answer {
    const linked = LINKS[this.combine.link](this.raw(row));
    if (this.model.task === 'regression') return { value: linked[0], probabilities: [] };
    const probabilities = this.combine.link === 'logistic' ? [1 - linked[0], linked[0]] : linked;
    return { value: likeliestClass(probabilities), probabilities };
  }
}

const LINKS: Record<Combine['link'], (raw: number[]) => number[]> = {
  identity: (raw) => raw,
  exp: (raw) => raw.map(Math.exp),
  logistic: (raw) => raw.map((margin) => 1 / (1 + Math.exp(-margin))),
  softmax(raw) {
    const largest = Math.max(...raw);
    const powers = raw.map((margin) => Math.exp(margin - largest));
    const total = sum(powers);
    return powers.map((power) => power / total);
  },
};
