import type { Model } from '../../model/model';
import { valueBranchCount, type Split } from '../../model/node';
import { branchOf, SPREAD } from '../../model/route';
import type { ColumnSchema } from '../../table/columnSchema';

/** How a language writes values, and tests of cells that have been read. `labels` are string literals. */
export interface Syntax {
  string: (text: string) => string;
  double: (value: number) => string;
  comment: (text: string) => string;
  cell: (name: string) => string;
  missing: (cell: string) => string;
  present: (cell: string) => string;
  /** Comparisons and `among` must not hold for a missing value. */
  compareNumber: (cell: string, sign: string, cut: number) => string;
  /** `cut` is a UTC time in ISO form, without its zone. */
  compareDate: (cell: string, sign: string, cut: string) => string;
  among: (cell: string, labels: string[]) => string;
  notAmong: (cell: string, labels: string[]) => string;
  and: string;
  or: string;
}

/**
 * The test that holds for just the values that `branchOf` sends down a branch, which may be `SPREAD`.
 * Undefined if it sends none that way.
 */
export function testFor(model: Model, syntax: Syntax, split: Split, branch: number): string | undefined {
  const column = model.columns[split.column];
  const cell = syntax.cell(column.name);
  const takesMissing = branchOf(split, NaN) === branch;
  const parts = takesMissing ? [syntax.missing(cell)] : [];
  const takesValues = branch !== SPREAD && branch < valueBranchCount(split);
  const list = (levels: number[]): string[] =>
    levels.map((level) => syntax.string(column.levels?.[level] ?? ''));

  // No level has the index Infinity, so it goes where unseen categories go.
  if (split.groups && branchOf(split, Infinity) === branch) {
    const others = split.groups.filter((_, other) => other !== branch).flat();
    const guards = takesMissing && others.length > 0 ? [] : [syntax.present(cell)];
    if (others.length > 0) guards.push(syntax.notAmong(cell, list(others)));
    parts.push(guards.join(syntax.and));
  } else if (takesValues && split.groups) {
    if (split.groups[branch].length > 0) parts.push(syntax.among(cell, list(split.groups[branch])));
  } else if (takesValues) {
    const { threshold } = split;
    const sign = branch === 0 ? '<=' : '>';
    parts.push(threshold === undefined ? syntax.present(cell) : compare(syntax, column, sign, threshold));
  }
  return parts.join(syntax.or) || undefined;
}

function compare(syntax: Syntax, column: ColumnSchema, sign: string, cut: number): string {
  const cell = syntax.cell(column.name);
  if (column.type !== 'date') return syntax.compareNumber(cell, sign, cut);
  // Dates are whole milliseconds, so a cut rounded down to one divides them the same way.
  return syntax.compareDate(cell, sign, new Date(Math.floor(cut)).toISOString().slice(0, -1));
}
