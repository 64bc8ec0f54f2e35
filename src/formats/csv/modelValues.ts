import { InputError } from '../../base/errors';
import type { Warning } from '../../base/warning';
import { quote, quoteSome } from '../../base/wording';
import type { ColumnSchema } from '../../table/columnSchema';
import { isMultiplier, readNumber } from './cells/numbers';
import { conventionOf, type Convention } from './cells/reading';
import { appearance, knownCells, tallyColumn, type Tally } from './columns/classify';
import { ambiguousDates, ambiguousYears, type Conventions } from './columns/conventions';
import { countKnown } from './columns/statistics';
import type { ValueCollector, ValueFormat } from './columns/valueCollector';
import { strayWarnings } from './draft';
import type { CsvFile } from './layout/open';

/** The format to try first for a model's column of numbers or dates in another file. */
export function formatFor(
  schema: ColumnSchema,
  position: number,
  file: CsvFile,
  conventions: Conventions,
): ValueFormat {
  const type = schema.type === 'date' ? 'date' : 'number';
  const cells = knownCells(tallyColumn(file.sample, position), file.marks);
  const yearFirst = (file.options.dateOrder ?? schema.dateOrder) === 'ymd';
  const { convention, unit } = appearance(type, cells, yearFirst);
  const { min = NaN, max = NaN, counts } = schema.histogram ?? {};
  const booleans = type === 'number' && min === 0 && max === 1 && counts?.length === 2;
  // 5k is not the 5 of a column that had no unit in training.
  const allowed = schema.unit ?? (isMultiplier(unit) ? undefined : unit);
  // After training on 5k, a bare 5 is on the same scale and 5000 is not.
  const isFar = ([text]: Tally[number]): boolean =>
    Math.abs(readNumber(text)?.values[convention ?? 0] ?? 0) > 10 * Math.max(-min, max);
  const isBare = unit === undefined && (allowed === '%' || !cells.some(isFar));
  return { ...conventions.format({ type, convention, unit: allowed }), booleans, isBare, yearFirst };
}

/** What the training data suggests for cells that their own file leaves open. */
export function hintFrom(
  schema: ColumnSchema,
  { type, ambiguous = '' }: ValueCollector,
  file: CsvFile,
): Convention | undefined {
  if (type === 'date') return conventionOf(schema.dateOrder);
  if (file.dialect.delimiter === ',' && ambiguous.includes('.')) return undefined;
  const { min = NaN, max = NaN } = schema.histogram ?? {};
  // The two readings of 1.234 are a thousand times apart, so often just one is near the training range.
  const margin = 3 * (max - min);
  const [point, comma] = (readNumber(ambiguous)?.values ?? []).map(
    (value) => value >= min - margin && value <= max + margin && Math.abs(value) >= min / 10,
  );
  return point === comma ? undefined : point ? 0 : 1;
}

/** Puts a column on the training data's scale, and reports on it. If it `matters`, a misread is refused. */
export function finishValues(
  column: ValueCollector,
  schema: ColumnSchema,
  conventions: Conventions,
  matters: boolean,
): Warning[] {
  const { name } = schema;
  const { type, strays, strayTexts, values } = column;
  const isUnreadable = strays.count > countKnown(values) && (strays.count >= 3 || type === 'date');
  if (matters && isUnreadable) {
    throw new InputError(
      'data',
      `${quote(name)} held ${type}s${schema.unit ? ` in ${schema.unit}` : ''} in training, but here it has ` +
        `${quoteSome([...strayTexts].slice(0, 3))} on ${strays.where}.`,
    );
  }
  return [
    ...strayWarnings(column, name),
    ...conventions.decimalWarnings(column),
    ...matchPercent(column, schema),
    ...yearWarnings(column, schema, conventions, matters),
    ...dayWarnings(column, schema, conventions),
  ];
}

/** Says where short years were taken to be, if the cells suggest the other end. Without a hint from training, it refuses. */
function yearWarnings(
  column: ValueCollector,
  { name, dateOrder }: ColumnSchema,
  conventions: Conventions,
  matters: boolean,
): Warning[] {
  const { format, shortYears } = column;
  const { example, mayComeFirst } = shortYears;
  if (!example || conventions.hasDateOrder || mayComeFirst === format.yearFirst) return [];
  const doubt = `${ambiguousYears(name, example)} Years of four digits leave no doubt.`;
  if (dateOrder === undefined) {
    if (matters) throw new InputError('data', doubt);
    return [];
  }
  const message = `${doubt} They were read year ${format.yearFirst ? 'first' : 'last'}, as in the training file.`;
  return [{ code: 'short-year', message, column: name }];
}

function dayWarnings(
  column: ValueCollector,
  { name, dateOrder }: ColumnSchema,
  conventions: Conventions,
): Warning[] {
  if (column.type !== 'date' || !conventions.isOpen(column)) return [];
  const doubt = ambiguousDates(name, column.ambiguous);
  if (conventionOf(dateOrder) === undefined) throw new InputError('data', doubt);
  const message = `${doubt} They were read ${dateOrder === 'dmy' ? 'day' : 'month'} first, as in the training file.`;
  return [{ code: 'ambiguous-date', message, column: name }];
}

/** A spreadsheet saves the same cell as 45% or as 0.45, depending on its format. */
function matchPercent({ unit, values }: ValueCollector, schema: ColumnSchema): Warning[] {
  const { min = NaN, max = NaN } = schema.histogram ?? {};
  const trainedOnShares = Math.max(-min, max) <= 2;
  let shift: number;
  if (unit === '%' && schema.unit === undefined && trainedOnShares) shift = -2;
  else if (unit === undefined && schema.unit === '%' && !trainedOnShares && areShares(values)) shift = 2;
  else return [];
  // Moving the decimal point in the text gives the very double that the other spelling would.
  values.forEach((value, row) => {
    const [digits, exponent] = value.toExponential().split('e');
    if (Number.isFinite(value)) values[row] = Number(`${digits}e${Number(exponent) + shift}`);
  });
  const [here, there] = shift < 0 ? ['45%', '0.45'] : ['0.45', '45%'];
  const message = `In ${quote(schema.name)}, a cell such as ${here} was read as ${there}, to match the training file.`;
  return [{ code: 'percent', message, column: schema.name }];
}

function areShares(values: Float64Array): boolean {
  return !values.some((value) => Math.abs(value) > 1) && values.some((value) => Math.abs(value % 1) > 0);
}
