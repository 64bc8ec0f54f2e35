import { scaleLinear, scaleLog, scaleUtc } from 'd3-scale';
import { DAY_MS, formatDate, formatExact, formatNumber, formatValue } from '../../../present/numbers';
import type { ColumnSchema } from '../../../table/columnSchema';
import { isTime } from '../../../table/reading';

export interface Axis {
  min: number;
  max: number;
  /** `whole` has no fractional ticks, and `log` is for positive values. */
  kind?: 'whole' | 'log' | 'date' | 'percent';
  title?: string;
  /** The column along it, whose ordered labels or times are then the ticks. */
  column?: ColumnSchema;
}

export interface Tick {
  value: number;
  label: string;
}

/** About the width of a digit at the size of an axis label. */
export const CHARACTER_WIDTH = 6;

const compact = new Intl.NumberFormat('en-US', { notation: 'compact', maximumSignificantDigits: 15 });

function numberLabels(values: readonly number[]): string[] {
  const largest = Math.max(...values.map(Math.abs));

  const short = values.map((value) => compact.format(value));
  return largest >= 10_000 && short.every((label) => label.length <= 6) ? short : values.map(formatExact);
}

function dateLabels(values: readonly number[]): string[] {
  const withTime = values.some((value) => value % DAY_MS !== 0);
  const dates = values.map((value) => formatDate(value, withTime));
  const firstDays = ['-01-01', '-01'].find((end) => !withTime && dates.every((date) => date.endsWith(end)));
  return firstDays ? dates.map((date) => date.slice(0, -firstDays.length)) : dates;
}

function valuesOf({ min, max, kind }: Axis, count: number): number[] {
  if (min === max) return [min];
  if (kind === 'date') return scaleUtc([min, max], [0, 1]).ticks(count).map(Number);
  if (kind === 'log') {
    const leading = count >= 3 * Math.log10(max / min) ? /^[125]/ : /^1/;
    const values = scaleLog([min, max], [0, 1]).ticks();
    return values.filter((value) => leading.test(String(value)));
  }
  const values = scaleLinear([min, max], [0, 1]).ticks(count);
  return kind === 'whole' ? values.filter(Number.isInteger) : values;
}

/** About `count` round values along an axis. */
export function ticksOf(axis: Axis, count: number): Tick[] {
  const { column, min, max } = axis;
  if (column?.steps) {
    const steps = column.steps.filter(([, value]) => value >= min && value <= max);
    return steps.flatMap(([label, value], at) =>
      at % Math.ceil(steps.length / count) === 0 ? { value, label } : [],
    );
  }
  if (column && isTime(column)) {
    const times = valuesOf({ min: 1000 * min, max: 1000 * max, kind: 'date' }, count).map(
      (time) => time / 1000,
    );
    return times.map((value) => ({ value, label: formatValue(column, value) }));
  }
  const values = valuesOf(axis, count);
  const labels =
    axis.kind === 'date'
      ? dateLabels(values)
      : axis.kind === 'percent'
        ? values.map((value) => `${formatNumber(value * 100)}%`)
        : numberLabels(values);
  return values.map((value, at) => ({ value, label: labels[at] }));
}

/** As many ticks as fit side by side in a width. */
export function ticksAcross(axis: Axis, width: number): Tick[] {
  for (let count = Math.max(1, Math.round(width / 45)); ; count--) {
    const ticks = ticksOf(axis, count);
    const widest = Math.max(0, ...ticks.map(({ label }) => label.length * CHARACTER_WIDTH));
    if ((widest + 12) * ticks.length <= width) return ticks;
    if (count === 1) return ticks.slice(0, 1);
  }
}

/** A label cut to a width, for SVG, which has no ellipsis of its own. */
export function clip(label: string, width: number): string {
  const characters = [...label];
  const most = Math.floor(width / CHARACTER_WIDTH);
  return characters.length > most ? `${characters.slice(0, most - 1).join('')}…` : label;
}
