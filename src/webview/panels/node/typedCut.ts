import { DAY_MS, formatValue } from '../../../present/numbers';
import type { ColumnSchema } from '../../../table/columnSchema';
import { kindOfValue } from '../../../table/reading';
import { readTyped } from '../../../table/typedValue';

/** A cut, typed as the file writes its cells or as the view shows them; undefined if it is neither. */
export function readCut(column: ColumnSchema, text: string): number | undefined {
  const cut = readTyped(column, text);
  if (cut === undefined || !Number.isFinite(cut)) return undefined;
  // "On or before" a day takes in all of that day.
  return column.hasTime && !text.includes(':') ? cut + DAY_MS - 1 : cut;
}

export function cutHint(column: ColumnSchema): string {
  if (column.type === 'date')
    return `Type a date as year-month-day, such as 2024-03-31${column.hasTime ? ' or 2024-03-31 14:30' : ''}.`;
  const example =
    column.steps || column.notation
      ? formatValue(column, column.histogram?.min ?? 0)
      : column.decimal === 'comma'
        ? '2,5'
        : '2.5';
  return `Type ${kindOfValue(column)}, such as ${example}.`;
}
