import type { Reading } from './reading';

// prettier-ignore
const MONTHS = [
  'january', 'february', 'march', 'april', 'may', 'june',
  'july', 'august', 'september', 'october', 'november', 'december',
];

const TIME =
  /(?:T|,? +)(\d\d?):(\d\d)(?::(\d\d(?:[.,]\d+)?))? ?([ap]m)? ?(?:Z|UTC|GMT)?(?:([+-])(\d\d):?(\d\d)?)?$/i;
const YEAR_FIRST = /^(\d{4})([-/.])(\d\d?)\2(\d\d?)$/;
const YEAR_AND_MONTH = /^((?:19|20)\d\d)[-/](\d\d)$/;
const YEAR_LAST = /^(\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d)$/;
const SHORT_YEAR_FIRST = /^(\d\d?)([-/.])(\d\d?)\2(\d\d?)$/;
/** Such as 1.2.10, which is far more often a version than a date. */
const VERSION = /^(?:\d\.\d+|\d+\.\d)\.\d\d$/;
const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? /i;
const DAY_THEN_NAME = /^(\d\d?)(?:st|nd|rd|th|\.)?[- /]?([a-z]{3,9})\.?,?[- /]?(\d{4}|\d\d)$/i;
const NAME_THEN_DAY = /^([a-z]{3,9})\.?[- /](?:(\d\d?)(?:st|nd|rd|th)?,?[- /])?(\d{4})$/i;

const MINUTE = 60_000;
const LONGEST_DATE = 64;

/**
 * Reads a trimmed cell as milliseconds since 1970. A time without a zone is taken as UTC.
 * `yearFirst` says where the year is in dates such as 24-03-01.
 */
export function readDate(cell: string, yearFirst = false): Reading | undefined {
  if (cell.length > LONGEST_DATE) return undefined;
  const text = cell.replace(/\u202F/g, ' ');
  const time = text.includes(':') ? TIME.exec(text) : null;
  const days = readDay(time ? text.slice(0, time.index) : text, yearFirst);
  if (!days) return undefined;
  const clock = time ? sinceMidnight(time) : 0;
  const values: Reading['values'] = [days[0] + clock, days[1] + clock];
  return values.every(Number.isNaN) ? undefined : { values, hasTime: clock !== 0 };
}

function readDay(text: string, yearFirst: boolean): Reading['values'] | undefined {
  const either = (value: number): Reading['values'] => [value, value];
  let match = YEAR_FIRST.exec(text) ?? (yearFirst ? SHORT_YEAR_FIRST.exec(text) : null);
  if (match) return either(midnight(match[1], +match[3], +match[4]));
  match = YEAR_LAST.exec(text);
  if (match && !VERSION.test(text)) {
    return [midnight(match[4], +match[3], +match[1]), midnight(match[4], +match[1], +match[3])];
  }
  match = YEAR_AND_MONTH.exec(text);
  if (match) return either(midnight(match[1], +match[2], 1));
  const named = text.replace(WEEKDAY, '');
  match = DAY_THEN_NAME.exec(named);
  if (match) return either(midnight(match[3], monthNumber(match[2]), +match[1]));
  match = NAME_THEN_DAY.exec(named);
  return match ? either(midnight(match[3], monthNumber(match[1]), +(match[2] ?? 1))) : undefined;
}

function monthNumber(name: string): number {
  return MONTHS.findIndex((month) => month.startsWith(name.toLowerCase())) + 1;
}

function midnight(yearText: string, month: number, day: number): number {
  let year = Number(yearText);
  // The POSIX rule for two digits: 69 is 1969 and 68 is 2068.
  if (yearText.length === 2) year += year < 69 ? 2000 : 1900;
  if (year < 1000 || month < 1 || month > 12 || day < 1) return NaN;
  const value = Date.UTC(year, month - 1, day);
  return day <= 28 || value < Date.UTC(year, month, 1) ? value : NaN;
}

function sinceMidnight(time: RegExpExecArray): number {
  const [, hourText, minutes, secondText = '0', half, sign, zoneHours = '0', zoneMinutes = '0'] = time;
  const seconds = Number(secondText.replace(',', '.'));
  if (+hourText > (half ? 12 : 24) || +minutes > 59 || seconds >= 61) return NaN;
  const hours = half ? (+hourText % 12) + (half.toLowerCase() === 'pm' ? 12 : 0) : +hourText;
  const zone = (+zoneHours * 60 + +zoneMinutes) * (sign === '-' ? -1 : 1);
  return (hours * 60 + +minutes - zone) * MINUTE + Math.round(seconds * 1000);
}
