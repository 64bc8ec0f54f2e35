import type { ReadOptions } from '../source';
import { countNames } from './delimiter';
import { filledCells, TOP_ROWS, type RowProfile } from './profile';

const MORE_HEADER_ROWS = 3;
const RULE_OR_TYPE = /^(?::?[-=–—]+:?|[cdst]|continuous|discrete|string|text|time)$/;

/** The first rows of a file that are not blank, with trimmed cells. */
export interface TopRows {
  rows: string[][];
  /** Whether a blank line comes before each. */
  afterGap: boolean[];
  profile: RowProfile;
}

/** Indices into the rows. */
export interface TableStart {
  header?: number;
  firstData: number;
}

/** Finds the header among titles, group names and units. `expected` holds loose names that it should have. */
export function findTableStart(
  top: TopRows,
  { header: hasHeader, allRows, firstLine }: ReadOptions,
  expected: ReadonlySet<string>,
  isLikelyHeaderless = false,
): TableStart {
  const { rows, profile } = top;
  const from = afterPreamble(top);
  const indices = [...rows.keys()].slice(from, from + TOP_ROWS);
  const firstWide = indices.find((index) => spansTable(rows[index], profile)) ?? from;
  const firstValues = indices.find((index) => holdsValues(rows[index], profile));
  const firstData = firstLine ? 0 : Math.min(firstWide, firstValues ?? firstWide);
  if (hasHeader === false) return { firstData };

  const bodyStart =
    firstValues ?? indices.find((index) => index > firstWide && !holdsNames(rows[index], profile));
  // A row that starts with a gap goes on from the row above it.
  const candidates = indices
    .filter((index) => index < (bodyStart ?? 0) && holdsNames(rows[index], profile))
    .filter(
      (index, _, [first]) =>
        rows[index][0] !== '' || rows[first][0] === '' || rows[first].length < profile.width,
    );
  const trustsNames = !isLikelyHeaderless || profile.hasTypes;
  const countWords = (index: number): number =>
    new Set(filledCells(rows[index])).size - profile.typedCells(rows[index]).values / 2;
  let guess = trustsNames ? best(candidates, countWords) : undefined;
  if (hasHeader) {
    // It is the table's first row. Only what is narrower than the table lies above it.
    const width = rows[guess ?? firstData].length;
    const first = indices.find((index) => index >= firstData && rows[index].length >= width) ?? firstData;
    guess = isSparseHeader(rows[first - 1], profile) ? first - 1 : first;
  }
  if (guess === undefined && !isLikelyHeaderless && isUntypedHeader(firstWide, top)) guess = firstWide;
  if (guess === undefined && isSparseHeader(rows[firstData - 1], profile)) guess = firstData - 1;
  // The guess comes first, so only a row with more of the expected names can overrule it.
  const named = [guess ?? firstWide, ...rows.slice(0, (firstValues ?? from + TOP_ROWS - 1) + 1).keys()];
  const found = best(named, (index) => countNames(rows[index], expected)) ?? guess;
  if (found === undefined) return { firstData };
  const header = firstLine ? 0 : found;
  let below = header + 1;
  while (!allRows && below <= header + MORE_HEADER_ROWS && isMoreHeader(below, top, below > header + 1))
    below++;
  return { header, firstData: below };
}

/** The first with the highest score, if any scores above 0. */
function best(indices: readonly number[], score: (index: number) => number): number | undefined {
  const scores = indices.map(score);
  const highest = Math.max(0, ...scores);
  return highest > 0 ? indices[scores.indexOf(highest)] : undefined;
}

