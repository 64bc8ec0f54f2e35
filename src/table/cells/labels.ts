import { certaintyOf } from './missing';

const INVISIBLE_ENDS = /^[\s\0\u200B]+|(?<![\s\0\u200B])[\s\0\u200B]+$/g;

/** How spreadsheets keep a cell as text: ="007", and an apostrophe before what would be a formula. */
const TEXT_GUARD = /^'?="(.*)"$|^'([-+=@].*)$/s;

/** A cell without its padding or a spreadsheet's guard, with accents composed and no-break spaces made plain. */
export function tidy(cell: string): string {
  const text = /[^ -~]/.test(cell)
    ? cell.replace(INVISIBLE_ENDS, '').replaceAll('\u00A0', ' ').normalize('NFC')
    : cell.trim();
  return text[0] === '=' || text[0] === "'" ? text.replace(TEXT_GUARD, '$1$2') : text;
}

/** Labels with the same key may be one label. */
export function labelKey(label: string): string {
  return label.toLowerCase().replace(/^(-?\d+)[.,]0$/, '$1');
}

/** A copy that does not keep alive the large piece of the file that it was cut from. */
export function detach(text: string): string {
  return ` ${text}`.slice(1);
}

const TRUE_WORDS = 'true t yes y 1 on wahr ja vrai oui verdadero si sí vero sim'.split(' ');
const FALSE_WORDS = 'false f no n 0 off falsch nein faux non falso nee não'.split(' ');
export const TRUTHS = new Map([
  ...TRUE_WORDS.map((word) => [word, true] as const),
  ...FALSE_WORDS.map((word) => [word, false] as const),
]);

/** A lone letter is a boolean only beside one of these, since T, F and N are also common codes. */
const COMPANIONS = new Map([
  ['t', ['f', 'true']],
  ['f', ['t', 'false']],
  ['y', ['n', 'yes']],
  ['n', ['y', 'no']],
]);

export function truthOf(key: string): boolean | undefined {
  return TRUTHS.get(key);
}

/** Whether a column with these keys holds only ways to say true and false, and some of each. */
export function areBooleans(keys: readonly string[]): boolean {
  const isBoolean = (key: string): boolean =>
    TRUTHS.has(key) && (COMPANIONS.get(key)?.some((other) => keys.includes(other)) ?? true);
  return keys.every(isBoolean) && new Set(keys.map(truthOf)).size === 2;
}

/** 53 bits that are equal for equal labels in any file, and NaN for a missing one. Two FNV-1a hashes, side by side. */
export function hashOfLabel(cell: string): number {
  const text = tidy(cell);
  if ((certaintyOf(text) ?? 'possible') !== 'possible') return NaN;
  let [high, low] = [0x811c9dc5, text.length];
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    high = Math.imul(high ^ code, 0x01000193);
    low = Math.imul(low ^ code, 0x5bd1e995);
  }
  return (high >>> 0) * 2 ** 21 + (low >>> 11);
}
