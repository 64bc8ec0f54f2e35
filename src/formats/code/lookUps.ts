import type { Split } from '../../model/node';
import { branchOf } from '../../model/route';
import { cellReader } from '../../table/cellReader';
import { tidy, TRUTHS } from '../../table/cells/labels';
import { losesDigits } from '../../table/cells/numbers';
import type { Reading } from '../../table/reading';
import { MISSING_MARKS, PATTERNS } from './patterns';

/** Stands for a cell that could mean two things, or nothing that the tree knows. */
export const UNREADABLE = null;

/** What a cell is read as: a label, an ordered label's number, or NaN for missing. */
export type Meaning = string | number | typeof UNREADABLE;

/** How to read a column of labels. The first of these that has a cell decides. */
export interface LookUp {
  /** Cells as written. */
  exact: Map<string, Meaning>;
  /** Cells in lower case, without full stops at the end. */
  loose: Map<string, Meaning>;
  /** Cells that are numbers, since a loader turns 007 into 7, and 7 into 7.0. */
  numbers: Map<number, Meaning>;
  /** What any other cell means, unless it is one of `MISSING_MARKS`. */
  other: Meaning;
  /** Whether some question tells a missing value from `other`. */
  needsMarks: boolean;
  /** Pairs of labels, such as 1.1 and 1.10, that a column of numbers could not tell apart. */
  twins: [string, string][];
  /** A label that pandas reads as missing, if the tree tells the two apart. A null could then be either. */
  lostInPandas?: string;
}

/** The default `na_values` of `pandas.read_csv`. */
// prettier-ignore
const PANDAS_MARKS = new Set([
  '#N/A', '#N/A N/A', '#NA', '-1.#IND', '-1.#QNAN', '-NaN', '-nan', '1.#IND', '1.#QNAN', '<NA>', 'N/A', 'NA', 'NULL',
  'NaN', 'None', 'n/a', 'nan', 'null',
]);
/** Words that pandas or DuckDB turn into a boolean, and what a boolean then arrives as. */
const BOOLEAN_WORD = /^(?:true|false|t|f|yes|no)$/i;
const BOOLEAN_CELLS = ['true', 'false', '1', '0', '1.0', '0.0'];
export const NUMERAL = new RegExp(`^${PATTERNS.numeral}$`, 'i');

/** Labels that no question names all go the same way, so the code need not list them. */
export function labelTable(reading: Reading, questions: readonly Split[]): LookUp {
  const { levels = [], spellings = [] } = reading;
  const named = new Set(questions.flatMap(({ groups = [] }) => groups.flat()));
  let other = '(other)';
  while (levels.includes(other)) other += '*';
  const meaningOf = (level = NaN): Meaning =>
    Number.isNaN(level) ? NaN : named.has(level) ? levels[level] : other;
  return lookUpOf(reading, [...levels, ...spellings.map(([text]) => text)], questions, meaningOf, other);
}

export function stepTable(reading: Reading, questions: readonly Split[]): LookUp {
  const labels = (reading.steps ?? []).map(([label]) => label);
  return lookUpOf(reading, labels, questions, (value) => value ?? UNREADABLE, UNREADABLE);
}

