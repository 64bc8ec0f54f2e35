import { InputError } from '../../base/errors';
import { countOf, quote } from '../../base/wording';
import { labelIdentifier, numberIdentifier } from './columns/identifiers';
import { countKnown, distinctValues } from './columns/statistics';
import type { Draft } from './draft';
import type { CsvFile } from './layout/open';
import { LIMITS } from './limits';
import type { Roles } from './roles';

/** Why a column looks like an identifier or free text, if it does. */
export function identifierReason(
  file: CsvFile,
  position: number,
  { name, type, values, levels }: Pick<Draft, 'name' | 'type' | 'values' | 'levels'>,
): string | undefined {
  if (levels) return labelIdentifier(name, levels, countKnown(values));
  const isUnnamedFirst = position === 0 && file.header?.cells[0] === '';
  return type === 'number' ? numberIdentifier(name, isUnnamedFirst, values) : undefined;
}

/** For each column, why the tree may not split on it; undefined if it may. Labels that identify rows become text. */
export function reasonsNotToUse(
  file: CsvFile,
  drafts: readonly Draft[],
  roles: Roles,
): (string | undefined)[] {
  const reasons = drafts.map((draft, position) => firmReason(draft, position, roles));
  const open = [...drafts.keys()].filter((position) => reasons[position] === undefined);
  if (open.length === 0) {
    const dates = drafts.find((draft, position) => draft.dateDoubt && !roles.ignored.has(position));
    const cause = drafts.flatMap(({ name }, position) =>
      position === roles.target ? [] : `${quote(name)}: ${reasons[position]}`,
    );
    throw new InputError(
      'data',
      dates?.dateDoubt ?? `${file.source.name} has no column to split on. ${cause.slice(0, 5).join(' ')}`,
    );
  }
  for (const position of open) {
    if (!roles.wanted.has(position)) reasons[position] = identifierReason(file, position, drafts[position]);
  }
  const identifiers = open.filter((position) => reasons[position] !== undefined);
  const varies = (position: number): boolean =>
    distinctValues(drafts[position].values, 2).length > 1 || drafts[position].values.some(Number.isNaN);
  if (
    identifiers.length > 0 &&
    !open.some((position) => reasons[position] === undefined && varies(position))
  ) {
    // The only usable column stays. Keys usually come first, and numbers generalise where labels cannot.
    reasons[
      identifiers.findLast((position) => !drafts[position].levels) ?? identifiers[identifiers.length - 1]
    ] = undefined;
  }
  for (const position of identifiers) {
    if (reasons[position] !== undefined && drafts[position].levels) drafts[position].type = 'text';
  }
  return reasons;
}

function firmReason(draft: Draft, position: number, roles: Roles): string | undefined {
  if (position === roles.target) return 'It is the target.';
  if (position === roles.weight) return 'It weights the rows.';
  if (roles.ignored.has(position)) return 'You left it out.';
  const isWanted = roles.wanted.has(position);
  if (draft.overflow) {
    const values = countOf(isWanted ? LIMITS.categories : LIMITS.inferredCategories, 'different value');
    if (isWanted)
      throw new InputError('data', `${quote(draft.name)} has more than ${values}, the limit for categories.`);
    return `It is an identifier or free text: it has more than ${values}.`;
  }
  if (draft.dateDoubt !== undefined) {
    if (isWanted) throw new InputError('data', draft.dateDoubt);
    return 'Its dates are ambiguous: they can be read in more than one order. Set Date order to use it.';
  }
  return distinctValues(draft.values, 1).length === 0 ? 'It has no values.' : undefined;
}
