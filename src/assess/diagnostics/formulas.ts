import type { Column } from '../../table/table';

const OPERATIONS: { words: string; apply: (a: number, b: number) => number; scales?: true }[] = [
  { words: 'plus', apply: (a, b) => a + b },
  { words: 'minus', apply: (a, b) => a - b },
  { words: 'times', apply: (a, b) => a * b, scales: true },
  { words: 'divided by', apply: (a, b) => a / b, scales: true },
];

const FORMULA_ROWS = 200;
/** The share of rows that a formula may miss: corrections, and slips of the hand. */
const MOST_MISSES = 0.1;
const LEAST_DIFFERENT_TARGETS = 5;
/** What rounding of the two columns may add, as a share of the target and of its spread. */
const ROUNDING = 0.005;

export interface Formula {
  left: Column;
  words: string;
  right: Column;
  /** Whether it holds only up to a constant factor, as a percentage does. */
  isScaled: boolean;
}

/** A sum, difference, product or ratio of two columns that gives the target. One of the two is among `suspects`. */
export function formulaFor(
  target: Column,
  suspects: Column[],
  others: Column[],
  sample: Int32Array,
): Formula | undefined {
  const { levels } = target.schema;
  const amountOf = (row: number): number =>
    levels ? Number(levels[target.values[row]]) : target.values[row];
  // One row for each value of the target, so that a formula gets no credit for a run of zeros.
  const rows = [...new Map(Array.from(sample, (row) => [amountOf(row), row])).values()].slice(
    0,
    FORMULA_ROWS,
  );
  const amounts = rows.map(amountOf);
  if (rows.length < LEAST_DIFFERENT_TARGETS || amounts.some(Number.isNaN)) return undefined;
  const sorted = amounts.toSorted((a, b) => a - b);
  const spread = sorted[Math.floor(0.75 * (rows.length - 1))] - sorted[Math.ceil(0.25 * (rows.length - 1))];
  const step = [1, 0.1, 0.01, 0.001].find((unit) =>
    amounts.every((y) => Math.abs(y / unit - Math.round(y / unit)) < 1e-6),
  );
  const rounded = Math.min((step ?? 0) / 2, spread / 20);
  const tolerances = amounts.map((y) => rounded + ROUNDING * Math.min(Math.abs(y), spread) + 1e-9 * spread);

  function holds(valueAt: (row: number) => number): boolean {
    let [misses, known] = [0, 0];
    for (let at = 0; at < rows.length; at++) {
      const value = valueAt(rows[at]);
      if (Number.isNaN(value)) continue;
      known++;
      if (!(Math.abs(value - amounts[at]) <= tolerances[at]) && ++misses > 2 + MOST_MISSES * 2 * known)
        return false;
    }
    return known >= Math.max(LEAST_DIFFERENT_TARGETS, rows.length / 2) && misses <= MOST_MISSES * known;
  }
  /** The middle one of the factors that the rows with the largest targets suggest, which rounding moves least. */
  const largest = rows.toSorted((a, b) => Math.abs(amountOf(b)) - Math.abs(amountOf(a))).slice(0, 9);
  function factorFor(valueAt: (row: number) => number): number {
    const factors = largest.map((row) => amountOf(row) / valueAt(row)).filter(Number.isFinite);
    return factors.sort((a, b) => a - b)[factors.length >> 1];
  }

  const isNumber = ({ schema }: Column): boolean => schema.type === 'number' && !schema.levels;
  // A column that is the target by itself would also give it with any column that is small or constant.
  const isPart = (column: Column): boolean => {
    const factor = factorFor((row) => column.values[row]);
    return isNumber(column) && !holds((row) => factor * column.values[row]);
  };
  const parts = others.filter(isPart);
  for (const suspect of suspects.filter(isPart)) {
    for (const other of parts.filter((column) => column !== suspect)) {
      const [first, second] =
        parts.indexOf(suspect) < parts.indexOf(other) ? [suspect, other] : [other, suspect];
      for (const { words, apply, scales } of OPERATIONS) {
        for (const [left, right] of [
          [first, second],
          [second, first],
        ]) {
          const valueAt = (row: number): number => apply(left.values[row], right.values[row]);
          if (holds(valueAt)) return { left, words, right, isScaled: false };
          const factor = scales && factorFor(valueAt);
          if (factor && holds((row) => factor * valueAt(row))) return { left, words, right, isScaled: true };
        }
      }
    }
  }
  return undefined;
}
