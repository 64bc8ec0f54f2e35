import { either, type Parsed } from './parsed';

const CURRENCY = String.raw`(?:[A-Z]{0,2}\p{Sc}|USD|EUR|GBP|CHF|JPY|CNY|INR|CAD|AUD|kr\.?|Rs\.?)`;
const DIGITS = String.raw`(?:\d(?:[\d.,]|[ '’](?=\d{3}))*|[.,]\d+)`;
const UNIT = String.raw`(?:[%‰\p{Sc}]|[\p{L}°][\p{L}°/]{0,11}[23]?)`;
const NUMBER = new RegExp(
  String.raw`^([+-]?) ?(${CURRENCY})? ?([+-]?)(${DIGITS})([eE][+-]?\d+)? ?(${UNIT})?(-?)$`,
  'u',
);
const IS_CURRENCY = new RegExp(`^${CURRENCY}$`, 'u');
const MULTIPLIER = /^(?:[kmb]|[mb]n|thousand|[mb]illion|lakh|crore)$/i;
const PLAIN = /^-?\d+(?:\.\d+)?$/;
const ORDINAL = /^\d*(?:1st|2nd|3rd|\dth)$/i;
const INFINITY = /^([+-]?)(?:inf|infinity|∞)$/i;

/** Whole digits, in threes or in the Indian grouping, then a fraction. */
const WITH_POINT = /^(?:\d*|[1-9]\d{0,2}(?:[, '’]\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.\d*)?$/;
const WITH_COMMA = /^(?:\d*|[1-9]\d{0,2}(?:[. '’]\d{3})+)(?:,\d+)?$/;

/** Reads a tidied cell as a number. A percent sign is a unit: 45% is 45. */
export function readNumber(cell: string): Parsed | undefined {
  if (PLAIN.test(cell)) {
    const withComma = WITH_COMMA.test(cell.replace('-', '')) ? Number(cell.replace('.', '')) : NaN;
    return { values: [Number(cell) + 0, withComma + 0] };
  }
  const text = /[^ -~]/.test(cell) ? cell.normalize('NFKC').replace(/[−–]/g, '-') : cell;
  const inBrackets = text.startsWith('(') && text.endsWith(')');
  const match = NUMBER.exec(inBrackets ? text.slice(1, -1) : text);
  if (!match) return readInfinity(text);
  const [, outerSign, prefix, innerSign, digits, exponent = '', suffix, lastSign] = match;
  const signs = outerSign + innerSign + lastSign + (inBrackets ? '-' : '');
  if (signs.length > 1 || (prefix && suffix)) return undefined;
  // Adding 0 turns -0 into 0.
  const valueOf = (plain: string): number => Number(signs + plain + exponent) + 0;
  const point = WITH_POINT.test(digits) ? valueOf(digits.replace(/[^\d.]/g, '')) : NaN;
  const comma = WITH_COMMA.test(digits) ? valueOf(digits.replace(/[^\d,]/g, '').replace(',', '.')) : NaN;
  if (Number.isNaN(point) && Number.isNaN(comma)) return undefined;
  const unit = ORDINAL.test(text) ? 'th' : (prefix ?? suffix);
  // Before an exponent, a mark is never a thousands separator.
  if (exponent && !Number.isNaN(point + comma) && point !== comma)
    return { values: digits.includes('.') ? [point, NaN] : [NaN, comma], unit };
  return { values: [point, comma], unit };
}

function readInfinity(text: string): Parsed | undefined {
  const match = INFINITY.exec(text);
  if (!match) return undefined;
  return { values: either(match[1] === '-' ? -Infinity : Infinity) };
}

export function isCurrency(unit: string): boolean {
  return IS_CURRENCY.test(unit);
}

export function isMultiplier(unit: string | undefined): boolean {
  return unit !== undefined && MULTIPLIER.test(unit);
}

/** Equal for "day" and "Days". In short units, case and a last s count: mW and MW, m and ms. */
export function unitKey(unit: string): string {
  if (/\p{Ll}/u.test(unit) && /.\p{Lu}/u.test(unit)) return unit;
  const word = unit.toLowerCase().replace(/(?<=..)s$|(?<=ch)es$/, '');
  return word.length > 2 || /^(?:k|kg|km|cm|lb|hr|yr)$/.test(word) ? word : unit;
}

/** The number that a label spells, if it is one that a double holds. */
export function numberIn(label: string): number | undefined {
  if (losesDigits(label) || !/^[-+\d., %\p{Sc}]+$/u.test(label)) return undefined;
  return readNumber(label)?.values.find((value) => !Number.isNaN(value));
}

/** A whole number, such as a 19-digit key, that would come back from a double with other digits. */
export function losesDigits(text: string): boolean {
  return (
    /^\d{16,}$/.test(text) &&
    Number(text)
      .toExponential()
      .replace(/\.|e.*/g, '')
      .padEnd(text.length, '0') !== text
  );
}
