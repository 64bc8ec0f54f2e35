import { readNumber } from './numbers';
import { either, type Parsed } from './parsed';

const CLOCK = /^(-?)(\d{1,6})(?::([0-5]\d))?(?::([0-5]\d))?([.,]\d+)? ?(?:([ap])\.?m\.?)?$/i;

/** Reads a time of day, or a time taken, as seconds. 5:30 can be hours and minutes, or minutes and seconds. */
export function readClock(cell: string): Parsed | undefined {
  // As Italy and Finland write it: 18.00.00.
  const text = cell.replace('\u202F', ' ').replace(/^([0-2]\d)\.(\d\d)\.(\d\d)$/, '$1:$2:$3');
  const [, minus, first, second, third, fraction = '', half] = CLOCK.exec(text) ?? [];
  if (second === undefined && (half === undefined || fraction)) return undefined;
  if (half && (+first > 12 || minus)) return undefined;
  const seconds = (whole: number): number => Number(minus + whole + fraction.replace(',', '.')) + 0;
  const hours = half ? (+first % 12) + (half.toLowerCase() === 'p' ? 12 : 0) : +first;
  const long = seconds(hours * 3600 + +(second ?? 0) * 60 + +(third ?? 0));
  if (half) return { values: [long, NaN], unit: 'am' };
  return { values: third ? either(long) : [fraction ? NaN : long, seconds(+first * 60 + +second)] };
}

const DAY = 86_400;

/** The seconds in each unit, longest first. A year and a month are the calendar's averages. */
export const TIME_UNITS: [RegExp, seconds: number][] = [
  [/^(?:y|yrs?|years?)$/, 365.25 * DAY],
  [/^(?:mos?|months?)$/, (365.25 * DAY) / 12],
  [/^(?:w|wks?|weeks?)$/, 7 * DAY],
  [/^(?:d|days?)$/, DAY],
  [/^(?:h|hrs?|hours?)$/, 3600],
  [/^(?:m|mins?|minutes?)$/, 60],
  [/^(?:s|secs?|seconds?)$/, 1],
  [/^ms$/, 0.001],
];
const PART = /(\d+(?:\.\d+)?) ?([a-z]+),? ?(?:and )?/y;

/** Reads "1h 30m", "2 weeks", "1 days 02:30:00" or "PT1H30M" as seconds. */
export function readDuration(cell: string): Parsed | undefined {
  const iso = /^P(?:(\d+D)?T((?:[\d.]+[HMS])+)|(\d+[DW]))$/.exec(cell);
  const text = (iso ? iso.slice(1).join('') : cell).toLowerCase();
  let total = 0;
  let end = 0;
  for (let part; (PART.lastIndex = end), (part = PART.exec(text)); end = PART.lastIndex) {
    const unit = part[2];
    total += +part[1] * (TIME_UNITS.find(([pattern]) => pattern.test(unit))?.[1] ?? NaN);
  }
  if (end < text.length) total += text === '0' ? 0 : (readClock(text.slice(end))?.values[0] ?? NaN);
  return Number.isNaN(total) || text === '' ? undefined : { values: either(total) };
}

const POWERS = new Map(Object.entries({ k: 3, K: 3, M: 6, mn: 6, B: 9, bn: 9 }));

/** Reads 1.2k and $3M multiplied out, and any other number as it is. */
export function readShort(cell: string): Parsed | undefined {
  const [, digits, letters] = /^(.*\d)([a-zA-Z]{1,2})$/.exec(cell) ?? [];
  const power = POWERS.get(letters);
  return readNumber(power === undefined ? cell : `${digits}e${power}`);
}