/** Asks `cellReader` about each likely cell, and lists those that a later rule of the table would not get right. */
function lookUpOf(
  reading: Reading,
  labels: string[],
  questions: readonly Split[],
  meaningOf: (value: number | undefined) => Meaning,
  other: Meaning,
): LookUp {
  const read = cellReader(reading);
  const meaning = (text: string): Meaning => meaningOf(read(text));
  const isLikeMissing = (value = NaN): boolean =>
    questions.every((split) => branchOf(split, value) === branchOf(split, NaN));
  const written = [...labels, ...(reading.missingMarks ?? [])].map(tidy);
  const table: LookUp = {
    exact: new Map(),
    loose: new Map(),
    ...numeralsAmong(written, meaning, other, reading.exact),
    other,
    needsMarks: other === UNREADABLE || !isLikeMissing(Infinity),
    lostInPandas: labels.find((label) => PANDAS_MARKS.has(label) && !isLikeMissing(read(label))),
  };

  const hasTruths = labels.some((label) => BOOLEAN_WORD.test(label) && meaning(label) !== other);
  const truths = other === UNREADABLE ? [] : [...TRUTHS.keys(), ...BOOLEAN_CELLS];
  const cells = [...written, ...truths.filter((word) => meaning(word) !== other)];
  for (const [key, texts] of groupBy(cells, looseKey)) {
    const variants = [...new Set([...texts, ...texts.flatMap(caseVariants)])];
    const first = meaning(variants[0]);
    const isLoose = !NUMERAL.test(key) && variants.every((text) => Object.is(meaning(text), first));
    const fallback = fallbackFor(table, key);
    if (isLoose && !Object.is(first, fallback)) table.loose.set(key, first);
    for (const text of isLoose ? [] : variants)
      if (meaning(text) !== UNREADABLE && !Object.is(meaning(text), fallback))
        table.exact.set(text, meaning(text));
  }
  // SQL does not undo a spreadsheet's guard, as in ="007".
  for (const label of labels)
    if (label !== tidy(label) && meaning(label) !== other) table.exact.set(label, meaning(label));
  // A loader makes booleans of yes and no, even where the tree knows a third label or only one spelling.
  for (const cell of hasTruths ? BOOLEAN_CELLS : [])
    if ((reading.exact || meaning(cell) === other) && fallbackFor(table, cell) === other)
      table.loose.set(cell, UNREADABLE);
  return table;
}

function fallbackFor({ numbers, other }: LookUp, key: string): Meaning {
  if (NUMERAL.test(key) && numbers.has(+key)) return numbers.get(+key) as Meaning;
  return MISSING_MARKS.includes(key) ? NaN : other;
}

function numeralsAmong(
  written: string[],
  meaning: (text: string) => Meaning,
  other: Meaning,
  exact = false,
): Pick<LookUp, 'numbers' | 'twins'> {
  const numbers = new Map<number, Meaning>();
  const twins: LookUp['twins'] = [];
  const numerals = written.filter((text) => NUMERAL.test(text) && Number.isFinite(+text));
  for (const [number, [text, ...rest]] of groupBy(numerals, Number)) {
    const twin = rest.find((another) => !Object.is(meaning(another), meaning(text)));
    if (twin !== undefined) twins.push([text, twin]);
    else if (meaning(text) === other) continue;
    const isSure = twin === undefined && !losesDigits(text) && (!exact || Number.isNaN(meaning(text)));
    numbers.set(number, isSure ? meaning(text) : UNREADABLE);
  }
  return { numbers, twins };
}

function looseKey(text: string): string {
  return text.toLowerCase().replace(/(?<!\.)\.+$/, '');
}

/** The ways that people capitalise a text. */
export function caseVariants(text: string): string[] {
  const lower = text.toLowerCase();
  const capital = (letter: string): string => letter.toUpperCase();
  const variants = [
    lower,
    text.toUpperCase(),
    lower.replace(/^./u, capital),
    lower.replace(/(?<!\p{L})./gu, capital),
  ];
  return variants.filter((variant) => variant.toLowerCase() === lower);
}

/** Items by key, in order of first appearance. */
export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const group = groups.get(keyOf(item));
    if (group) group.push(item);
    else groups.set(keyOf(item), [item]);
  }
  return groups;
}

/** Each meaning with its cells. */
export function byMeaning<Cell>(entries: Iterable<[Cell, Meaning]>): [Meaning, Cell[]][] {
  const groups = groupBy(entries, ([, meaning]) => meaning);
  return [...groups].map(([meaning, group]) => [meaning, group.map(([cell]) => cell)]);
}
