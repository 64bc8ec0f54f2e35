import { USUAL_FIRST_YEAR, type Reading } from '../reading';
import { either, type Parsed } from './parsed';

// prettier-ignore
const MONTHS = [
  'january', 'february', 'march', 'april', 'may', 'june',
  'july', 'august', 'september', 'october', 'november', 'december',
];
/** Hours east of Greenwich, for the zones that e-mail names and those of Europe and Japan. */
// prettier-ignore
const ZONES = new Map(Object.entries({
  Z: 0, UT: 0, UTC: 0, GMT: 0, EST: -5, EDT: -4, CST: -6, CDT: -5, MST: -7, MDT: -6, PST: -8, PDT: -7,
  BST: 1, CET: 1, CEST: 2, EET: 2, EEST: 3, JST: 9,
}));

/** A time ends a date, or comes before its year: Tue Mar 5 14:05:06 2024. */
const TIME = new RegExp(
  String.raw`(?:T|:|,? +(?:at )?)(\d\d?):(\d\d)(?::(\d\d(?:[.,]\d+)?))? ?([ap]m)? ?(${[...ZONES.keys()].join('|')})?` +
    String.raw`(?:([+-])(\d\d):?(\d\d)?)?(?: \([^()]+\))?( \d{4})?$`,
  'i',
);
const PLAIN_ISO = /^\d{4}-\d\d-\d\d(?:[T ][0-2]\d:[0-5]\d:[0-5]\d(?:\.\d{3})?Z?)?$/;
const YEAR_FIRST = /^(\d{4})([-/.])(\d\d?|[a-z]{3})\2(\d\d?)$/i;
const YEAR_AND_MONTH = /^((?:19|20)\d\d)[-/](\d\d)$/;
const MONTH_AND_YEAR = /^(?:(\d\d)\/((?:19|20)\d\d)|([a-z]{3,9})-(\d\d))$/i;
const YEAR_LAST = /^(\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d)$/;
const SHORT_YEAR_FIRST = /^(\d\d)([-/.])(\d\d?)\2(\d\d?)$/;
/** Such as 1.2.10, which is far more often a version than a date. */
const VERSION = /^(?:\d\.\d+|\d+\.\d)\.\d\d$/;
const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? /i;
const DAY_THEN_NAME = /^(\d\d?)(?:st|nd|rd|th|\.)?[- /]?([a-z]{3,9})\.?,?[- /]?(\d{4}|\d\d)$/i;
const NAME_THEN_DAY = /^([a-z]{3,9})\.?[- /]*(?:(\d\d?)(?:st|nd|rd|th)?,?[- /])?(\d{4})$/i;

const ZERO = 48;
const MINUTE = 60_000;
const LONGEST_DATE = 96;

/** A date's parts as written. `isOpen` if its day and month could change places. */
type Parts = [year: string, month: string, day: string, isOpen?: boolean];

/** Reads a tidied cell as milliseconds since 1970. A time without a zone is taken as UTC. */
export function readDate(
  cell: string,
  { dateOrder, firstYear = USUAL_FIRST_YEAR }: Pick<Reading, 'dateOrder' | 'firstYear'> = {},
): Parsed | undefined {
  if (cell.length > LONGEST_DATE) return undefined;
  if (PLAIN_ISO.test(cell)) return readPlainIso(cell);
  const text = cell.replace(/\u202F/g, ' ');
  const time = text.includes(':') ? TIME.exec(text) : null;
  const parts = partsOf(time ? text.slice(0, time.index) + (time[9] ?? '') : text, dateOrder === 'ymd');
  if (!parts) return undefined;
  const [yearText, month, day, isOpen] = parts;
  const shortYear = yearText.length === 2 ? +yearText : undefined;
  const year =
    shortYear === undefined ? +yearText : firstYear + ((shortYear + 100 - (firstYear % 100)) % 100);
  const clock = time ? sinceMidnight(time) : 0;
  const value = midnight(year, +month || monthNumber(month), +day) + clock;
  const values = isOpen ? ([value, midnight(year, +day, +month) + clock] as const) : either(value);
  return values.every(Number.isNaN) ? undefined : { values, hasTime: clock !== 0, shortYear };
}

/** The shortcut for the commonest form, whose every part has its place. */
function readPlainIso(cell: string): Parsed | undefined {
  const pair = (at: number): number =>
    at < cell.length - 1 ? 10 * cell.charCodeAt(at) + cell.charCodeAt(at + 1) - 11 * ZERO : 0;
  const clock =
    (pair(11) * 60 + pair(14)) * MINUTE + 1000 * pair(17) + (cell.length > 22 ? +cell.slice(20, 23) : 0);
  const value = midnight(100 * pair(0) + pair(2), pair(5), pair(8)) + clock;
  return Number.isNaN(value) || pair(11) > 24 ? undefined : { values: either(value), hasTime: clock !== 0 };
}

function partsOf(text: string, isYearFirst: boolean): Parts | undefined {
  let match = YEAR_FIRST.exec(text) ?? (isYearFirst ? SHORT_YEAR_FIRST.exec(text) : null);
  if (match) return [match[1], match[3], match[4]];
  match = YEAR_LAST.exec(text);
  if (match && !VERSION.test(text)) return [match[4], match[3], match[1], true];
  match = YEAR_AND_MONTH.exec(text);
  if (match) return [match[1], match[2], '1'];
  match = MONTH_AND_YEAR.exec(text);
  if (match) return [match[2] ?? match[4], match[1] ?? match[3], '1'];
  const named = text.replace(WEEKDAY, '');
  match = DAY_THEN_NAME.exec(named);
  if (match) return [match[3], match[2], match[1]];
  match = NAME_THEN_DAY.exec(named);
  return match ? [match[3], match[1], match[2] ?? '1'] : undefined;
}

function monthNumber(name: string): number {
  return MONTHS.findIndex((month) => month.startsWith(name.toLowerCase())) + 1;
}

function midnight(year: number, month: number, day: number): number {
  if (year < 1000 || month < 1 || month > 12 || day < 1) return NaN;
  const value = Date.UTC(year, month - 1, day);
  return day <= 28 || value < Date.UTC(year, month, 1) ? value : NaN;
}

function sinceMidnight(time: RegExpExecArray): number {
  const [, hourText, minutes, secondText = '0', half, name = 'Z', sign, zoneHours, zoneMinutes = '0'] = time;
  const seconds = Number(secondText.replace(',', '.'));
  if (+hourText > (half ? 12 : 24) || +minutes > 59 || seconds >= 61) return NaN;
  const hours = half ? (+hourText % 12) + (half.toLowerCase() === 'pm' ? 12 : 0) : +hourText;
  const zone = sign
    ? (+zoneHours * 60 + +zoneMinutes) * (sign === '-' ? -1 : 1)
    : 60 * (ZONES.get(name.toUpperCase()) ?? NaN);
  return (hours * 60 + +minutes - zone) * MINUTE + Math.round(seconds * 1000);
}
