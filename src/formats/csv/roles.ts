import { InputError } from '../../base/errors';
import type { TrainOptions } from '../../base/options';
import { quote, quoteSome } from '../../base/wording';
import { likeliestTarget } from './columns/target';
import type { Demand } from './columns/typeColumns';
import { nameFinder } from './layout/names';
import type { CsvFile } from './layout/open';

/** The columns that the options name, as positions in the file. */
export interface Roles {
  target: number;
  weight?: number;
  ignored: Set<number>;
  /** Columns that the user put back or gave a type, and so wants used. */
  wanted: Set<number>;
  demands: Demand[];
}

export function assignRoles(file: CsvFile, options: TrainOptions): Roles {
  const { names, source } = file;
  requireTwoColumns(file);
  const find = nameFinder(names);
  const locate = (name: string): number => {
    const position = find(name);
    if (position !== undefined) return position;
    throw new InputError(
      'usage',
      `${source.name} has no column ${quote(name)}. It has ${quoteSome(names, 30)}.`,
    );
  };
  const [ignored, included, numeric, categorical] = (
    ['ignore', 'include', 'numeric', 'categorical'] as const
  ).map((option) => new Set(options[option]?.map(locate)));
  const weight = options.weight === undefined ? undefined : locate(options.weight);
  const notTargets = new Set(weight === undefined ? ignored : [...ignored, weight]);
  const target = options.target === undefined ? likeliestTarget(file, notTargets) : locate(options.target);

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

  const wanted = new Set([...included, ...numeric, ...categorical]);
  const demands = names.map((_, position): Demand => ({
    type: numeric.has(position) ? 'number' : categorical.has(position) ? 'category' : undefined,
    keep: wanted.has(position) && !ignored.has(position) && position !== target,
    isTarget: position === target,
  }));
  return { target, weight, ignored, wanted, demands };
}

export function requireTwoColumns({ names, source }: CsvFile): void {
  if (names.length < 2) {
    throw new InputError(
      'data',
      `${source.name} has only one column, and a tree needs a target and something to split on. ` +
        'If its cells are separated by something other than a comma, semicolon, tab or pipe, set Delimiter (--delimiter).',
    );
  }
}
