import { readDate } from '../cells/dates';
import { areBooleans, labelKey, tidy } from '../cells/labels';
import type { MissingMarks } from '../cells/missing';
import { hasLeadingZero, isCurrency, isOffScale, losesDigits, readNumber } from '../cells/numbers';
import { likelier, provenBy, type Convention, type Reading } from '../cells/reading';
import type { CsvFile } from '../layout/open';
import type { ValueFormat } from './valueCollector';

/** With more different values than this, a column is a measurement rather than a set of codes. */
export const FEW_VALUES = 10;

/** A cell text, and how many cells have it. */
export type Tally = readonly (readonly [text: string, count: number])[];

function cellsIn(tally: Tally): number {
  return tally.reduce((sum, [, count]) => sum + count, 0);
}

/** A column's cells, split into those that read as one type and the strays that do not. */
export interface Fit {
  values: number;
  strays: number;
  distinctValues: number;
  distinctStrays: number;
}

/** Whether the strays are slips in a column of values, rather than labels such as "5more" beside 2, 3 and 4. */
export function mostlyFits({ values, strays, distinctValues, distinctStrays }: Fit): boolean {
  const share = strays / (values + strays);
  if (strays === 0 || share <= 0.02 || (strays === 1 && values >= 4)) return true;
  if (distinctValues > FEW_VALUES) return share <= 0.1 || distinctStrays <= 3;
  return share <= 0.2 && distinctValues >= 5 && distinctStrays === strays;
}

/** What a column's cells look like when read as numbers or as dates. */
export interface Appearance extends Fit {
  type: ValueFormat['type'];
  /** The convention that its cells prove. */
  convention?: Convention;
  /** The unit that most cells carry. */
  unit?: string;
}

export function appearance(type: ValueFormat['type'], known: Tally, yearFirst = false): Appearance {
  const readings = known.map(([text]) => (type === 'number' ? readNumber(text) : readDate(text, yearFirst)));
  const total = (counts: (reading: Reading) => boolean): number =>
    readings.reduce((sum, reading, index) => sum + (reading && counts(reading) ? known[index][1] : 0), 0);
  const cells = cellsIn(known);
  const units = [...new Set(readings.map((reading) => reading?.unit))].slice(0, FEW_VALUES);
  const unit = units.find((one) => one !== undefined && total((reading) => reading.unit === one) > cells / 2);
  const allowed = unit ?? units.find((one) => one !== undefined && isCurrency(one));
  const convention = likelier([total((one) => provenBy(one) === 0), total((one) => provenBy(one) === 1)]);
  const fits = (reading: Reading): boolean =>
    !Number.isNaN(reading.values[convention ?? 0]) &&
    (reading.unit ?? allowed) === allowed &&
    !isOffScale(reading, unit);
  const values = total(fits);
  const distinctValues = readings.filter((reading) => reading && fits(reading)).length;
  const distinctStrays = known.length - distinctValues;
  return { type, convention, unit, values, strays: cells - values, distinctValues, distinctStrays };
}

/** The trimmed cells that are not marks for missing. */
export function knownCells(cells: Tally, marks: MissingMarks): Tally {
  return cells
    .map(([text, count]) => [tidy(text), count] as const)
    .filter(([text]) => !marks.amongValues(text));
}

export function tallyColumn(rows: readonly string[][], position: number): Tally {
  const counts = new Map<string, number>();
  for (const row of rows) counts.set(row[position] ?? '', (counts.get(row[position] ?? '') ?? 0) + 1);
  return [...counts];
}

/** How a column with these cells reads as numbers or dates; undefined if it holds categories. */
export function classify(cells: Tally, { marks, options }: CsvFile): Appearance | undefined {
  const known = knownCells(cells, marks);
  if (known.length === 0 && cells.some(([text]) => marks.amongLabels(tidy(text)) !== 'certain'))
    return undefined;
  const numbers = appearance('number', known);
  if (numbers.strays > 0 && areBooleans(known.map(([text]) => labelKey(text)))) return undefined;
  if (mostlyFits(numbers))
    return areCodes(known) || areLongCodes(known) || areWords(numbers) ? undefined : numbers;
  const dates = appearance('date', known, options.dateOrder === 'ymd');
  return mostlyFits(dates) ? dates : undefined;
}

/** Whole numbers with leading zeros are codes, unless a rare one is a slip among numbers of many lengths. */
function areCodes(known: Tally): boolean {
  const padded = known.filter(([text]) => hasLeadingZero(text));
  if (padded.length === 0 || known.some(([text]) => /^-|\d[.,]\d/.test(text))) return false;
  const sameLength = known.filter(([text]) => text.length === padded[0][0].length);
  const isFixedWidth = padded[0][0].length > 2 && cellsIn(sameLength) >= 0.98 * cellsIn(known);
  return isFixedWidth || cellsIn(padded) > 0.02 * cellsIn(known);
}

/** Whole numbers too long for a double are codes if they recur, or if two would become one. */
function areLongCodes(known: Tally): boolean {
  const long = known.filter(([text]) => losesDigits(text));
  if (long.length === 0) return false;
  const texts = new Set(known.map(([text]) => text).filter((text) => /^\d+$/.test(text)));
  return cellsIn(long) >= 2 * long.length || new Set([...texts].map(Number)).size < texts.size;
}

/** A few labels such as "2 doors" and "4 doors" read better as they are. */
function areWords({ unit, distinctValues }: Appearance): boolean {
  return unit !== undefined && unit !== '%' && !isCurrency(unit) && distinctValues <= FEW_VALUES / 2;
}
