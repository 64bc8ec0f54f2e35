import type { Warning } from '../../base/warning';
import { countOf, Occurrences, quote } from '../../base/wording';
import type { Column, TrainingTable } from '../../table/table';

/** 99, -999 or 9999.9; and -9 or negative hundreds such as -200. */
const NINES = /^-?9{2,}(?:\.9+)?$/;
const ROUND_NEGATIVE = /^-(?:9|[1-9]0{2,})$/;
/** A placeholder lies this many times the other values' range away from them. */
const FAR = 2;

/** Numbers such as -999 that stand for "unknown". They can only be a column's least or greatest value. */
export function placeholderWarnings({ columns, lines, target }: TrainingTable): Warning[] {
  return columns.flatMap((column, index) => {
    const { type, used, histogram } = column.schema;
    if (type !== 'number' || !(used || index === target)) return [];
    return [histogram?.min, histogram?.max].flatMap((end) =>
      end === undefined ? [] : check(column, end, lines),
    );
  });
}

function check({ schema, values }: Column, end: number, lines: Uint32Array): Warning[] {
  const text = String(end);
  if (!NINES.test(text) && !ROUND_NEGATIVE.test(text)) return [];
  const rows = new Occurrences();
  let min = Infinity;
  let max = -Infinity;
  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    if (value === end) rows.add(lines[row]);
    else if (Number.isFinite(value)) {
      if (value < min) min = value;
      if (value > max) max = value;
    }
  }
  const isFar = Math.max(min - end, end - max) > FAR * (max - min);
  const isOnlyNegative = end <= -99 && min >= 0;
  if (!(min < max) || !(isFar || isOnlyNegative) || rows.count < (text.includes('999') ? 1 : 3)) return [];
  const message =
    `${quote(schema.name)} is ${text} in ${countOf(rows.count, 'row')}, while its other values run from ${min} to ${max}. ` +
    `If ${text} is a placeholder for unknown, add it to Marks for missing (--missing=${text}).`;
  return rows.report('placeholder', message, schema.name);
}
