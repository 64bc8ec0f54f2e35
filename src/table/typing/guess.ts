import { InputError } from '../../base/errors';
import type { Warning } from '../../base/warning';
import { countOf, quote, quoteSome } from '../../base/wording';
import { conventionOf, endsOf, evaluatorOf } from '../cellReader';
import { beside } from '../cells/bounds';
import { labelKey } from '../cells/labels';
import { anyOf, certaintyOf } from '../cells/missing';
import type { Reading } from '../reading';
import {
  cluesIn,
  countIn,
  FEW_VALUES,
  SOME_VALUES,
  sortOut,
  textsOf,
  type CellCounts,
  type Cells,
  type Clues,
} from './clues';
import { areCodes } from './codes';
import type { Surroundings } from './surroundings';
import { doubtAbout, firstYearOf, mayBeDays, shortDates } from './years';

/** What the user's options ask of a column. */
export interface Demand {
  name: string;
  type?: 'number' | 'category';
  /** Its labels, from the lowest up. */
  order?: string[];
  isTarget: boolean;
}

/** How a column is to be read. The labels of a category are settled later. */
export interface Guess {
  reading: Reading;
  /** For dates whose order nothing settles, what to tell the user. */
  doubt?: string;
  /** Why some cells do not fit, if there is more to say than that they do not. */
  strayCause?: string;
  warnings: Warning[];
}

interface Trial extends Guess {
  /** The cells that do not fit. */
  strays: Cells;
}

/** A later kind must fit much better to win. */
const KINDS: Reading[] = [
  { type: 'number' },
  { type: 'date' },
  { type: 'number', notation: 'clock' },
  { type: 'number', notation: 'short' },
  { type: 'number', notation: 'duration' },
];
const PLAIN = /^\d+(?:\.\d\d?)?$/;
const LABELS: Guess = { reading: { type: 'category' }, warnings: [] };

/** The one place where a column gets its type. */
export function guessReading(tally: CellCounts, demand: Demand, around: Surroundings): Guess {
  const { name, type, order, isTarget } = demand;
  const { missing = [], task } = around.options;
  if (order && (!isTarget || task === 'regression')) return inGivenOrder(tally, demand, missing);
  if (order || type === 'category') return LABELS;
  const { known, marks } = sortOut(tally, missing);
  const cells = countIn(known);
  const distinct = tally.isWhole ? known.length : Infinity;
  const isGiven = anyOf(missing);
  const words = marks.filter(([text]) => certaintyOf(text) === undefined && !isGiven(text));
  if (!type && cells === 0 && marks.some(([text]) => certaintyOf(text) !== 'certain')) return LABELS;
  if (!type && tally.isWhole && areCodes(name, known, around.isBetweenCommas)) return LABELS;

  // Most columns of a wide file need no trial.
  const arePlain = !around.options.decimal && known.every(([text]) => PLAIN.test(text));
  let best: Trial | undefined = arePlain ? { reading: KINDS[0], strays: [], warnings: [] } : undefined;
  for (const kind of arePlain ? [] : KINDS.filter((one) => one.type === (type ?? one.type))) {
    const patience = best ? Math.min(countIn(best.strays) / 2, 1 + cells / 5) : type ? Infinity : cells / 2;
    const trial = tryKind(kind, known, tally.isWhole, name, around, patience);
    if (!best || countIn(trial.strays) < countIn(best.strays) / 2) best = trial;
    if (best.strays.length === 0 || !known.some(([text]) => /\d/.test(text))) break;
  }
  const { reading, strays, warnings } = best as Trial;
  if (!type) {
    // Beside a few numbers, "unknown" is one more label.
    const misfits = distinct > FEW_VALUES || reading.steps ? strays : [...strays, ...words];
    if (!areSlips(misfits, cells - countIn(strays), distinct - strays.length))
      return { ...LABELS, warnings: mixedWarnings(name, reading, strays, cells, distinct) };
    // Classes are shown as they were written.
    const isWritten =
      misfits.length > 0 || reading.notation || reading.hasBounds || /\p{L}/u.test(reading.unit ?? '');
    const areClasses = task === 'classification' || distinct <= FEW_VALUES;
    if (isTarget && reading.type === 'number' && (reading.steps || (isWritten && areClasses))) return LABELS;
  }
  const missingMarks = [...new Set([...missing, ...textsOf(marks)])];
  return {
    ...best,
    reading: { ...reading, missingMarks },
    warnings: [...warnings, ...wordWarnings(name, words)],
  };
}

