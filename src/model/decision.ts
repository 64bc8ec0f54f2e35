import * as v from 'valibot';
import { count } from '../base/count';

const byClass = v.array(v.pipe(v.number(), v.finite(), v.gtValue(0)));

/** How a tree turns rates into a class. Classes are indices. With nothing set, the heaviest class wins. */
export const decisionSchema = v.object({
  /** The class whose rate is shown, and which a cut-off is for. */
  focus: v.optional(count),
  /** By class: what it costs to get one of its rows wrong. */
  costs: v.optional(byClass),
  /** The focus class is predicted where its rate is at least this. */
  cutoff: v.optional(v.pipe(v.number(), v.minValue(0), v.maxValue(1))),
  /** The weights only steer the tree, so rates are shares of rows. */
  ratesByRows: v.optional(v.literal(true)),
  /** Where rows are unequal blocks of counted cases: each class's factor, to take out of its weight for a rate. */
  classWeights: v.optional(byClass),
});

export type Decision = v.InferOutput<typeof decisionSchema>;

const YES = /^(y(es)?|t(rue)?|1(\.0+)?|pos(itive)?|ja|oui|s[iíì]|sim)$/i;
const NO = /^(n(o|on|ein|ão)?|f(alse)?|-1|0(\.0+)?|neg(ative)?)$/i;

/** The class of interest when none is named: the costliest or, of two, the evident "yes" or else the rarer. */
export function defaultFocus(
  classes: readonly string[],
  rates: readonly number[],
  costs?: readonly number[],
): number | undefined {
  if (costs?.some((cost) => cost !== costs[0])) return costs.indexOf(Math.max(...costs));
  if (classes.length !== 2) return undefined;
  const yes = classes.findIndex((label, index) => YES.test(label) && NO.test(classes[1 - index]));
  return yes >= 0 ? yes : Number(!(rates[0] < rates[1]));
}

/** What a wrong answer costs on a row of this class. One that the tree never saw costs 1. */
export function costOfMissing({ costs }: Decision, actual: number): number {
  return costs?.[actual] ?? 1;
}
