import { InputError } from '../../base/errors';
import type { TrainOptions } from '../../base/options';
import { quote } from '../../base/wording';
import type { ColumnSchema } from '../columnSchema';
import { splitLabels, splitPair, withExactNames } from '../names';
import type { TextTable } from '../textTable';
import type { ColumnDemand } from '../typing/typeColumns';
import { likeliestTarget } from './target';

/** The columns that the options name, as positions in the file. */
export interface Roles {
  /** Naming each column exactly. */
  options: TrainOptions;
  target: number;
  weight?: number;
  ignored: Set<number>;
  /** Columns that the user put back or gave a type, and so wants used. */
  wanted: Set<number>;
  demands: ColumnDemand[];
}

export function assignRoles(
  table: TextTable,
  given: TrainOptions,
  trained: readonly ColumnSchema[] = [],
): Roles {
  const { names } = table;
  const options = withExactNames(given, names, table.name);
  const locate = (name: string): number => names.indexOf(name);
  const [ignored, included, numeric, categorical, exact, merged] = (
    ['ignore', 'include', 'numeric', 'categorical', 'exactLabels', 'mergeLabels'] as const
  ).map((option) => new Set(options[option]?.map(locate)));
  const orders = new Map(
    options.ordered?.map((text) => {
      const [name, labels] = splitPair(text, names);
      return [locate(name), orderOf(name, labels)];
    }),
  );
  const weight = options.weight === undefined ? undefined : locate(options.weight);
  const notTargets = new Set(weight === undefined ? ignored : [...ignored, weight]);
  const target = options.target === undefined ? likeliestTarget(table, notTargets) : locate(options.target);

  const refuseBoth = (some: Iterable<number>, others: ReadonlySet<number>, what: string): void => {
    const both = [...some].find((position) => others.has(position));
    if (both !== undefined) throw new InputError('usage', `${quote(names[both])} cannot be both ${what}.`);
  };
  refuseBoth([target], ignored, 'the target and left out');
  refuseBoth([target], new Set([weight ?? -1]), 'the target and the weight');
  refuseBoth(included, ignored, 'put back and left out');
  if (weight !== undefined) numeric.add(weight);
  if (options.task === 'regression') numeric.add(target);
  refuseBoth(numeric, categorical, 'numbers and categories');
  refuseBoth(exact, merged, 'exact and merged');

  const wanted = new Set([...included, ...numeric, ...categorical, ...orders.keys()]);
  const demands = names.map((name, position): ColumnDemand => ({
    name,
    type: numeric.has(position) ? 'number' : categorical.has(position) ? 'category' : undefined,
    order: orders.get(position),
    merges: exact.has(position) ? false : merged.has(position) || undefined,
    keep: wanted.has(position) && !ignored.has(position) && position !== target,
    isTarget: position === target,
    trained: trained.at(position),
  }));
  return { options, target, weight, ignored, wanted, demands };
}

function orderOf(name: string, text: string): string[] {
  const labels = splitLabels(text);
  if (labels.length < 2 || new Set(labels).size < labels.length)
    throw new InputError(
      'usage',
      `The order for ${quote(name)} needs each label once, as in ${name}=low,mid,high.`,
    );
  return labels;
}
