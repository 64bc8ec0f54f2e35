import type { ColumnSchema } from '../../table/columnSchema';
import { readDate } from './cells/dates';
import { tidy } from './cells/labels';
import { LevelMatcher } from './cells/levelMatcher';
import { MissingMarks } from './cells/missing';
import { readNumber } from './cells/numbers';
import { conventionOf, provenBy } from './cells/reading';

/**
 * Reads one typed value as a cell of a model's column, coded as in a `Column`: NaN if it is missing,
 * and `levels.length` for an unseen category. Undefined if it cannot be read, or is an ambiguous date.
 */
export function parseCell(cell: string, column: ColumnSchema): number | undefined {
  const marks = new MissingMarks();
  if (column.levels) return new LevelMatcher(column.levels, marks).match(cell);
  const text = tidy(cell);
  if (marks.amongValues(text)) return NaN;
  const reading = column.type === 'date' ? readDate(text, column.dateOrder === 'ymd') : readNumber(text);
  if (!reading || (reading.unit ?? column.unit) !== column.unit) return undefined;
  const { values } = reading;
  const proven = provenBy(reading);
  if (proven !== undefined) return values[proven];
  if (column.type !== 'date' || values[0] === values[1]) return values[0];
  const convention = conventionOf(column.dateOrder);
  return convention === undefined ? undefined : values[convention];
}
