import { ALGORITHMS, type Algorithm } from '../grow/algorithms';
import type { Growth } from '../grow/growth';
import { CRITERIA, xLogX, type Criterion } from './criteria';

export interface Rules extends Growth {
  algorithm: Algorithm;
  criterion: Criterion;
}

/** Lets a sum of fractional rows count as the whole number that it rounds to. */
export const ROW_SLACK = 1e-6;

/** Field by field: a spread makes a new shape each time, which slows all the code that reads the rules. */
export function rulesOf({ data, settings, rootRows, spans, hasMissing, cutValues }: Growth): Rules {
  return {
    data,
    settings,
    rootRows,
    spans,
    hasMissing,
    cutValues,
    algorithm: ALGORITHMS[settings.algorithm],
    criterion: CRITERIA[settings.criterion],
  };
}

/** The entropy of a division of `total` into these weights and whatever they leave. */
export function splitInformation(weights: readonly number[], total: number): number {
  let sum = 0;
  let rest = total;
  for (const weight of weights) {
    sum += xLogX(weight);
    rest -= weight;
  }
  return (xLogX(total) - sum - xLogX(rest)) / total;
}
