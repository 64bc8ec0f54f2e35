import type { Model } from '../model/model';
import { beside } from '../table/cells/bounds';
import type { ColumnSchema } from '../table/columnSchema';
import { isTime } from '../table/reading';
import { plainCut } from './libraries/cuts';
import { formatSeconds } from './times';

export { countOf, formatCount } from '../base/wording';

export const DAY_MS = 86_400_000;

/** One locale, so that a tree reads the same on every machine. */
function formatter(options: Intl.NumberFormatOptions): Intl.NumberFormat {
  return new Intl.NumberFormat('en-US', { signDisplay: 'negative', ...options });
}

// Four-digit values go ungrouped, since many are years.
const rounded = formatter({
  maximumSignificantDigits: 4,
  maximumFractionDigits: 2,
  roundingPriority: 'morePrecision',
  useGrouping: 'min2',
});
const unrounded = formatter({ maximumSignificantDigits: 17, useGrouping: 'min2' });
const threeDecimals = formatter({ minimumFractionDigits: 3, maximumFractionDigits: 3 });
const twoDigits = formatter({ maximumSignificantDigits: 2 });
const percent = formatter({ style: 'percent', maximumFractionDigits: 1 });

function needsExponent(value: number): boolean {
  const size = Math.abs(value);
  return Number.isFinite(value) && value !== 0 && (size < 1e-4 || size >= 1e15);
}

function withExponent(value: number, digits?: number): string {
  return value.toExponential(digits && digits - 1).replace(/\.?0*e\+?/, 'e');
}

/** A mean, a spread or an axis tick: at least four significant digits, and never 0 unless it is. */
export function formatNumber(value: number): string {
  return needsExponent(value) ? withExponent(value, 4) : rounded.format(value);
}

/** An impurity, a gain or a score: three decimals, as textbooks print them, where that suits its size. */
export function formatFigure(value: number): string {
  const size = Math.abs(value);
  if (needsExponent(value) || size >= 1000) return formatNumber(value);
  return (size > 0 && size < 0.005 ? twoDigits : threeDecimals).format(value);
}

/** Whether only rounding in the sums parts two figures. */
function isSameFigure(a: number, b: number): boolean {
  return Math.abs(a - b) <= 1e-9 * Math.max(Math.abs(a), Math.abs(b));
}

/** Two figures that are being compared, with as many digits as it takes to tell them apart. */
export function formatApart(a: number, b: number, format = formatFigure): [string, string] {
  let texts: [string, string] = [format(a), format(b)];
  for (let digits = 3; texts[0] === texts[1] && !isSameFigure(a, b) && digits <= 12; digits++) {
    const longer = [a, b].map((value) => formatExact(Number(value.toPrecision(digits))));
    if (longer[0] !== longer[1]) texts = [longer[0], longer[1]];
  }
  return texts;
}

/** Every digit that the double needs. */
export function formatExact(value: number): string {
  if (needsExponent(value)) return withExponent(value);
  // With no digits to group, the plain text is the same, and several times faster to make.
  return Math.abs(value) < 10_000 ? String(value) : unrounded.format(value);
}

/** A share from 0 to 1. Only none is 0%, and only all is 100%. */
export function formatPercent(share: number): string {
  if (share > 1e-12 && share < 0.0005) return '<0.1%';
  return share >= 0.9995 && share < 1 - 1e-12 ? '>99.9%' : percent.format(share);
}

/** ISO order, rounded down: a cut between two days shows as the last day on its lower side. */
export function formatDate(milliseconds: number, hasTime = false): string {
  const text = new Date(Math.floor(milliseconds)).toJSON() as string | null;
  if (text === null) return formatExact(milliseconds);
  const [day, time] = text.split('T');
  return hasTime ? `${day} ${time.replace(/(:00)?\.000Z$|Z$/, '')}` : day;
}

const ordinals = new Intl.PluralRules('en-US', { type: 'ordinal' });
const ORDINAL_ENDS: Partial<Record<Intl.LDMLPluralRule, string>> = { one: 'st', two: 'nd', few: 'rd' };

