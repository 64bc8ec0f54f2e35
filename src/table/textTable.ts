/** Consecutive rows of text, with the line of the file on which each starts. */
export interface Records {
  rows: string[][];
  lines: number[];
}

/** What a file format gives to be typed: named columns of text. Every row has a cell for each name. */
export interface TextTable {
  /** For messages. */
  name: string;
  names: string[];
  /** Whether the first column has no name of its own, as the row index of pandas and R has none. */
  startsUnnamed: boolean;
  /** The decimal mark that files of this kind tend to have. */
  customaryDecimal?: 'point' | 'comma';
  /** The first rows. */
  sample: string[][];
  /** Every row, as often as asked, with the share of the file read so far. */
  blocks(): AsyncIterable<Records & { fraction: number }>;
}

/** Hears what share of the file has been read. */
export type OnProgress = (fraction: number) => void;

/** What the reader refuses to go past. docs/reading-csv.md states them. */
export const LIMITS = {
  bytes: 8_000_000_000,
  cells: 500_000_000,
  columns: 50_000,
  cellLength: 1_000_000,
  rowLength: 16_000_000,
  classes: 1000,
  /** A text column with more different values is left out, unless the user asks for it. */
  inferredCategories: 50_000,
  categories: 2_000_000,
};
