import type { Warning } from '../../base/warning';
import { quote, quoteSome } from '../../base/wording';
import { endsOf, spansOf } from '../cellReader';
import { labelKey, truthOf } from '../cells/labels';
import { isCurrency, isMultiplier, unitKey } from '../cells/numbers';
import { isAmbiguous, type Convention } from '../cells/parsed';
import type { ColumnSchema } from '../columnSchema';
import { isTime } from '../reading';
import { cluesIn, sortOut, type CellCounts, type Cells, type Clues } from './clues';
import { causeOfStrays, type Guess } from './guess';
import type { Surroundings } from './surroundings';
import { doubtAbout, shortDates } from './years';

export interface Adapted extends Guess {
  /** Whether the file gives its numbers another unit than training did. */
  hasOtherUnit?: boolean;
}

/** A stored reading of numbers or dates, in the dialect of another file. What the values mean stays as it was. */
export function adaptReading(tally: CellCounts, trained: ColumnSchema, around: Surroundings): Adapted {
  const { missing = [], dateOrder = trained.dateOrder } = around.options;
  const stored = { ...trained, missingMarks: [...(trained.missingMarks ?? []), ...missing] };
  const { known } = sortOut(tally, stored.missingMarks);
  const clues = cluesIn(known, { ...stored, dateOrder });
  const adapted =
    stored.type === 'date' ? adaptDates(stored, clues, around) : adaptNumbers(stored, known, clues, around);
  return { ...adapted, strayCause: causeOfStrays(stored, clues) };
}

function adaptDates(stored: ColumnSchema, clues: Clues, around: Surroundings): Adapted {
  const { name, dateOrder: trained } = stored;
  const { dateOrder: given, firstYear = stored.firstYear } = around.options;
  const isYearFirst = (given ?? trained) === 'ymd';
  const found = around.dateOrderOf(clues, isYearFirst);
  const reading = { ...stored, firstYear, dateOrder: found ?? trained };
  const asInTraining = (code: string, doubt: string, how: string): Adapted => ({
    reading,
    warnings: [{ code, message: `${doubt} They were read ${how}, as in the training file.`, column: name }],
  });
  const short = given ? undefined : shortDates(clues);
  if (short && short.mayStartWithYear !== isYearFirst) {
    const doubt = `${doubtAbout('year', name, short.example)} Years of four digits leave no doubt.`;
    return trained
      ? asInTraining('short-year', doubt, `year ${isYearFirst ? 'first' : 'last'}`)
      : { reading, doubt, warnings: [] };
  }
  if (found || clues.ambiguous === undefined) return { reading, warnings: [] };
  const doubt = doubtAbout('day', name, clues.ambiguous);
  if (!trained || trained === 'ymd') return { reading, doubt, warnings: [] };
  return asInTraining('ambiguous-date', doubt, trained === 'dmy' ? 'day first' : 'month first');
}

function adaptNumbers(stored: ColumnSchema, known: Cells, clues: Clues, around: Surroundings): Adapted {
  const { name, notation, histogram: { min = NaN, max = NaN, counts } = {} } = stored;
  if (isTime(stored) || notation === 'order') return { reading: stored, warnings: [] };
  const example = clues.read.find(({ parsed }) => isAmbiguous(parsed))?.parsed.values;
  const { decimal, warnings: aboutMark } = around.decimalOf(name, clues, {
    hint: example && nearerToTraining(example, stored),
    trained: stored.decimal,
  });
  const warnings = [...aboutMark, ...bandWarnings(stored, clues)];
  // A column of 0 and 1 takes true and false.
  const truths = known.flatMap(([text]): [string, number][] => {
    const truth =
      min === 0 && max === 1 && counts?.length === 2 && !/\d/.test(text)
        ? truthOf(labelKey(text))
        : undefined;
    return truth === undefined ? [] : [[text, +truth]];
  });
  const reading = { ...stored, decimal, steps: stored.steps ?? (truths.length > 0 ? truths : undefined) };
  const { unit } = clues;
  if (unit === undefined) {
    const isBare = clues.read.every(({ parsed }) => parsed.unit === undefined);
    return { reading: isBare ? { ...reading, unit: undefined } : reading, warnings };
  }
  if (stored.unit !== undefined || isMultiplier(unit))
    return { reading, warnings, hasOtherUnit: unitKey(unit) !== unitKey(stored.unit ?? '') };
  const message =
    `${quote(name)} has numbers in ${quote(unit)}, where training had no ${isCurrency(unit) ? 'currency' : 'unit'}. ` +
    'They were read as they stand, so check that the training file meant the same.';
  const newUnit: Warning[] = unit === '%' ? [] : [{ code: 'new-unit', message, column: name }];
  return { reading: { ...reading, unit }, warnings: [...warnings, ...newUnit] };
}

/** A band that reaches into two of training's has rows that belong in each. */
function bandWarnings(stored: ColumnSchema, { read }: Clues): Warning[] {
  const [{ name }, spans] = [stored, spansOf(stored)];
  const astride = read.flatMap(({ text, parsed }) => {
    const [from, to] = endsOf(parsed, stored);
    return spans.filter(({ low, high }) => from < high && to > low).length > 1 ? text : [];
  });
  if (astride.length === 0) return [];
  const message = `${quote(name)} has ${quoteSome(astride, 3)}, across several of training's bands. Each was read as its middle.`;
  return [{ code: 'new-scale', message, column: name }];
}

/** The two readings of 1.234 are a thousand times apart, so often just one is near the training range. */
export function nearerToTraining(
  values: readonly number[],
  { histogram }: ColumnSchema,
): Convention | undefined {
  const { min = NaN, max = NaN } = histogram ?? {};
  const margin = 3 * (max - min);
  const [point, comma] = values.map(
    (value) => value >= min - margin && value <= max + margin && Math.abs(value) >= min / 10,
  );
  return point === comma ? undefined : point ? 0 : 1;
}
