import { InputError } from '../../../base/errors';
import { oneLine } from '../../../present/conditions';
import type { SqlDialect } from '../../exportFormats';
import { CELLS, DIGITS, type Layer, type SqlSyntax } from './sqlSyntax';

/** With an exponent it is a double. Without one it is a decimal, which some databases convert inexactly. */
function double(value: number): string {
  return String(value).replace(/^[^e]*$/, '$&e0');
}

function checked(text: string, pattern: RegExp, reason: string): string {
  if (pattern.test(text))
    throw new InputError('model', `"${oneLine(text)}" cannot be written in SQL: ${reason}.`);
  return text;
}

function quoted(text: string, mark: string): string {
  return mark + checked(text, /\0/, 'it holds a NUL character').replaceAll(mark, mark + mark) + mark;
}

function comment(text: string): string {
  const line = oneLine(text)
    // Comments nest in PostgreSQL and Spark, and Spark expands ${...} even inside them.
    .replace(/\*(?=\/)|\/(?=\*)|\$(?=\{|\w*\$)/g, '$& ')
    // After an open quote, even here, DuckDB would take later strings for code and change their no-break spaces.
    .replace(/"[^"]*"|["']/g, (part) => ({ '"': '”', "'": '’' })[part] ?? part);
  return line ? `/* ${line} */` : '';
}

/** A layer's bindings as the lines of a list. `around` gives what goes before and after each. */
function listOf({ note, bindings }: Layer, around: (name: string) => [string, string]): string[] {
  const lines = bindings.flatMap(({ name, lines }, index) => {
    const [before, after] = around(name);
    const ending = after + (index < bindings.length - 1 ? ',' : '');
    return lines.map((line, at) => (at === 0 ? before : '') + line + (at === lines.length - 1 ? ending : ''));
  });
  return [...(note ? [comment(note)] : []), ...lines].map((line) => `  ${line}`);
}

function nestedSelects(mark: string): SqlSyntax['select'] {
  return (body, layers) => {
    const outermostFirst = layers.toReversed();
    const selects = outermostFirst.flatMap((layer, depth) => [
      `FROM (SELECT${depth > 0 && depth < layers.length - 1 ? ' *,' : ''}`,
      ...listOf(layer, (name) => ['', ` AS ${layer.name === CELLS ? quoted(name, mark) : name}`]),
    ]);
    // Without OFFSET, a planner may copy each value into every place that names it.
    return ['(SELECT'].concat(
      body,
      selects,
      `${layers.map(({ name }) => `LIMIT 1 OFFSET 0) AS ${name}`).join(' ')})`,
    );
  };
}

