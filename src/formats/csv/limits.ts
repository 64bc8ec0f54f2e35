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
