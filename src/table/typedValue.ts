import { cellReader, parserOf } from './cellReader';
import { tidy } from './cells/labels';
import type { ColumnSchema } from './columnSchema';
import { nearerToTraining } from './typing/adapt';

/**
 * Reads a value that the user types for a column, as `cellReader` does. The view writes numbers with a point and dates
 * year first, so where a cell of the file could not be written like that, that is accepted too.
 */
export function readTyped(column: ColumnSchema, text: string): number | undefined {
  const { type, decimal, dateOrder, unit } = column;
  const parsed = type === 'category' ? undefined : parserOf(column)(tidy(text));
  if (!parsed) return cellReader(column)(text);
  // One number alone has no other scale to be on.
  const own = { ...column, unit: parsed.unit === undefined ? undefined : unit };
  const other: ColumnSchema =
    type === 'date'
      ? { ...own, dateOrder: dateOrder === 'ymd' ? dateOrder : undefined }
      : { ...own, decimal: decimal === 'comma' ? 'point' : 'comma' };
  const isAsShown =
    decimal === 'comma' && text.includes('.') && nearerToTraining(parsed.values, column) === 0;
  return (isAsShown ? undefined : cellReader(own)(text)) ?? cellReader(other)(text);
}
