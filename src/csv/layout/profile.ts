import { readDate } from '../cells/dates';
import type { MissingMarks } from '../cells/missing';
import { readNumber } from '../cells/numbers';

type Kind = 'number' | 'date' | 'text' | 'missing';

/** Titles and headers lie within this many rows of the top. */
export const TOP_ROWS = 30;
const ROWS_PROFILED = 30;

export function filledCells(row: readonly string[]): string[] {
  return row.filter((cell) => cell !== '');
}

/** What the columns of a table's first rows hold, to tell rows of data from rows of words above them. */
export class Profile {
  /** For each column that is mostly numbers or dates, which. */
  private readonly kinds: (Kind | undefined)[];
  /** How many cells the fullest row of data has. */
  readonly filled: number;

  /** The cells must be trimmed. */
  constructor(
    private readonly rows: readonly string[][],
    readonly width: number,
    private readonly marks: MissingMarks,
  ) {
    const start = Math.min(TOP_ROWS, Math.floor(rows.length / 2));
    const body = rows.slice(start, start + ROWS_PROFILED);
    this.filled = Math.max(...body.map((row) => filledCells(row).length));
    this.kinds = Array.from({ length: width }, (_, column) => {
      const usual = (some: readonly string[][]): Kind[] =>
        some.map((row) => this.kindOf(row[column])).filter((kind) => kind !== 'missing');
      const inBody = usual(body);
      const kinds = inBody.length > 0 ? inBody : usual(rows.slice(1, TOP_ROWS));
      return (['number', 'date'] as const).find(
        (wanted) => kinds.filter((kind) => kind === wanted).length > 0.7 * kinds.length,
      );
    });
  }

  private kindOf(cell = ''): Kind {
    if (this.marks.amongValues(cell)) return 'missing';
    if (readNumber(cell)) return 'number';
    return readDate(cell) ? 'date' : 'text';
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

  /** Whether a cell is a word where its column holds numbers or dates. */
  isMisfit(cell: string, column: number): boolean {
    return this.kinds[column] !== undefined && this.kindOf(cell) === 'text';
  }
}
