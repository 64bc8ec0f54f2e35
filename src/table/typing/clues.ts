import { countsOf, sum } from '../../base/arrays';
import { parserOf } from '../cellReader';
import { tidy } from '../cells/labels';
import { anyOf, certaintyOf, saysNoValue } from '../cells/missing';
import { isCurrency, unitKey } from '../cells/numbers';
import { isAmbiguous, provenBy, type Convention, type Parsed } from '../cells/parsed';
import { PlainNumbers } from '../cells/plainNumbers';
import type { Reading } from '../reading';

/** With more different values than this, a column is a measurement rather than a set of codes. */
export const FEW_VALUES = 10;
/** Up to this many, each different text is looked at. */
export const SOME_VALUES = 100;

/** Texts, each with how many cells have it. */
export type Cells = readonly (readonly [text: string, count: number])[];

/** The evidence on a column. Unless it `isWhole`, the column has many values, and a text stands for all like it. */
export interface CellCounts {
  cells: Cells;
  isWhole: boolean;
}

const scratch = new Float64Array(1);

/** A column's first rows as evidence. Plain numbers, which most columns hold, need not be looked at one by one. */
export function tallyOf(rows: readonly string[][], position: number): CellCounts {
  const cells = rows.map((row) => row[position] ?? '');
  const plain = new PlainNumbers(0);
  const rest = cells.filter((cell) => !plain.store(cell, scratch, 0));
  const isPlain =
    rest.length < cells.length && !plain.hasLostDigits && !plain.mayBeVersions && rest.every(certaintyOf);
  return isPlain
    ? { cells: [...plain.examples(cells.length - rest.length), ...countsOf(rest)], isWhole: false }
    : { cells: countsOf(cells), isWhole: true };
}

export function countIn(cells: Cells): number {
  return sum(cells.map(([, count]) => count));
}

export function textsOf(cells: Cells): string[] {
  return cells.map(([text]) => text);
}

/** The tidied cells that could be numbers or dates, and those that say there is none. Blanks are neither. */
export function sortOut({ cells }: CellCounts, missing?: readonly string[]): { known: Cells; marks: Cells } {
  const isGiven = anyOf(missing);
  const [known, marks]: Cells[number][][] = [[], []];
  for (const [cell, count] of cells) {
    const text = tidy(cell);
    if (text !== '') (isGiven(text) || saysNoValue(text) ? marks : known).push([text, count]);
  }
  return { known, marks };
}

/** What a column's own cells say about how it is written. */
export interface Clues {
  /** The cells that can be read in this way. */
  read: { text: string; count: number; parsed: Parsed }[];
  /** The convention that most cells prove, by breaking the other. */
  proven?: Convention;
  isMixed: boolean;
  /** A cell whose value depends on the convention. */
  ambiguous?: string;
  /** The unit that most cells carry, or else a currency that some do. */
  unit?: string;
}

/** Reads cells in the type and notation of `kind`. It gives up once more than `patience` cannot be read. */
export function cluesIn(known: Cells, kind: Reading, patience = Infinity): Clues {
  const parse = parserOf(kind);
  const read: Clues['read'] = [];
  const proofs = [0, 0];
  const units = new Map<string, { unit: string; count: number }>();
  let unread = 0;
  for (const [text, count] of known) {
    const parsed = parse(text);
    if (!parsed && (unread += count) > patience) return { read: [], isMixed: false };
    if (!parsed) continue;
    read.push({ text, count, parsed });
    const [proof, unit] = [provenBy(parsed), parsed.unit];
    if (proof !== undefined) proofs[proof] += count;
    if (unit === undefined) continue;
    const same = units.get(unitKey(unit));
    // Of "day" and "days", the plural suits a cut.
    const longer = same && same.unit.length >= unit.length ? same.unit : unit;
    units.set(unitKey(unit), { unit: longer, count: count + (same?.count ?? 0) });
  }
  const ranked = [...units.values()].sort((a, b) => b.count - a.count);
  // 0 needs no unit.
  const cells = unread + sum(read.map(({ text, count }) => (text === '0' ? 0 : count)));
  return {
    read,
    proven: proofs[0] === proofs[1] ? undefined : proofs[0] > proofs[1] ? 0 : 1,
    isMixed: !proofs.includes(0),
    ambiguous: read.find(({ parsed }) => isAmbiguous(parsed))?.text,
    unit: ranked.find(({ unit, count }) => count > cells / 2 || isCurrency(unit))?.unit,
  };
}
