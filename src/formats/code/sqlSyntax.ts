import { InputError } from '../../base/errors';
import { oneLine } from '../../present/conditions';
import type { SqlDialect } from '../exportFormats';
import type { Cascade } from './emitter';

export interface SqlSyntax extends Cascade {
  /** Evaluates `body`, in which `total(i)` stands for `totals[i]`. */
  bind: (totals: string[], body: string) => string;
  total: (index: number) => string;
  dateTyping: string;
}

/** With an exponent it is a double. Without one it is a decimal, which some databases convert inexactly. */
function double(value: number): string {
  return String(value).replace(/^[^e]*$/, '$&e0');
}

function refuse(text: string, pattern: RegExp, reason: string): string {
  if (pattern.test(text))
    throw new InputError('model', `"${oneLine(text)}" cannot be written in SQL: ${reason}.`);
  return text;
}

function quoted(text: string, mark: string): string {
  return mark + refuse(text, /\0/, 'it holds a NUL character').replaceAll(mark, mark + mark) + mark;
}

const STANDARD: SqlSyntax = {
  string: (text) => quoted(text, "'"),
  double,
  // Comments nest in PostgreSQL and Spark, and Spark expands ${...} even inside them.
  comment: (text) => (text ? `/* ${oneLine(text).replace(/\*(?=\/)|\/(?=\*)|\$(?=\{)/g, '$& ')} */` : ''),
  cell: (name) => quoted(name, '"'),
  missing: (cell) => `${cell} IS NULL`,
  present: (cell) => `${cell} IS NOT NULL`,
  compareNumber: (cell, sign, cut) =>
    `${cell} ${sign} ${/^-?[\d.]{1,15}$/.test(String(cut)) ? cut : double(cut)}`,
  compareDate: (cell, sign, cut) => `${cell} ${sign} '${cut.replace('T', ' ')}'`,
  among: (cell, labels) => `${cell} IN (${labels})`,
  notAmong: (cell, labels) => `${cell} NOT IN (${labels})`,
  and: ' AND ',
  or: ' OR ',
  indent: '  ',
  when: (test) => `WHEN ${test} THEN`,
  brackets: ['CASE', 'END'],
  give: (value, last) => (last ? `ELSE ${value}` : value),
  // Without OFFSET, a planner may copy each total into every place that names it.
  bind: (totals, body) =>
    `(SELECT ${body}\nFROM (SELECT\n${totals.map((total, index) => `${total} AS p${index}`).join(',\n')}\nLIMIT 1 OFFSET 0) AS blend)`,
  total: (index) => `blend.p${index}`,
  dateTyping: 'a DATE, or a TIMESTAMP in UTC; in SQLite, text as YYYY-MM-DD or YYYY-MM-DD HH:MM:SS.SSS',
};

const SPARK: SqlSyntax = {
  ...STANDARD,
  string: (text) => `'${oneLine(text.replace(/[\\']/g, '\\$&')).replaceAll('${', '\\u0024{')}'`,
  cell: (name) => quoted(refuse(name, /\$\{\S+?\}/, 'Spark reads ${...} in a name as a variable'), '`'),
  bind: (totals, body) => `transform(array(array(\n${totals.join(',\n')}\n)), p -> ${body})[0]`,
  total: (index) => `p[${index}]`,
  dateTyping: 'a DATE, or a TIMESTAMP with the session time zone set to UTC',
};

export const SQL_SYNTAX: Record<SqlDialect, SqlSyntax> = { standard: STANDARD, spark: SPARK };
