import { splitColumns, type Model } from '../../model/model';
import type { Split } from '../../model/node';
import { cellReader, parserOf } from '../../table/cellReader';
import { numbersAmong } from '../../table/cells/missing';
import { isCurrency, isMultiplier, unitKey } from '../../table/cells/numbers';
import { USUAL_FIRST_YEAR, type Reading } from '../../table/reading';
import { labelTable, NUMERAL, stepTable, type LookUp } from './lookUps';

/** How numbers are written in a column. */
export interface Amounts {
  notation?: Exclude<Reading['notation'], 'order'>;
  /** Each way to write the unit, longest first. */
  units: string[];
  /** Whether the unit may also come first, as in $5. */
  isCurrency: boolean;
  /** Without its unit, a smaller number than this may be on another scale: 0.3 beside 45%. */
  leastBare: number;
  decimal: '.' | ',';
  /** The characters that may separate thousands, the usual one first. */
  thousands: string;
  hasBounds: boolean;
  /** Cells in words that training met, such as "under 5", with their values. */
  known: [string, number][];
}

export type Dates = Pick<Reading, 'dateOrder'> & { firstYear: number };

/** A column's own marks for missing: texts in lower case, and numbers however they are spelled. */
export interface Marks {
  texts: string[];
  numbers: number[];
  /** Whether training met any missing value, and so perhaps any of the usual marks. */
  wereMet: boolean;
}

/**
 * The part of a column's `Reading` that exported code follows. Any cell that it does not cover is an error there,
 * so the code may know less than `cellReader` does, but never differs from it.
 */
export type Input = {
  name: string;
  /** Whether its name is also a value that it can have, such as 2020. */
  mayHoldName: boolean;
  /** The next column that had the same header, under the name that it was given. */
  namesake?: string;
} & (
  | ({ kind: 'lookUp' } & LookUp)
  | ({ kind: 'amounts'; marks: Marks } & Amounts)
  | ({ kind: 'dates'; marks: Marks } & Dates)
);

/** The columns that a model asks about, in the file's order. */
export function inputsOf(model: Model): Input[] {
  const splits = new Map(splitColumns(model).map((column) => [column, [] as Split[]]));
  for (const tree of model.trees) for (const split of tree.questions()) splits.get(split.column)?.push(split);
  const names = new Set(model.columns.map(({ name }) => name));
  return [...splits].map(([column, questions]) => {
    const { name, histogram, missing } = model.columns[column];
    const reading: Reading = model.columns[column];
    const { type, steps, missingMarks = [], dateOrder, firstYear = USUAL_FIRST_YEAR } = reading;
    const value = cellReader(reading)(name);
    const mayHoldName = value !== undefined && !(value >= (reading.levels?.length ?? NaN));
    const named = { name, mayHoldName, namesake: names.has(`${name} (2)`) ? `${name} (2)` : undefined };
    const parse = parserOf(reading);
    if (reading.notation === 'order' || steps?.some(([label]) => parse(label)?.ends))
      return { ...named, kind: 'lookUp', ...stepTable(reading, questions) };
    if (type === 'category' || type === 'text')
      return { ...named, kind: 'lookUp', ...labelTable(reading, questions) };
    const numbers = type === 'date' ? [] : numbersAmong(missingMarks);
    const texts = missingMarks
      .filter((mark) => !numbers.includes(+mark))
      .map((mark) => mark.trim().toLowerCase());
    const marks = { texts, numbers, wereMet: missing > 0 };
    if (type === 'date') return { ...named, kind: 'dates', marks, dateOrder, firstYear };
    const largest = Math.max(-(histogram?.min ?? 0), histogram?.max ?? 0, ...marks.numbers.map(Math.abs));
    return { ...named, kind: 'amounts', marks, ...amountsOf(reading, largest) };
  });
}

function amountsOf(
  { notation, unit, decimal, hasBounds = false, steps = [] }: Reading,
  largest: number,
): Amounts {
  const isTime = notation !== undefined && notation !== 'short';
  const mayGroup = !isTime && largest >= 1000 && (decimal ?? unit) !== undefined;
  return {
    notation: notation === 'order' ? undefined : notation,
    units: unit === undefined || isTime ? [] : spellingsOfUnit(unit),
    isCurrency: unit !== undefined && isCurrency(unit),
    leastBare: unit === '%' ? 1 : isMultiplier(unit) ? Number.MAX_VALUE : 0,
    decimal: decimal === 'comma' ? ',' : '.',
    thousands: mayGroup ? `${decimal === 'comma' ? '.' : ','} '` : '',
    hasBounds,
    known: steps.filter(([label]) => !NUMERAL.test(label)),
  };
}

function spellingsOfUnit(unit: string): string[] {
  if (unit === 'th') return ['st', 'nd', 'rd', 'th'];
  if (isCurrency(unit)) return [unit];
  const key = unitKey(unit);
  const spellings = [unit, key, `${key}s`].filter((spelling) => unitKey(spelling) === key);
  return [...new Set(spellings)].sort((a, b) => b.length - a.length);
}
