import { areBooleans, labelKey } from '../cells/labels';
import { losesDigits } from '../cells/numbers';
import { wordsOf } from '../names';
import { countIn, FEW_VALUES, SOME_VALUES, textsOf, type Cells } from './clues';

const CODE_NAME = /(?:^| )(?:id|code|zip|zipcode|postcode|phone|ssn|sku|fips)$/;
const CHOICES = /^[1-9]\d?(?:, ?[1-9]\d?)*$/;
const VERSION = /^\d+(?:\.(?:\d|[1-3]\d))?$/;

/** Whether cells that read as numbers are labels, which a number would merge or mangle. It takes every cell. */
export function areCodes(name: string, known: Cells, isBetweenCommas: boolean): boolean {
  const texts = textsOf(known);
  return (
    (texts.some((text) => !/\d/.test(text)) && areBooleans(texts.map(labelKey))) ||
    arePadded(name, known) ||
    areTooLong(known) ||
    areVersions(texts) ||
    areChoices(known, isBetweenCommas)
  );
}

/** 007 is a code if it recurs as codes do. Amounts of a fixed width seldom recur, and months and hours have an order. */
function arePadded(name: string, known: Cells): boolean {
  const padded = known.filter(([text]) => /^0\d+$/.test(text));
  if (padded.length === 0 || known.some(([text]) => /^-|\d[.,]\d/.test(text))) return false;
  const [cells, width] = [countIn(known), padded[0][0].length];
  const isFixedWidth = width > 2 && countIn(known.filter(([text]) => text.length === width)) >= 0.98 * cells;
  // A rare one is a slip.
  if (!isFixedWidth && countIn(padded) <= 0.02 * cells) return false;
  const recur = width > 2 && known.length <= Math.min(SOME_VALUES, cells / 5);
  return known.length <= FEW_VALUES || recur || CODE_NAME.test(wordsOf(name));
}

/** Whole numbers too long for a double are codes if they recur, or if two would become one. */
function areTooLong(known: Cells): boolean {
  const long = known.filter(([text]) => losesDigits(text));
  if (long.length === 0) return false;
  const texts = new Set(textsOf(known).filter((text) => /^\d+$/.test(text)));
  return countIn(long) >= 2 * long.length || new Set([...texts].map(Number)).size < texts.size;
}

/** After the point they count: 1.10 stands beside 1.1, 1.9 or both 1.11 and 1.8, and there is no 1.05 or 1.75. */
function areVersions(texts: readonly string[]): boolean {
  if (!texts.every((text) => VERSION.test(text))) return false;
  const all = new Set(texts);
  const isBeside = (text: string): boolean =>
    [text.slice(0, -1), text.replace(/10$/, '9'), text.replace(/0$/, '1')].some(
      (other) => other !== text && all.has(other),
    );
  return (
    texts.some((text) => /\.\d$/.test(text)) && texts.some((text) => /\.\d0$/.test(text) && isBeside(text))
  );
}

/** The lists among cells such as 2 and "1,3", if no cell is anything else and no list repeats a part. */
function listsIn(known: Cells): number[][] {
  if (!known.every(([text]) => CHOICES.test(text))) return [];
  const lists = known.map(([text]) => text.split(',').map(Number)).filter((parts) => parts.length > 1);
  const areHalves = lists.every((parts) => parts.length === 2 && parts[1] === 5);
  return !areHalves && lists.every((parts) => new Set(parts).size === parts.length) ? lists : [];
}

/** Whether the commas may part the answers ticked in a survey. They then prove nothing about other columns. */
export function mayBeChoices(known: Cells): boolean {
  const lists = listsIn(known);
  return (
    lists.length > 0 && lists.every((parts) => parts.length > 2 || (parts[0] < parts[1] && parts[1] <= 20))
  );
}

/** They do if there are three in a cell, or if what they part also stands alone. */
function areChoices(known: Cells, isBetweenCommas: boolean): boolean {
  const lists = listsIn(known);
  const alone = new Set(known.map(([text]) => Number(text)));
  const standAlone = lists.length > 1 && lists.flat().every((part) => alone.has(part));
  return standAlone || lists.some((parts) => parts.length > 2) || (isBetweenCommas && mayBeChoices(known));
}
