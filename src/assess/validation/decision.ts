import { InputError } from '../../base/errors';
import type { TrainOptions } from '../../base/options';
import { quote, quoteSome } from '../../base/wording';
import type { Dataset } from '../../learn/grow/dataset';
import { defaultFocus, type Decision } from '../../model/decision';
import type { ColumnSchema } from '../../table/columnSchema';
import { nameFinder } from '../../table/names';
import { sharedFloat64 } from '../../table/table';

/** Costs further apart than this would drown the cheaper class in rounding error. */
const WIDEST_RATIO = 1e6;

/** A class by its label, exact or loose as a column's name may be. */
export function classNamed({ name, levels }: ColumnSchema, label: string, role: string): number {
  if (!levels) throw new InputError('usage', `${role} needs classes, but ${quote(name)} is read as numbers.`);
  const index = nameFinder(levels)(label);
  if (index !== undefined) return index;
  throw new InputError(
    'usage',
    `${role}: ${quote(name)} has no class ${quote(label)}. It has ${quoteSome(levels, 20)}.`,
  );
}

function costsOf(target: ColumnSchema, given: readonly string[]): number[] {
  const costs = (target.levels ?? []).map(() => 1);
  const named = new Set<number>();
  for (const text of given) {
    const sign = text.lastIndexOf('=');
    const cost = Number(text.slice(sign + 1));
    if (sign < 0 || !(cost > 0 && cost < Infinity))
      throw new InputError(
        'usage',
        `A cost is CLASS=N with N above 0, such as bad=5, and not ${quote(text)}.`,
      );
    const label = classNamed(target, text.slice(0, sign), 'A cost');
    if (named.has(label)) throw new InputError('usage', `${quote(text.slice(0, sign))} is given two costs.`);
    named.add(label);
    costs[label] = cost;
  }
  if (Math.max(...costs) > WIDEST_RATIO * Math.min(...costs))
    throw new InputError('usage', 'One cost may be at most a million times another.');
  return costs;
}

/** The decision rule that the options ask for. `steered` says that the rows' weights are not counts. */
export function decisionFor(
  target: ColumnSchema,
  { labels, classCount }: Dataset,
  options: TrainOptions,
  steered: boolean,
): Decision | undefined {
  const { cutoff } = options;
  const costs = options.cost?.length ? costsOf(target, options.cost) : undefined;
  let focus =
    options.focus === undefined ? undefined : classNamed(target, options.focus, 'The class of interest');
  // These two are stated in terms of the focus, so it must not be left to follow the data.
  if ((cutoff !== undefined || options.monotone?.length) && focus === undefined) {
    const counts = new Array<number>(classCount).fill(0);
    for (const label of labels) counts[label]++;
    focus = defaultFocus(target.levels ?? [], counts, costs);
    if (focus === undefined && cutoff !== undefined)
      throw new InputError('usage', 'A cut-off needs a class of interest. Name one.');
  }
  const ratesByRows = (classCount > 0 && (steered || !!costs || !!options.classWeight)) || undefined;
  return focus === undefined && !ratesByRows ? undefined : { focus, costs, cutoff, ratesByRows };
}

/** Growing and pruning heed costs as weights: an error's weight is then its cost, in units of the cheapest. */
export function withCosts(data: Dataset, costs: readonly number[]): Dataset {
  const least = Math.min(...costs);
  const weights = sharedFloat64(data.rowCount);
  data.labels.forEach((label, row) => (weights[row] = ((data.weights?.[row] ?? 1) * costs[label]) / least));
  return { ...data, weights };
}

/** A monotone column orders the rate of the class of interest. */
export function withMonotoneClass(data: Dataset, decision: Decision | undefined): Dataset {
  if (!data.monotone || data.classCount < 2) return data;
  if (decision?.focus === undefined)
    throw new InputError(
      'usage',
      "A monotone column orders one class's rate. Choose the class of interest (--focus).",
    );
  if (data.classCount > 2 && (decision.costs ?? decision.ratesByRows))
    throw new InputError(
      'usage',
      'With over two classes, costs or class weights would bend a monotone order. Clear one of them.',
    );
  return { ...data, monotone: { ...data.monotone, label: decision.focus } };
}

/** By class, the factor by which its rows' weights exceed their counts. */
export function classWeightsIn(
  { weights, labels, classCount }: Dataset,
  counts: Float64Array,
  rows: Int32Array,
): number[] {
  const factors = new Array<number>(classCount).fill(1);
  for (const row of rows) factors[labels[row]] = (weights ?? counts)[row] / counts[row];
  return factors;
}
