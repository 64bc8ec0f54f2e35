import { DAY_MS } from '../../../present/numbers';
import type { ColumnSchema } from '../../../table/columnSchema';

/** A comma only groups thousands, so that "2,5" is refused and never read as 25. */
const NUMBER = /^[+-]?(([1-9]\d{0,2}(,\d{3})+|\d+)(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
const DATE = /^(\d{4}-\d\d-\d\d)(?:[ T](\d\d:\d\d(?::\d\d(?:\.\d{1,3})?)?))?$/;

function readNumber(column: ColumnSchema, text: string): number {
  const bare = text.replace(column.unit ?? '', '').trim();
  return NUMBER.test(bare) ? Number(bare.replaceAll(',', '')) : NaN;
}

function readDate(column: ColumnSchema, text: string): number {
  const [, day, time] = DATE.exec(text) ?? [];
  const date = new Date(`${day}T${time ?? '00:00'}Z`);
  // `Date` rolls 30 February over into March.
  if (!(date.toJSON() as string | null)?.startsWith(day)) return NaN;
  // "On or before" a day takes in all of that day.
  return date.getTime() + (column.hasTime && !time ? DAY_MS - 1 : 0);
}

/** A cut, typed the way that the view shows one; undefined if it is not. */
export function readCut(column: ColumnSchema, text: string): number | undefined {
  const cut = (column.type === 'date' ? readDate : readNumber)(column, text.trim());
  return Number.isFinite(cut) ? cut : undefined;
}

export function cutHint(column: ColumnSchema): string {
  if (column.type !== 'date') return 'Type a number, with a point for decimals, such as 2.5.';
  return `Type a date as year-month-day, such as 2024-03-31${column.hasTime ? ' or 2024-03-31 14:30' : ''}.`;
}
