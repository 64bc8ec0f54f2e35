import { countOf } from '../../base/wording';
import { wordsOf } from '../names';
import { areWhole, countKnown, distinctValues } from '../statistics';

const KEY_NAME = /(?:^| )(?:id|uuid|guid)$|^id |^(?:user|row|customer|order|product|item|movie|patient)id$/;
const CODE_NAME = /(?:^| )(?:zip|zip ?code|post ?code|postal code|phone|ssn)$/;
const ROW_NAME = /^(?:index|idx|row|row ?(?:number|num|no|names?)|no|nr|#|key|unnamed 0)$/;
const SERIAL_NAME = /(?:^| )(?:number|num|no|nr|key|code|serial|index|#)$/;
const MEASURE_NAME =
  /(?:^| )(?:age|years?|months?|weeks?|days?|hours?|time|temp|temperature|dose|size|rank|score|value|amount|distance|depth)(?: |$)/;
/** "minutes on phone" and "orders per id" measure something. */
const ABOUT_SOMETHING = /(?<=.) (?:on|per|by|in|at|with|since|via) .+/;
const NOTE_NAME = /(?:^| )(?:comments?|notes?|remarks?|description|text|review|message)$/;

/** A shorter run of 1, 2, 3 is as likely to be a measurement, as in a textbook's table. */
const LONG_RUN = 20;
/** A column named as a key, with more values than this, names individuals rather than groups. */
const MANY_KEYS = 50;
/** Uniqueness is judged on this many rows. */
const ROWS_JUDGED = 10_000;

const ROW_NUMBER = 'It is a row number, an identifier that says nothing about new rows.';
const UNIQUE_KEY = 'It is an identifier: every row has its own value.';
const NAMED_KEY = 'It is an identifier or code, by its name and its many different values.';
const FREE_TEXT = 'It is free text.';

/** Why a column of numbers should be left out, if it should. Being unique is not enough. */
export function numberIdentifier(
  name: string,
  isUnnamedFirst: boolean,
  values: Float64Array,
): string | undefined {
  if (values.length < 3 || !areWhole(values)) return undefined;
  const words = wordsOf(name).replace(ABOUT_SOMETHING, '');
  // pandas and R write their row index first, under an empty header cell.
  const isNamedKey = isUnnamedFirst || KEY_NAME.test(words) || ROW_NAME.test(words);
  const start = values[0];
  // Rows that were skipped or filtered out leave a few gaps in the count.
  if (values[values.length - 1] - start < 1.25 * values.length && isRising(values)) {
    const isMeasure = MEASURE_NAME.test(words) || /^[xt]\d*$/.test(name);
    const isCount = start >= 0 && start <= 2 && values.length >= LONG_RUN && !isMeasure;
    if (isNamedKey || isCount) return ROW_NUMBER;
  }
  if (!isNamedKey && !CODE_NAME.test(words) && !SERIAL_NAME.test(words)) return undefined;
  const judged = values.subarray(0, ROWS_JUDGED);
  const distinct = distinctValues(judged, Infinity);
  if (distinct.length === countKnown(judged)) {
    const lengths = new Set(distinct.map((value) => String(value).length));
    const isSerial = distinct.length >= LONG_RUN && (isRising(distinct) || lengths.size === 1);
    if (isNamedKey || isSerial) return UNIQUE_KEY;
  }
  // A name needs the cells' support: codes are long and of much the same length, and keys are at least never negative.
  const isCode =
    CODE_NAME.test(words) && distinct.filter((value) => value >= 1000).length > 0.9 * distinct.length;
  const isKey = KEY_NAME.test(words) && distinct.every((value) => value >= 0);
  return distinct.length > MANY_KEYS && (isKey || isCode) ? NAMED_KEY : undefined;
}

function isRising(values: Float64Array | readonly number[]): boolean {
  return values.every((value, index) => index === 0 || value > values[index - 1]);
}

/** Why a column of labels should be left out, if it should. `known` counts the rows that have a label. */
export function labelIdentifier(name: string, levels: readonly string[], known: number): string | undefined {
  const words = wordsOf(name);
  const share = levels.length / known;
  const some = levels.slice(0, ROWS_JUDGED);
  const isWordy = some.reduce((sum, level) => sum + level.split(' ').length, 0) >= 4 * some.length;
  if (isWordy && levels.length > 5 && share > (NOTE_NAME.test(words) ? 0.1 : 0.5)) return FREE_TEXT;
  if (share === 1 && known >= 5) return UNIQUE_KEY;
  if (share > 0.5 && levels.length > LONG_RUN) {
    const rows = countOf(known, 'row');
    return `It is close to an identifier: ${countOf(levels.length, 'different value')} in ${rows}.`;
  }
  return levels.length > MANY_KEYS && KEY_NAME.test(words) && share > 0.1 ? NAMED_KEY : undefined;
}
