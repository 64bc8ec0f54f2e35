import { countWhile } from '../../base/arrays';
import type { Table } from '../../table/table';

/** A column that the tree may split on. It is searched in a sorted list of its rows, or by a tally for each value. */
export interface Feature {
  column: number;
  values: Float64Array;
  /** For a category, how many levels it has. */
  levelCount: number;
  isNumeric: boolean;
  /** Whether it is a number that is shown as one, and not as a date, a time or a band. */
  isPlain: boolean;
  /** Which list of a `Slice` holds its sorted rows, or 0 if it has codes. */
  list: number;
  /** By row: 0 for a missing value, else one more than the level, or than the value's place in `steps`. */
  codes: Codes | undefined;
  /** For a number with codes: its distinct values, in rising order. */
  steps: Float64Array | undefined;
}

export type Codes = Uint16Array | Uint32Array;

export const MISSING_CODE = 0;

/** A tally for each value pays while the tallies stay in cache, and rows share them. */
const MOST_STEPS = 256;
/** Numbers never make a node pure, so most nodes of their trees are too small to share many values. */
const MOST_STEPS_FOR_REGRESSION = 48;
const MOST_TALLY_CELLS = 16_384;
const LEAST_ROWS_PER_STEP = 4;

/** `alwaysCode` is for a search that must see both sides' tallies at every cut. */
export function featuresOf({ columns, rowCount }: Table, classCount: number, alwaysCode: boolean): Feature[] {
  const mostSteps = alwaysCode
    ? rowCount
    : Math.min(
        classCount > 0 ? MOST_STEPS : MOST_STEPS_FOR_REGRESSION,
        MOST_TALLY_CELLS / (classCount + 2),
        rowCount / LEAST_ROWS_PER_STEP,
      );
  const coder = new ValueCoder(Math.floor(mostSteps));
  let lists = 0;
  return columns.flatMap(({ schema: { used, levels, type, notation, steps }, values }, column): Feature[] => {
    if (!used) return [];
    const coded = levels
      ? { codes: codeLevels(values, levels.length), steps: undefined }
      : coder.code(values);
    const list = coded ? 0 : ++lists;
    return [
      {
        column,
        values,
        levelCount: levels?.length ?? 0,
        isNumeric: !levels,
        isPlain: type === 'number' && !notation && !steps,
        list,
        codes: coded?.codes,
        steps: coded?.steps,
      },
    ];
  });
}

/** One more than the largest code of any feature. */
export function mostCodes(features: readonly Feature[]): number {
  return features.reduce((most, { levelCount, steps }) => Math.max(most, steps?.length ?? levelCount), 0) + 1;
}

function newCodes(rows: number, largest: number): Codes {
  return largest < 2 ** 16
    ? new Uint16Array(new SharedArrayBuffer(2 * rows))
    : new Uint32Array(new SharedArrayBuffer(4 * rows));
}

function codeLevels(values: Float64Array, levelCount: number): Codes {
  const codes = newCodes(values.length, levelCount);
  // NaN becomes 0.
  for (let row = 0; row < values.length; row++) codes[row] = values[row] + 1;
  return codes;
}

/** Finds a column's distinct values with a hash table, and gives up when there are too many. */
class ValueCoder {
  /** By hash: a place in `seen`, or 0. */
  private readonly table: Int32Array;
  /** From place 1, in order of first appearance. */
  private readonly seen: Float64Array;
  private readonly number = new Float64Array(1);
  private readonly halves = new Int32Array(this.number.buffer);

  constructor(private readonly mostSteps: number) {
    this.table = new Int32Array(2 ** Math.ceil(Math.log2(4 * mostSteps + 2)));
    this.seen = new Float64Array(mostSteps + 1);
  }

  code(values: Float64Array): { codes: Codes; steps: Float64Array } | undefined {
    const codes = newCodes(values.length, this.mostSteps);
    const count = this.numberByAppearance(values, codes);
    if (count < 0) return undefined;
    const steps = this.seen.slice(1, count + 1).sort();
    const ranks = new Int32Array(count + 1);
    for (let place = 1; place <= count; place++)
      ranks[place] = countWhile(count, (step) => steps[step] <= this.seen[place]);
    recode(codes, ranks);
    return { codes, steps };
  }

  /** Returns how many distinct values there are, or -1 for too many. */
  private numberByAppearance(values: Float64Array, codes: Codes): number {
    const { table, seen, number, halves, mostSteps } = this;
    const shift = Math.clz32(table.length - 1);
    let count = 0;
    table.fill(0);
    for (let row = 0; row < values.length; row++) {
      // Adding 0 makes -0 the same as 0.
      const value = (number[0] = values[row] + 0);
      if (Number.isNaN(value)) continue;
      let at = Math.imul(halves[0] ^ halves[1], 0x9e3779b1) >>> shift;
      while (table[at] !== 0 && seen[table[at]] !== value) at = (at + 1) & (table.length - 1);
      if (table[at] === 0) {
        if (count === mostSteps) return -1;
        seen[(table[at] = ++count)] = value;
      }
      codes[row] = table[at];
    }
    return count;
  }
}

function recode(codes: Codes, ranks: Int32Array): void {
  for (let row = 0; row < codes.length; row++) codes[row] = ranks[codes[row]];
}
