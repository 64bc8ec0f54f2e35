import { readAmount } from './cells/bounds';
import { readDate } from './cells/dates';
import { labelKey, tidy } from './cells/labels';
import { LevelMatcher } from './cells/levelMatcher';
import { anyOf, numbersAmong, saysNoValue } from './cells/missing';
import { isCurrency, isMultiplier, readNumber, unitKey } from './cells/numbers';
import type { Convention, Parsed } from './cells/parsed';
import { readClock, readDuration, readShort } from './cells/times';
import { hasValues, type Reading } from './reading';

/**
 * A cell's value, coded as in a `Column`: NaN if it is missing, and from `levels.length` up for unseen labels.
 * Undefined if it cannot be read.
 */
export type CellReader = (cell: string) => number | undefined;

/** The one rule by which text becomes a value: in training, in every later file, and where the user types it. */
export function cellReader(reading: Reading, parse = parserOf(reading)): CellReader {
  if (!hasValues(reading)) {
    const matcher = new LevelMatcher(reading);
    return (cell) => matcher.match(cell);
  }
  const steps = new Map(
    [labelKey, String].flatMap(
      (key) => reading.steps?.map(([label, value]) => [key(label), value] as const) ?? [],
    ),
  );
  const [valueOf, isMark] = [evaluatorOf(reading), anyOf(reading.missingMarks)];
  return (cell) => {
    const text = tidy(cell);
    if (isMark(text)) return NaN;
    const step = steps.size > 0 ? (steps.get(text) ?? steps.get(labelKey(text))) : undefined;
    if (step !== undefined) return step;
    const parsed = parse(text);
    if (parsed) return valueOf(parsed);
    return saysNoValue(text) ? NaN : undefined;
  };
}

/** What a tidied cell could mean in a column of this type and notation. */
export function parserOf(reading: Reading): (text: string) => Parsed | undefined {
  if (reading.type === 'date') return (text) => readDate(text, reading);
  switch (reading.notation) {
    case undefined:
      return reading.exact ? readNumber : readAmount;
    case 'short':
      return (text) => readAmount(text, readShort);
    case 'duration':
      return (text) => readAmount(text, readDuration);
    case 'order':
      return () => undefined;
    default:
      return (text) => readAmount(text, readClock);
  }
}

/** Undefined for dates whose order training did not settle. */
export function conventionOf({ type, dateOrder, decimal, notation }: Reading): Convention | undefined {
  if (type === 'date') return dateOrder === 'dmy' ? 0 : dateOrder === 'mdy' ? 1 : undefined;
  return notation === 'minutes' || decimal === 'comma' ? 1 : 0;
}

/** Chooses among a cell's meanings, and refuses one in another unit or on another scale than its column's. */
export function evaluatorOf(reading: Reading): (parsed: Parsed) => number | undefined {
  const convention = conventionOf(reading);
  const marks = numbersAmong(reading.missingMarks);
  const bands = spansOf(reading);
  return (parsed) => {
    const { values, form } = parsed;
    const value = convention === undefined ? onlyValue(values) : values[convention];
    if (marks.includes(value)) return NaN;
    if (Number.isNaN(value) || (form === 'band' && !reading.steps) || !hasUnitOf(reading, parsed))
      return undefined;
    // 23 goes where 18-24 went.
    return form
      ? value
      : (bands.findLast(({ low, high }) => low < high && low <= value && value <= high)?.middle ?? value);
  };
}

/** What each of a column's steps covers. Only a band has a width. */
export function spansOf(reading: Reading): { low: number; high: number; middle: number }[] {
  return (reading.steps ?? []).map(([label, middle]) => {
    const [low = middle, high = middle] = endsOf(parserOf(reading)(label), reading);
    return { low, high, middle };
  });
}

export function endsOf(parsed: Parsed | undefined, reading: Reading): number[] {
  return parsed?.ends?.map((end) => end[conventionOf(reading) ?? 0]) ?? [];
}

function onlyValue([first, second]: Parsed['values']): number {
  if (Number.isNaN(first) || Number.isNaN(second)) return Number.isNaN(first) ? second : first;
  return first === second ? first : NaN;
}

/** A number may leave its unit out, unless that puts its scale in doubt: 900 beside 12k, or 0.3 beside 45%. */
function hasUnitOf({ unit, notation, exact }: Reading, parsed: Parsed): boolean {
  if (parsed.unit !== undefined) {
    if (notation === 'clock' || notation === 'clock12') return true;
    return (
      unit !== undefined &&
      (exact || isCurrency(unit) ? parsed.unit === unit : unitKey(parsed.unit) === unitKey(unit))
    );
  }
  if (parsed.values.includes(0)) return true;
  return unit === '%' ? !parsed.values.some((value) => Math.abs(value) < 1) : !isMultiplier(unit);
}
