import { InputError } from '../../base/errors';
import { countOf, quote } from '../../base/wording';
import { countKnown, distinctValues } from '../statistics';
import { LIMITS, type TextTable } from '../textTable';
import type { TypedColumn } from '../typing/typeColumns';
import { labelIdentifier, numberIdentifier } from './identifiers';
import type { Roles } from './roles';

/** Why a column looks like an identifier or free text, if it does. */
export function identifierReason(
  table: TextTable,
  position: number,
  { name, reading, values }: TypedColumn,
): string | undefined {
  if (reading.levels) return labelIdentifier(name, reading.levels, countKnown(values));
  const isPlain =
    reading.type === 'number' && !reading.notation && !reading.steps && reading.unit === undefined;
  return isPlain ? numberIdentifier(name, position === 0 && table.startsUnnamed, values) : undefined;
}

/** For each column, why the tree may not split on it; undefined if it may. */
export function reasonsNotToUse(
  table: TextTable,
  columns: readonly TypedColumn[],
  roles: Roles,
  asIdentifiers: readonly (string | undefined)[],
): (string | undefined)[] {
  const reasons = columns.map((column, position) => firmReason(column, position, roles));
  const open = [...columns.keys()].filter((position) => reasons[position] === undefined);
  if (open.length === 0) {
    const dates = columns.find((column, position) => column.doubt && !roles.ignored.has(position));
    const cause = columns.flatMap(({ name }, position) =>
      position === roles.target ? [] : `${quote(name)}: ${reasons[position]}`,
    );
    throw new InputError(
      'data',
      dates?.doubt ?? `${table.name} has no column to split on. ${cause.slice(0, 5).join(' ')}`,
    );
  }
  for (const position of open) {
    if (!roles.wanted.has(position) && !roles.demands[position].trained?.used)
      reasons[position] = asIdentifiers[position];
  }
  const identifiers = open.filter((position) => reasons[position] !== undefined);
  const varies = (position: number): boolean =>
    distinctValues(columns[position].values, 2).length > 1 || columns[position].values.some(Number.isNaN);
  if (
    identifiers.length > 0 &&
    !open.some((position) => reasons[position] === undefined && varies(position))
  ) {
    // The only usable column stays. Keys usually come first, and numbers generalise where labels cannot.
    reasons[
      identifiers.findLast((position) => !columns[position].reading.levels) ??
        identifiers[identifiers.length - 1]
    ] = undefined;
  }
  return reasons;
}

function firmReason(column: TypedColumn, position: number, roles: Roles): string | undefined {
  if (position === roles.target) return 'It is the target.';
  if (position === roles.weight) return 'It weights the rows.';
  if (roles.ignored.has(position)) return 'You left it out.';
  const isWanted = roles.wanted.has(position);
  if (column.reading.type === 'text') {
    const values = countOf(isWanted ? LIMITS.categories : LIMITS.inferredCategories, 'different value');
    if (isWanted)
      throw new InputError(
        'data',
        `${quote(column.name)} has more than ${values}, the limit for categories.`,
      );
    return `It is an identifier or free text: it has more than ${values}.`;
  }
  if (column.doubt !== undefined) {
    if (isWanted) throw new InputError('data', column.doubt);
    return 'Its dates are ambiguous: they can be read in more than one order. Set Date order to use it.';
  }
  return distinctValues(column.values, 1).length === 0 ? 'It has no values.' : undefined;
}
