import { readAmount } from '../../../table/cells/bounds';
import { readDate } from '../../../table/cells/dates';
import { certaintyOf, saysNoValue } from '../../../table/cells/missing';
import { readClock } from '../../../table/cells/times';
import { usualWidth } from './delimiter';

type Kind = 'number' | 'date' | 'time' | 'text' | 'missing';

/** Titles and headers lie within this many rows of the top. */
export const TOP_ROWS = 30;
const ROWS_PROFILED = 30;

export function filledCells(row: readonly string[]): string[] {
  return row.filter((cell) => cell !== '');
}

/** What the columns of a table's first rows hold, to tell rows of data from rows of words above them. */
export class RowProfile {
  /** For each column that is mostly numbers or dates, which. */
  private readonly kinds: (Kind | undefined)[];
  /** How many cells the fullest row of data has. */
  readonly filled: number;
  /** How many cells a row usually has. */
  readonly width: number;
  /** How many lines without a delimiter come before the table, however many they are. */
  readonly start: number;
  readonly hasTypes: boolean;

  /** The cells must be trimmed. */
  constructor(
    private readonly rows: readonly string[][],
    private readonly isMark: (text: string) => boolean,
  ) {
    const firstSplit = rows.findIndex((row) => row.length > 1);
    const isTable = firstSplit > 0 && firstSplit < rows.length - 1 && usualWidth(rows.slice(firstSplit)) > 1;
    this.start = isTable ? firstSplit : 0;
    const table = rows.slice(this.start);
    this.width = usualWidth(table);
    const body = table.slice(Math.min(TOP_ROWS, Math.floor(table.length / 2))).slice(0, ROWS_PROFILED);
    this.filled = Math.max(...body.map((row) => filledCells(row).length));
    this.kinds = Array.from({ length: this.width }, (_, column) => {
      const usual = (some: readonly string[][]): Kind[] =>
        some.map((row) => this.kindOf(row[column])).filter((kind) => kind !== 'missing');
      const inBody = usual(body);
      const kinds = inBody.length > 0 ? inBody : usual(table.slice(1, TOP_ROWS));
      return (['number', 'date', 'time'] as const).find(
        (wanted) => kinds.filter((kind) => kind === wanted).length > 0.7 * kinds.length,
      );
    });
    this.hasTypes = this.kinds.some(Boolean);
  }

  private kindOf(cell = ''): Kind {
    if (certaintyOf(cell) !== undefined || this.isMark(cell)) return 'missing';
    const amount = readAmount(cell);
    // A bound such as <18 is as likely to name a column as to be in one.
    if (amount && amount.form !== 'band') return amount.form ? 'missing' : 'number';
    return readDate(cell) ? 'date' : readClock(cell) ? 'time' : 'text';
  }

  /** Of a row's cells in the columns of numbers and dates, how many are such values and how many are words. */
  typedCells(row: readonly string[]): { values: number; words: number } {
    const tally = { values: 0, words: 0 };
    this.kinds.forEach((expected, column) => {
      const kind = expected ? this.kindOf(row[column]) : 'missing';
      if (kind !== 'missing') tally[kind === expected ? 'values' : 'words']++;
    });
    return tally;
  }

  /** Of a row's cells in the columns of text, how many there are and how many recur in unlike rows. */
  labelCells(row: readonly string[]): { labels: number; recurring: number } {
    const others = this.rows.filter((other) => other.some((cell, column) => cell !== row[column]));
    const columns = [...row.keys()].filter((column) => !this.kinds[column] && row[column] !== '');
    const recurring = columns.filter((column) => others.some((other) => other[column] === row[column]));
    return { labels: columns.length, recurring: recurring.length };
  }

  /**
   * How many cells show that a row below the header is not data: different words where there should be values, and
   * strangers in columns whose every other label recurs. Undefined if it has a value or NA, or a label that comes again.
   */
  oddCells(index: number): { words: number; strangers: number; otherLabels: number } | undefined {
    const row = this.rows[index];
    const below = this.rows.slice(index + 1);
    if (row.some((cell) => certaintyOf(cell) === 'likely')) return undefined;
    const labels = [...row.keys()].filter(
      (column) => !this.kinds[column] && this.kindOf(row[column]) !== 'missing',
    );
    if (
      this.typedCells(row).values > 0 ||
      labels.some((column) => below.some((other) => other[column] === row[column]))
    )
      return undefined;
    const isClosed = (column: number): boolean =>
      new Set(below.map((other) => other[column])).size <= below.length / 4;
    const strangers = labels.filter(isClosed).length;
    const words = new Set(row.filter((cell, column) => this.isMisfit(cell, column) && !saysNoValue(cell)))
      .size;
    return { words, strangers, otherLabels: labels.length - strangers };
  }

  /** Whether a cell is a word where its column holds numbers or dates. */
  isMisfit(cell: string, column: number): boolean {
    return this.kinds[column] !== undefined && this.kindOf(cell) === 'text';
  }
}
