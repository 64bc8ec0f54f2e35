import { quote } from '../../base/wording';
import { readDate } from '../cells/dates';
import { wordsOf } from '../names';
import { USUAL_FIRST_YEAR } from '../reading';
import type { Clues } from './clues';

const THREE_PAIRS = /^(\d\d)([-/.])\d\d\2(\d\d)(?!\d)/;
const BIRTH_NAME = /birth|born|\bdob\b/;
/** Dates to come, such as when a loan is due, start and end within so many years from now. */
const YEARS_AHEAD = { start: 10, end: 40 };

/** If a column has dates such as 24-03-01: one of them, and whether their last part acts as a day would. */
export function shortDates({ read }: Clues): { example: string; mayStartWithYear: boolean } | undefined {
  const dates = read.flatMap(({ text }) => {
    const match = THREE_PAIRS.exec(text);
    return match
      ? { text, first: match[1], last: match[3], day: readDate(match[0], { dateOrder: 'ymd' }) }
      : [];
  });
  if (dates.length === 0) return undefined;
  const example = dates[0].text;
  const [firsts, lasts] = (['first', 'last'] as const).map(
    (part) => new Set(dates.map((date) => date[part])).size,
  );
  const isMonthEdge = (time = NaN): boolean =>
    [time, time + 86_400_000].some((day) => new Date(day).getUTCDate() === 1);
  // It varies more than the first part, or marks each month. Where the cells cannot tell, dashes suggest the ISO order.
  const isLikeDay =
    lasts > firsts ||
    (lasts === firsts && example[2] === '-') ||
    dates.every(({ day }) => isMonthEdge(day?.values[0]));
  return { example, mayStartWithYear: isLikeDay && dates.every(({ day }) => day) };
}

/** Jan-24 may be the 24th. It is a year if some number cannot be a day, or if the months vary more than the numbers. */
export function mayBeDays({ read }: Clues): boolean {
  const dates = read.filter(({ text }) => /^[a-z]+-\d\d$/i.test(text));
  const numbers = dates.map(({ parsed }) => parsed.shortYear ?? 0);
  if (dates.length === 0 || numbers.some((number) => number < 1 || number > 31)) return false;
  const months = new Set(dates.map(({ text }) => text.slice(0, 3).toLowerCase()));
  return months.size <= Math.max(...numbers) - Math.min(...numbers) + 1;
}

/**
 * The first of the hundred years that a column's years of two digits stand for. They are taken
 * as one unbroken span, in the latest century that does not put it far into the future. Nobody is born in the future.
 */
export function firstYearOf(
  name: string,
  { read }: Clues,
  now = new Date().getUTCFullYear(),
): number | undefined {
  const years = [...new Set(read.flatMap(({ parsed }) => parsed.shortYear ?? []))].sort((a, b) => a - b);
  if (years.length === 0) return undefined;
  if (BIRTH_NAME.test(wordsOf(name))) return now - 99;
  const gaps = years.map((year, index) => year - (years[index - 1] ?? years[years.length - 1] - 100));
  const gap = Math.max(...gaps);
  let start = 2000 + years[gaps.indexOf(gap)];
  while (start > now + YEARS_AHEAD.start || start + 100 - gap > now + YEARS_AHEAD.end) start -= 100;
  const isUsual = start >= USUAL_FIRST_YEAR && start - gap < USUAL_FIRST_YEAR;
  return isUsual ? USUAL_FIRST_YEAR : start - Math.floor(gap / 2);
}

export function doubtAbout(part: 'year' | 'day', name: string, example: string): string {
  const [doubt, orders] =
    part === 'year'
      ? ['whose year could come first or last', 'ymd, dmy']
      : ['which could be day first or month first', 'dmy'];
  return `${quote(name)} has ambiguous dates such as ${example}, ${doubt}. Set Date order (--date-order ${orders} or mdy).`;
}