/** Whether cells that do not fit are slips among values. If there are many, the type is wrong. */
function areSlips(strays: Cells, values: number, distinctValues: number): boolean {
  const count = countIn(strays);
  const share = count / (values + count);
  if (count === 0 || share <= 0.02 || (count === 1 && values >= 4)) return true;
  // Such as "5more", which recurs beside 2, 3 and 4.
  return distinctValues > FEW_VALUES
    ? share <= 0.1
    : share <= 0.2 && distinctValues >= 5 && strays.length === count;
}

function tryKind(
  kind: Reading,
  known: Cells,
  isWhole: boolean,
  name: string,
  around: Surroundings,
  patience: number,
): Trial {
  const clues = cluesIn(known, { ...kind, dateOrder: around.options.dateOrder }, patience);
  if (
    kind.type === 'date'
      ? !around.options.firstYear && mayBeDays(clues)
      : kind.notation === 'duration' && mayBeMonths(clues)
  )
    return { ...LABELS, strays: known };
  const guess = kind.type === 'date' ? asDates(clues, name, around) : asNumbers(kind, clues, name, around);
  if (isWhole && kind.type === 'number') guess.reading.steps = stepsOf(guess.reading, clues);
  // Dates in doubt are still dates.
  const valueOf = evaluatorOf(
    guess.doubt ? { ...guess.reading, dateOrder: guess.reading.dateOrder ?? 'dmy' } : guess.reading,
  );
  const fitting = new Set(
    clues.read.flatMap(({ text, parsed }) => (valueOf(parsed) === undefined ? [] : text)),
  );
  return {
    ...guess,
    strayCause: causeOfStrays(kind, clues),
    strays: known.filter(([text]) => !fitting.has(text)),
  };
}

function asDates(clues: Clues, name: string, around: Surroundings): Guess {
  const given = around.options;
  const dateOrder = around.dateOrderOf(clues, given.dateOrder === 'ymd');
  const short = given.dateOrder ? undefined : shortDates(clues);
  const firstYear = firstYearOf(name, clues);
  const doubt = short?.mayStartWithYear
    ? doubtAbout('year', name, short.example)
    : clues.ambiguous && !dateOrder && doubtAbout('day', name, clues.ambiguous);
  const reading: Reading = {
    type: 'date',
    hasTime: clues.read.some(({ parsed }) => parsed.hasTime) || undefined,
    dateOrder,
    firstYear: firstYear && (given.firstYear ?? firstYear),
  };
  return { reading, doubt: doubt || undefined, warnings: [] };
}

function asNumbers(kind: Reading, clues: Clues, name: string, around: Surroundings): Guess {
  const hasBounds = clues.read.some(({ parsed }) => parsed.form === 'bound') || undefined;
  if (kind.notation === 'clock')
    return { reading: { ...kind, notation: clockOf(clues), hasBounds }, warnings: [] };
  const { decimal, warnings } = around.decimalOf(name, clues);
  return { reading: { ...kind, decimal, unit: clues.unit, hasBounds }, warnings };
}

/** 18m is minutes beside 2h, but beside 2y it may be months. */
function mayBeMonths({ read }: Clues): boolean {
  const has = (unit: RegExp): boolean => read.some(({ text }) => unit.test(text));
  return has(/\d ?m\b/i) && !has(/\d ?(?:[hs]|m[ios])|:/i);
}

