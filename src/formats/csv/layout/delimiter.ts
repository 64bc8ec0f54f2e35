import { countsOf } from '../../../base/arrays';
import { InputError } from '../../../base/errors';
import { readNumber } from '../../../table/cells/numbers';
import { looseName } from '../../../table/names';
import { parseRecords, SPACES } from '../records';

/** On equal evidence the earlier wins: a comma is the likeliest to be part of a cell. */
const CANDIDATES = ['\t', ';', '|', ','];
const ROWS_JUDGED = 100;
const MOSTLY = 0.6;

function givenDelimiter(option: string): string {
  const delimiter = /^(tab|\\t)$/i.test(option) ? '\t' : /^spaces?$/i.test(option) ? ' ' : option;
  if (delimiter.length !== 1 || /["\r\n]/.test(delimiter)) {
    throw new InputError('usage', 'Delimiter must be one character other than a quote, "tab" or "space".');
  }
  return delimiter;
}

/** The delimiter that a first line such as `sep=;` declares. */
export function declaredDelimiter(text: string): string | undefined {
  return /^"?sep=([^"\n])"?[,;\t]*\n/i.exec(text)?.[1];
}

/**
 * The delimiter that reveals the most expected column names, and then gives the most regular table. Spaces are in
 * so many cells that they are tried only if nothing else gives several columns.
 */
export function detectDelimiter(
  text: string,
  expected: ReadonlySet<string>,
  given?: string,
  likely?: string,
): string {
  const rank = (candidates: string[]): { delimiter: string; names: number; regularity: number } =>
    candidates
      .map((delimiter) => {
        const rows = parseRecords(text, delimiter, 1)
          .rows.filter((row) => row.length > 1 || row[0].trim() !== '')
          .slice(0, ROWS_JUDGED);
        const names = expected.size > 0 ? Math.max(0, ...rows.map((row) => countNames(row, expected))) : 0;
        return { delimiter, names, regularity: regularity(rows, delimiter, names > 0) };
      })
      .sort((a, b) => Math.sign(b.names) - Math.sign(a.names) || b.regularity - a.regularity)[0];
  if (given !== undefined)
    return givenDelimiter(given) === ' ' ? rank([SPACES, ' ']).delimiter : givenDelimiter(given);
  const best = rank(likely === undefined ? CANDIDATES : [...CANDIDATES, givenDelimiter(likely)]);
  const lastLine = text.trimEnd().split('\n').at(-1) ?? '';
  if (best.regularity < MOSTLY && !lastLine.includes(best.delimiter)) {
    const spaced = rank([SPACES]);
    if (
      spaced.regularity > MOSTLY &&
      spaced.names >= best.names &&
      (spaced.names > 0 || expected.size < 2 || !/\p{L}/u.test(text))
    )
      return SPACES;
  }
  // In a single column, any delimiter that the text lacks will do.
  const isSingleColumn = best.regularity === 0 || !text.includes(best.delimiter);
  return isSingleColumn && !text.includes(',') ? ',' : best.delimiter;
}

export function countNames(row: readonly string[], expected: ReadonlySet<string>): number {
  return new Set(row.map(looseName).filter((name) => expected.has(name))).size;
}

/** The share of rows with the usual width, marked down for cells that still hold another delimiter. */
function regularity(rows: string[][], delimiter: string, allowOneColumn: boolean): number {
  const width = usualWidth(allowOneColumn ? rows : rows.filter((row) => row.length > 1));
  const regular = rows.filter((row) => row.length === width);
  if (regular.length === 0) return 0;
  const others = CANDIDATES.filter((other) => other !== delimiter);
  const cells = regular.flatMap((row) => row.slice(0, 50));
  const unsplit = cells.filter(
    (cell) => others.some((other) => cell.includes(other)) && !readNumber(cell.trim()),
  );
  return (regular.length / rows.length) * (1 - unsplit.length / cells.length / 2) * (width > 1 ? 1 : 0.9);
}

/** The commonest number of cells in a row; the largest, if several are as common. */
export function usualWidth(rows: readonly string[][]): number {
  const counts = countsOf(rows.map(({ length }) => length));
  return counts.sort((a, b) => b[1] - a[1] || b[0] - a[0]).at(0)?.[0] ?? 0;
}