/** Skips export details such as "Rows,150", which can look like data but end in a blank line and a header. */
function afterPreamble({ rows, afterGap, profile }: TopRows): number {
  const start = rows
    .slice(0, Math.min(profile.start + TOP_ROWS, rows.length / 2))
    .findLastIndex((row, index) => {
      if (!afterGap[index] || !holdsNames(row, profile) || filledCells(row).length < profile.filled)
        return false;
      const above = rows.slice(0, index);
      const isDataAbove = profile.hasTypes
        ? above.filter((other) => holdsValues(other, profile)).length > 2
        : above.some((other) => profile.labelCells(other).recurring > 0);
      const isNew = profile.labelCells(row).recurring === 0 && profile.typedCells(row).values === 0;
      return isNew && !isDataAbove && !above.some((other) => other.join() === row.join());
    });
  return Math.max(profile.start, start);
}

function spansTable(row: readonly string[], profile: RowProfile): boolean {
  const isComment = row[0].startsWith('#') && row.length !== profile.width;
  return !isComment && filledCells(row).length > profile.filled / 2;
}

function holdsValues(row: readonly string[], profile: RowProfile): boolean {
  const { values, words } = profile.typedCells(row);
  if (values === 0 || !(spansTable(row, profile) || (row.length >= profile.width && words === 0)))
    return false;
  // One stray word does not make a header of a row whose labels recur below.
  return words === 0 ? spansTable(row, profile) || values > 1 : values > words && labelsRecur(row, profile);
}

function holdsNames(row: readonly string[], profile: RowProfile): boolean {
  if (!spansTable(row, profile)) return false;
  if (!profile.hasTypes) return profile.labelCells(row).recurring === 0;
  return profile.typedCells(row).words > 0 && !holdsValues(row, profile);
}

/** A header that leaves most columns unnamed. Unlike a title, it has a word past its first cell. */
function isSparseHeader(row: readonly string[] | undefined, profile: RowProfile): boolean {
  return row?.length === profile.width && filledCells(row.slice(1)).length > 0;
}

function labelsRecur(row: readonly string[], profile: RowProfile): boolean {
  const { labels, recurring } = profile.labelCells(row);
  return recurring > labels / 2;
}

/** A header that types do not give away: words above words, or numbers such as years above numbers. */
function isUntypedHeader(index: number, { rows, profile }: TopRows): boolean {
  const row = rows[index];
  if (labelsRecur(row, profile)) return false;
  if (profile.typedCells(row).values === 0) return true;
  const below = rows.slice(index + 1, index + TOP_ROWS);
  const score = numbering(row);
  return score > 0 && below.filter((other) => numbering(other) >= score).length <= below.length / 10;
}

/** 2 for numbers such as 0, 1, 2 or 2019, 2020. 1 for a long rising list: wavelengths, but also a growing population. */
function numbering(row: readonly string[]): number {
  const numbers = filledCells(row)
    .map(Number)
    .filter((value) => !Number.isNaN(value));
  const steps = numbers.slice(1).map((value, index) => value - numbers[index]);
  if (steps.length === 0 || steps.some((step) => step <= 0)) return 0;
  const areYears = numbers.every((value) => Number.isInteger(value) && value >= 1900 && value <= 2100);
  return areYears || (steps.length >= 2 && steps.every((step) => step === 1)) ? 2 : +(steps.length >= 8);
}

/** Units, a rule of dashes, a survey's questions, or Orange's types and roles. One such row makes another likelier. */
function isMoreHeader(index: number, { rows, profile }: TopRows, followsAnother: boolean): boolean {
  if (index >= rows.length - 1 || profile.width < 2) return false;
  const cells = filledCells(rows[index]);
  if (
    cells.length > 1 &&
    cells.every((cell) => RULE_OR_TYPE.test(cell)) &&
    !cells.every((cell) => rows[index + 1].includes(cell))
  ) {
    if (profile.hasTypes || cells.some((cell) => cell.length > 1)) return true;
  }
  const odd = profile.oddCells(index);
  if (!odd) return false;
  const signs = odd.words + odd.strangers;
  return signs >= 2 || (signs === 1 && odd.otherLabels === 0 && (followsAnother || odd.words === 1));
}