/** "$12", "12%", "12 kg", "1 day" and "2nd". */
function withUnit({ unit }: ColumnSchema, text: string): string {
  if (!unit) return text;
  if (unit === 'th') return text + (ORDINAL_ENDS[ordinals.select(Number(text))] ?? unit);
  if (/\p{Sc}/u.test(unit)) return text.replace(/^-?/, (sign) => sign + unit);
  return /^\p{L}/u.test(unit)
    ? `${text} ${text === '1' ? unit.replace(/(?<=[a-z]{3})s$/, '') : unit}`
    : text + unit;
}

/** For the value of a bound such as <15: its side, and the number beside it. */
export function boundAt(
  { hasBounds }: ColumnSchema,
  value: number,
): { side: '<' | '>'; limit: number } | undefined {
  const limit = Math.abs(value) === Number.MIN_VALUE ? 0 : Number(value.toPrecision(15));
  if (!hasBounds || limit === value || beside(limit, Math.sign(value - limit)) !== value) return undefined;
  return { side: value < limit ? '<' : '>', limit };
}

/** A cell, coded as in a `Column`, with every digit. An ordered value is written as the file wrote it. */
export function formatValue(column: ColumnSchema, value: number): string {
  if (Number.isNaN(value)) return 'missing';
  if (column.levels) return column.levels[value];
  if (column.type === 'date') return formatDate(value, column.hasTime);
  const label = column.steps?.find(([, step]) => step === value)?.[0];
  if (label !== undefined) return label;
  const { side = '', limit = value } = boundAt(column, value) ?? {};
  return (
    side + (isTime(column) ? formatSeconds(limit, column.notation) : withUnit(column, formatExact(limit)))
  );
}

/** A place along a column's axis, rounded. */
export function formatPlace(column: ColumnSchema, value: number): string {
  if (column.type === 'date' || column.steps) return formatCut(column, value);
  return isTime(column) ? formatSeconds(Math.round(value), column.notation) : formatNumber(value);
}

/** A regression's mean, rounded, as its target is written. A spread or an error of times is a length of time. */
export function formatAmount({ columns, target }: Model, value: number, isSpread = false): string {
  const column = columns[target];
  if (!isTime(column)) return formatNumber(value);
  const seconds = Number(value.toFixed(Math.abs(value) < 600 ? 2 : 0));
  return formatSeconds(seconds, isSpread ? 'duration' : column.notation);
}

/** How much of a cut to show: `short` fits a node, `plain` drops rounding noise, `exact` drops nothing. */
export type CutDetail = 'short' | 'plain' | 'exact';

export function formatCut(column: ColumnSchema, cut: number, detail: CutDetail = 'plain'): string {
  if (cut === -Number.MAX_VALUE) return '-∞';
  // Ordered labels are cut after one of them.
  const step = column.steps?.findLast(([, value]) => value <= cut);
  if (step) return formatValue(column, step[1]);
  if (column.unit === 'th') return formatValue(column, Math.floor(cut));
  if (column.type === 'date' || isTime(column) || boundAt(column, cut)?.side === '<')
    return formatValue(column, cut);
  if (detail === 'exact') return withUnit(column, formatExact(cut));
  const { min = -Infinity, max = Infinity } = column.histogram ?? {};
  const span = max - min;
  // Halving a sum leaves noise in the last bit, unless the column's values differ only down there.
  const tidy = Number(cut.toPrecision(15));
  const text = formatExact(
    column.rounded ? plainCut(cut).at : Math.abs(tidy - cut) <= span * 1e-9 ? tidy : cut,
  );
  const digits = 6 + Math.max(0, Math.floor(Math.log10(Math.abs(cut) / span)));
  return withUnit(column, detail === 'short' ? truncate(text, digits) : text);
}

/** Cuts long decimals short with an ellipsis. A rounded cut would put some values on the wrong side. */
function truncate(text: string, digits: number): string {
  return text.replace(/([\d,]+)\.(\d+)/, (all, whole: string, decimals: string) => {
    const spent = whole === '0' ? -decimals.search(/[1-9]/) : whole.replaceAll(',', '').length;
    const kept = Math.max(1, digits - spent);
    return decimals.length > kept + 2 ? `${whole}.${decimals.slice(0, kept)}…` : all;
  });
}
