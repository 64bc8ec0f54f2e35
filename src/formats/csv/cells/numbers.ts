import type { Reading } from './reading';

const CURRENCY = String.raw`(?:[A-Z]{0,2}\p{Sc}|USD|EUR|GBP|CHF|JPY|CNY|INR|CAD|AUD|kr\.?|Rs\.?)`;
const DIGITS = String.raw`(?:\d(?:[\d.,]|[ '’](?=\d{3}))*|[.,]\d+)`;
const UNIT = String.raw`(?:[%‰\p{Sc}]|[\p{L}°][\p{L}°/]{0,11}[23]?)`;
const NUMBER = new RegExp(
  String.raw`^([+-]?) ?(${CURRENCY})? ?([+-]?)(${DIGITS})([eE][+-]?\d+)? ?(${UNIT})?(-?)$`,
  'u',
);
const IS_CURRENCY = new RegExp(`^${CURRENCY}$`, 'u');
const MULTIPLIER = /^(?:[kmb]|[mb]n|thousand|[mb]illion|lakh|crore)$/i;
const INFINITY = /^([+-]?)(?:inf|infinity|∞)$/i;

/** Whole digits, in threes or in the Indian grouping, then a fraction. */
const WITH_POINT = /^(?:\d*|[1-9]\d{0,2}(?:[, '’]\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.\d*)?$/;
const WITH_COMMA = /^(?:\d*|[1-9]\d{0,2}(?:[. '’]\d{3})+)(?:,\d+)?$/;

const ALL_DIGITS = new Intl.NumberFormat('en-US', { useGrouping: false });

/** Reads a trimmed cell as a number. A percent sign is a unit: 45% is 45. */
export function readNumber(cell: string): Reading | undefined {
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
  // Before an exponent, a mark is never a thousands separator.
  if (exponent && digits.includes('.')) return { values: [point, NaN], unit: prefix ?? suffix };
  if (exponent && digits.includes(',')) return { values: [NaN, comma], unit: prefix ?? suffix };
  return { values: [point, comma], unit: prefix ?? suffix };
}

function readInfinity(text: string): Reading | undefined {
  const match = INFINITY.exec(text);
  if (!match) return undefined;
  const value = match[1] === '-' ? -Infinity : Infinity;
  return { values: [value, value] };
}

export function isCurrency(unit: string): boolean {
  return IS_CURRENCY.test(unit);
}

export function isMultiplier(unit: string | undefined): boolean {
  return unit !== undefined && MULTIPLIER.test(unit);
}

/** Whether a number that lacks its column's unit may be on another scale: 900 beside 12k, or 0.3 beside 45%. */
export function isOffScale({ values, unit }: Reading, columnUnit: string | undefined): boolean {
  if (unit !== undefined || values.includes(0)) return false;
  return columnUnit === '%' ? values.some((value) => Math.abs(value) < 1) : isMultiplier(columnUnit);
}

/** Digits such as 007, whose leading zero would be lost in a number. */
export function hasLeadingZero(text: string): boolean {
  return /^0\d+$/.test(text);
}

/** A whole number, such as a 19-digit key, that would come back from a double with other digits. */
export function losesDigits(text: string): boolean {
  return /^\d{16,}$/.test(text) && ALL_DIGITS.format(Number(text)) !== text;
}