/** 59:30 is minutes and seconds beside 1:02:10, and 17:30 is hours and minutes beside 17:45:10. */
function clockOf({ read, unit, proven }: Clues): Reading['notation'] {
  if (unit !== undefined) return 'clock12';
  const mostHours = (parts: number): number =>
    read.reduce(
      (most, { text }) => (text.split(':').length === parts ? Math.max(most, parseInt(text)) : most),
      -1,
    );
  const [short, long] = [mostHours(2), mostHours(3)];
  return proven === 1 || (long >= 0 && short > long && (short > 24 || long <= 2) && long < 24)
    ? 'minutes'
    : 'clock';
}

/** A column of bands, or of bounds or durations among few other values, is shown by its own labels. Bands may not overlap. */
function stepsOf(reading: Reading, { read }: Clues): Reading['steps'] {
  const inWords = read.filter(({ parsed }) => parsed.form || reading.notation === 'duration');
  const hasBands = inWords.some(({ parsed }) => parsed.ends);
  if (
    read.length > SOME_VALUES ||
    inWords.length === 0 ||
    (!hasBands && read.length > Math.max(FEW_VALUES, 2 * inWords.length))
  )
    return undefined;
  const convention = conventionOf(reading) ?? 0;
  const valueOf = evaluatorOf({ ...reading, steps: [] });
  const plain = new Set(read.flatMap(({ parsed }) => (parsed.form ? [] : parsed.values[convention])));
  const spans = read
    .flatMap(({ text, parsed }) => {
      const value = valueOf(parsed) ?? NaN;
      const [low = value, high = value] = endsOf(parsed, reading);
      // "5+" comes after "5".
      const side = parsed.form === 'bound' && plain.has(value) ? (/^[<≤]|less|under/.test(text) ? -1 : 1) : 0;
      return Number.isFinite(value) ? { text, value: beside(value, side), low, high } : [];
    })
    .sort((a, b) => a.value - b.value);
  const overlap = spans.some((span, at) => {
    const { low, high } = spans[at - 1] ?? span;
    return span.low < high && (span.low !== low || span.high !== high);
  });
  return overlap ? undefined : spans.map(({ text, value }) => [text, value]);
}

function inGivenOrder(tally: CellCounts, { name, order = [] }: Demand, missing: string[]): Guess {
  const listed = new Set(order.map(labelKey));
  const { known, marks } = sortOut(tally, missing);
  const unlistedIn = (cells: Cells): string[] => textsOf(cells).filter((text) => !listed.has(labelKey(text)));
  const unlisted = unlistedIn(known);
  if (unlisted.length > 0)
    throw new InputError('usage', `The order given for ${quote(name)} leaves out ${quoteSome(unlisted)}.`);
  const missingMarks = [...missing, ...unlistedIn(marks)];
  const steps = order.map((label, place): [string, number] => [label, place + 1]);
  return { reading: { type: 'number', notation: 'order', steps, missingMarks }, warnings: [] };
}

export function causeOfStrays({ type }: Reading, { isMixed, ambiguous }: Clues): string | undefined {
  const both = type === 'date' ? 'day first and month first' : 'decimal points and decimal commas';
  const doubt = ambiguous === undefined ? '' : `, so cells such as ${ambiguous} may be misread`;
  return isMixed ? `The column mixes ${both}${doubt}.` : undefined;
}

function mixedWarnings(
  name: string,
  { type }: Reading,
  strays: Cells,
  cells: number,
  distinct: number,
): Warning[] {
  if (distinct - strays.length <= FEW_VALUES || strays.length > FEW_VALUES) return [];
  const message =
    `${quote(name)} was read as labels, since ${countOf(countIn(strays), 'cell')} of ${cells} are not ${type}s: ` +
    `${quoteSome(textsOf(strays), 3)}. If those mean missing, add them to Marks for missing (--missing).`;
  return [{ code: 'mixed-types', message, column: name }];
}

function wordWarnings(name: string, words: Cells): Warning[] {
  if (words.length === 0) return [];
  const message =
    `In ${quote(name)}, ${quoteSome(textsOf(words), 3)} was read as missing, in ${countOf(countIn(words), 'cell')}. ` +
    'To keep it, read the column as categories (--categorical).';
  return [{ code: 'missing-word', message, column: name }];
}
