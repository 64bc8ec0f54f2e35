import { readNumber } from './numbers';
import { either, type Parsed } from './parsed';

/** Each way to write a bound, and the side of its number on which it lies. */
const BOUNDS: [RegExp, side: number][] = [
  [/^(?:<=|=<|≤|>=|=>|≥|up to|at (?:least|most)) ?(.+)$/i, 0],
  [/^(?:<|under|below|(?:less|fewer|younger) than) ?(.+)$/i, -1],
  [/^(?:>|over|above|(?:more|greater|older) than) ?(.+)$/i, 1],
  [
    /^(.+?) ?(?:\+|plus|(?:or|and|&) (?:more|over|above|older|up|less|fewer|under|below|younger))( \D+)?$/i,
    0,
  ],
];
/** What laboratories write for too little to measure. */
const UNDETECTED = /^(?:< ?(?:lo[dq]|lloq|m?dl)|bdl|bql|not detected|undetect(?:ed|able))$/i;
const BAND = /^[[(]?(.*?\d[^\d\s–-]*?(?: [^\d\s–-]+)??) ?(?:[-–—]|to ) ?(.+?)[\])]?$/;
/** As pandas and R write them: (10, 20]. */
const INTERVAL = /^[[(]([^,]+), ?([^,]+)[\])]$/;
const SEASON = /^((?:19|20)\d\d)[-–/](\d\d)$/;
const LONGEST = 48;

/** Reads a tidied cell as a number, a bound such as <5 or 85+, or a band such as 10-19. */
export function readAmount(cell: string, read = readNumber): Parsed | undefined {
  const plain = read(cell);
  if (plain || cell.length > LONGEST) return plain;
  if (!/\d/.test(cell)) return UNDETECTED.test(cell) ? { values: either(0), form: 'bound' } : undefined;
  const text = cell.replace(/ (?:old|of age)\b/, '');
  return read(text) ?? readBound(text, read) ?? readBand(text, read);
}

function readBound(text: string, read: typeof readNumber): Parsed | undefined {
  for (const [pattern, side] of BOUNDS) {
    const [, limit, unit = ''] = pattern.exec(text) ?? [];
    const parsed = limit === undefined ? undefined : read(limit + unit);
    if (!parsed) continue;
    const [first, second] = parsed.values.map((value) => beside(value, side));
    return { ...parsed, values: [first, second], form: 'bound' };
  }
  return undefined;
}

function readBand(text: string, read: typeof readNumber): Parsed | undefined {
  const [, from, to] = endsOfSeason(text) ?? INTERVAL.exec(text) ?? BAND.exec(text) ?? [];
  const high = from === undefined ? undefined : read(to);
  if (!high) return undefined;
  // In "10-20k" and "1-3 years", both ends have the unit.
  const low = read(from + to.replace(/^.*\d/, '')) ?? read(from);
  if (!low) return undefined;
  const [first, second] = low.values.map((start, convention) =>
    start < high.values[convention] ? (start + high.values[convention]) / 2 : NaN,
  );
  if (!Number.isFinite(first) && !Number.isFinite(second)) return undefined;
  return {
    values: [first, second],
    unit: high.unit ?? low.unit,
    form: 'band',
    ends: [low.values, high.values],
  };
}

function endsOfSeason(text: string): string[] | undefined {
  const [, year, next] = SEASON.exec(text) ?? [];
  return (+year + 1) % 100 === +next ? [text, year, String(+year + 1)] : undefined;
}

const bits = new BigInt64Array(1);
const double = new Float64Array(bits.buffer);

/** The next double below a number (side -1) or above it (side 1). */
export function beside(value: number, side: number): number {
  if (side === 0 || !Number.isFinite(value)) return value;
  if (value === 0) return side * Number.MIN_VALUE;
  double[0] = value;
  bits[0] += BigInt(side * Math.sign(value));
  return double[0] + 0;
}