/** Only what SQLite, DuckDB and PostgreSQL all have, on columns of any type. Other dialects change some of it. */
const COMMON: Omit<SqlSyntax, 'usage'> = {
  string: (text) => quoted(text, "'"),
  double,
  comment,
  cell: (name) => quoted(name, '"'),
  missing: (cell) => `${cell} IS NULL`,
  present: (cell) => `${cell} IS NOT NULL`,
  compareNumber: (cell, sign, cut) =>
    `${cell} ${sign} ${/^-?[\d.]{1,15}$/.test(String(cut)) ? cut : double(cut)}`,
  compareDate: (cell, sign, cut) => `${cell} ${sign} '${cut.replace('T', ' ')}'`,
  among: (cell, labels) => `${cell} IN (${labels.join(', ')})`,
  notAmong: (cell, labels) => `${cell} NOT IN (${labels.join(', ')})`,
  and: ' AND ',
  or: ' OR ',
  indent: '  ',
  when: (test) => `WHEN ${test} THEN`,
  brackets: ['CASE', 'END'],
  give: (value, last) => (last ? `ELSE ${value}` : value),

  column: (name) => quoted(name, '"'),
  select: nestedSelects('"'),
  refer: (_, name) => name,
  // The three have no common way to name a character by its code.
  trimmed: (column, constant) =>
    `trim(replace(CAST(${column} AS TEXT), ${constant('no_break_space', '\u00A0')}, ' '), ${constant('blanks', ' \t\r\n')})`,
  concat: (...texts) => texts.join(' || '),
  length: (text) => `length(${text})`,
  strip: (end, text, characters) => `${end === 'start' ? 'ltrim' : 'rtrim'}(${text}, '${characters}')`,
  // SQLite casts any text to a number without complaint.
  isNumeral: (text) => [
    `substr(ltrim(${text}, '+-.'), 1, 1) BETWEEN '0' AND '9' AND ${text} NOT LIKE '%.%.%' AND lower(${text}) NOT LIKE '%e'`,
    `lower(rtrim(ltrim(ltrim(${text}, '+-'), '.${DIGITS}'), '${DIGITS}')) IN ('', 'e', 'e+', 'e-')`,
  ],
  toNumber: (text) => `CAST(${text} AS DOUBLE PRECISION)`,
  digits: (number) => `CAST(CAST(${number} AS BIGINT) AS TEXT)`,
  // The cast stops PostgreSQL and DuckDB. In SQLite it gives 0, and then abs overflows.
  fail(message, type) {
    const overflow = `abs(CAST(${message} AS BIGINT) - 9223372036854775807 - 1)`;
    return type === 'text' ? `CAST(${overflow} AS TEXT)` : overflow;
  },
};

const STANDARD: SqlSyntax = {
  ...COMMON,
  ownNumber: (column, text) =>
    `WHEN ${text} = CAST(${column} AS TEXT) THEN CAST(${column} AS DOUBLE PRECISION)`,
  mistakesNames: true,
  hidesColumns: true,
  usage: [
    'In SQLite that error reads "integer overflow"; the dialect sqlite names the cell.',
    'For timestamps with a zone, set the time zone of the session to UTC.',
  ],
};

const SQLITE: SqlSyntax = {
  ...COMMON,
  // Unlike one in double quotes, such a name is never taken for a string.
  cell: (name) => quoted(name, '`'),
  column: (name) => quoted(name, '`'),
  select: nestedSelects('`'),
  trimmed: (column) => `trim(replace(${column}, char(160), ' '), char(32, 9, 10, 13))`,
  // Compared with a number, text becomes one only if all of it is one.
  isNumeral: (text) => [`CAST(${text} AS REAL) = ${text}`],
  toNumber: (text) => `CAST(${text} AS REAL)`,
  fail: (message) => `json_extract('{}', ${message})`,
  ownNumber: (column, text) =>
    `WHEN typeof(${column}) = 'real' AND ${text} = CAST(${column} AS TEXT) THEN ${column}`,
  isText: (column) => `typeof(${column}) = 'text'`,
  inUtc: (text) => `strftime('%Y-%m-%d %H:%M:%f', ${text})`,
  usage: [],
};

/** For the dialects that have regular expressions. No pattern needs a backslash. */
function byPatterns(
  string: (text: string) => string,
): Pick<SqlSyntax, 'strip' | 'isNumeral' | 'concat' | 'length' | 'toNumber'> {
  return {
    strip: (end, text, characters) =>
      `regexp_replace(${text}, ${string(end === 'start' ? `^[${characters}]+` : `[${characters}]+$`)}, '')`,
    isNumeral: (text) => [`${text} RLIKE '^[-+]?([0-9]+[.]?[0-9]*|[.][0-9]+)([eE][-+]?[0-9]+)?$'`],
    concat: (...texts) => `concat(${texts.join(', ')})`,
    length: (text) => `char_length(${text})`,
    toNumber: (text) => `CAST(${text} AS DOUBLE)`,
  };
}

/** It must mean the same in any sql_mode, and in any character set of the connection. */
function mysqlString(text: string): string {
  if (/[\\\p{Cc}\u00A0]/u.test(text)) return `_utf8mb4 X'${Buffer.from(text).toString('hex')}'`;
  return (/[^ -~]/.test(text) ? '_utf8mb4' : '') + quoted(text, "'");
}

