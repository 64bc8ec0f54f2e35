/** Rows to learn from and rows to test on, each in table order. A row can be in neither. */
export interface FoldRows {
  train: Int32Array;
  test: Int32Array;
}

/**
 * Divides rows in the way that suits the table: shuffled, by group or by time. It needs two rows or more, and
 * neither side of a fold is ever empty.
 */
export interface Splitter {
  /** Up to `count` folds. No row is tested twice. */
  folds(rows: Int32Array, count: number, seed: number): FoldRows[];
  /** One fold that tests about this share of the rows. */
  setAside(rows: Int32Array, share: number, seed: number): FoldRows;
  /** How many independent cases the rows are, for a standard error: a group counts once. */
  cases(rows: Int32Array): number;
}