const MYSQL_TYPES = { text: 'TEXT CHARACTER SET utf8mb4 COLLATE utf8mb4_bin', number: 'DOUBLE' };

function mysqlName(name: string): string {
  return quoted(checked(name, /[^\0-\uFFFF]/u, "MySQL's names cannot hold such a character"), '`');
}

const MYSQL: SqlSyntax = {
  ...COMMON,
  ...byPatterns(mysqlString),
  string: mysqlString,
  cell: mysqlName,
  column: mysqlName,
  // In MariaDB, only JSON_TABLE can see the outer row from a FROM.
  select: (body, layers) =>
    ['(SELECT'].concat(
      body,
      layers.flatMap((layer, depth) => [
        `${depth === 0 ? 'FROM' : 'CROSS JOIN'} JSON_TABLE(JSON_ARRAY(`,
        ...listOf(layer, () => ['', '']),
        "), '$' COLUMNS (",
        ...layer.bindings.map(
          ({ name, type }, at) =>
            `  ${mysqlName(name)} ${MYSQL_TYPES[type]} PATH '$[${at}]'${at < layer.bindings.length - 1 ? ',' : ''}`,
        ),
        `)) AS ${layer.name}`,
      ]),
      // Or MariaDB would reuse the answer of a row that differs only in letter case.
      'WHERE rand() >= 0)',
    ),
  trimmed: (column) =>
    `regexp_replace(replace(CONVERT(${column} USING utf8mb4), ${mysqlString('\u00A0')}, ' '), '^[[:space:]]+|[[:space:]]+$', '')`,
  digits: (number) => `CAST(${number} AS SIGNED)`,
  // The error quotes the expression that overflowed.
  fail: (message) => `exp(1000 + length(${message}))`,
  isText: (column) => `charset(${column}) <> 'binary'`,
  inUtc: (text) =>
    `CAST(convert_tz(left(${text}, char_length(${text}) - 6), right(${text}, 6), '+00:00') AS CHAR)`,
  usage: [
    'It needs MySQL 8.0.17 or MariaDB 10.6. For TIMESTAMP columns, set the time zone of the session to UTC.',
  ],
};

function sparkString(text: string): string {
  return `'${oneLine(text.replace(/[\\']/g, '\\$&')).replaceAll('${', '\\u0024{')}'`;
}

function sparkName(name: string): string {
  return quoted(checked(name, /\$\{\S+?\}/, 'Spark reads ${...} in a name as a variable'), '`');
}

const SPARK: SqlSyntax = {
  ...COMMON,
  ...byPatterns(sparkString),
  string: sparkString,
  cell: (name) => `${CELLS}.${sparkName(name)}`,
  column: sparkName,
  select: (body, layers) =>
    layers
      .flatMap((layer) => [
        'transform(array(named_struct(',
        ...listOf(layer, (name) => [`${sparkString(name)}, `, '']),
        `)), ${layer.name} ->`,
      ])
      .concat(body, ')[0]'.repeat(layers.length)),
  refer: (layer, name) => `${layer}.${name}`,
  trimmed: (column) => String.raw`btrim(replace(CAST(${column} AS STRING), '\u00A0', ' '), ' \t\r\n')`,
  digits: (number) => `CAST(${number} AS BIGINT)`,
  fail: (message) => `raise_error(${message})`,
  isText: (column) => `typeof(${column}) = 'string'`,
  inUtc: (text) => `CAST(CAST(${text} AS TIMESTAMP) AS STRING)`,
  usage: ['For timestamps and times with a zone, set the time zone of the session to UTC.'],
};

export const SQL_SYNTAX: Record<SqlDialect, SqlSyntax> = {
  standard: STANDARD,
  sqlite: SQLITE,
  mysql: MYSQL,
  spark: SPARK,
};
