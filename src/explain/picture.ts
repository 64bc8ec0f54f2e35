import { sum, zeros } from '../base/arrays';
import { binOf } from '../base/bins';
import type { Bud, Builder } from '../learn/grow/builder';
import type { Dataset } from '../learn/grow/dataset';
import type { Feature } from '../learn/grow/features';
import { rowOf, type Slice } from '../learn/grow/slice';
import { midpoint } from '../learn/search/threshold';
import type { Bar, ColumnPicture } from './types';

const MOST_BINS = 40;
const MOST_BARS = 20;
const MOST_POINTS = 600;
const CURVE_STRETCHES = 300;
const PERCENTILE_SAMPLE = 2000;

/** How a feature's values relate to the target among a bud's rows. */
export function pictureOf(builder: Builder, bud: Bud, featureIndex: number): ColumnPicture {
  const { data } = builder.rules;
  const feature = data.features[featureIndex];
  const { column } = feature;
  if (!feature.isNumeric) {
    const { bars, missing } = barsOf(data, bud.slice, feature, (level) => level);
    const commonest = [...bars]
      .map(([level, bar]) => ({ ...bar, level }))
      .sort((a, b) => sum(b.counts) - sum(a.counts) || a.level - b.level);
    const shown = commonest.slice(0, MOST_BARS);
    return { kind: 'categories', column, missing, bars: shown, otherLevels: commonest.length - shown.length };
  }
  const { min, max, binCount } = binsFor(finiteValues(bud.slice, feature));
  let beyond = 0;
  const { bars, missing } = barsOf(data, bud.slice, feature, (value) => {
    if (value < min || value > max) beyond++;
    return binOf(value, min, max, binCount);
  });
  return {
    kind: 'numbers',
    column,
    missing,
    min,
    max,
    beyond,
    bins: Array.from({ length: binCount }, (_, bin) => bars.get(bin) ?? emptyBar(data)),
    points: data.classCount === 0 ? samplePoints(data, bud.slice, feature) : undefined,
    ...gainCurve(builder, bud, featureIndex, min, max),
  };
}

function emptyBar({ classCount }: Dataset): Bar {
  return { counts: zeros(classCount || 1) };
}

function barsOf(
  data: Dataset,
  slice: Slice,
  { values }: Feature,
  keyOf: (value: number) => number,
): { bars: Map<number, Bar>; missing: Bar } {
  const bars = new Map<number, Bar>();
  const missing = emptyBar(data);
  for (let i = 0; i < slice.count; i++) {
    const row = rowOf(slice.entries[slice.start + i]);
    let bar: Bar | undefined = missing;
    if (!Number.isNaN(values[row])) {
      const key = keyOf(values[row]);
      bar = bars.get(key);
      if (!bar) bars.set(key, (bar = emptyBar(data)));
    }
    if (data.classCount > 0) bar.counts[data.labels[row]] += slice.shares?.[i] ?? 1;
    else bar.mean = (bar.mean ?? 0) + (data.targets[row] - (bar.mean ?? 0)) / ++bar.counts[0];
  }
  return { bars, missing };
}

function finiteValues({ entries, start, count }: Slice, { values }: Feature): Float64Array {
  const finite = new Float64Array(count);
  let size = 0;
  for (let i = start; i < start + count; i++) {
    const value = values[rowOf(entries[i])];
    if (Number.isFinite(value)) finite[size++] = value;
  }
  return finite.subarray(0, size);
}

/** The values' range, but for a last hundredth that would take over a third of it and squash the rest. */
function rangeOf(values: Float64Array): [number, number] {
  const min = values.reduce((least, value) => Math.min(least, value));
  const max = values.reduce((most, value) => Math.max(most, value));
  const size = Math.min(values.length, PERCENTILE_SAMPLE);
  const sample = Float64Array.from(
    { length: size },
    (_, i) => values[Math.floor((i * values.length) / size)],
  ).sort();
  const tail = Math.floor(size / 100);
  const [low, high] = [sample[tail], sample[size - 1 - tail]];
  if (low === high) return [min, max];
  const far = (high - low) / 2;
  return [low - min > far ? low : min, max - high > far ? high : max];
}

/** Whole numbers over a short range get a bin each, so that the bars have no false gaps. */
function binsFor(values: Float64Array): { min: number; max: number; binCount: number } {
  if (values.length === 0) return { min: 0, max: 0, binCount: 1 };
  const [min, max] = rangeOf(values);
  if (max - min < 10 * MOST_BINS && values.every(Number.isInteger)) {
    const width = Math.ceil((max - min + 1) / MOST_BINS);
    const binCount = Math.ceil((max - min + 1) / width);
    return { min: min - 0.5, max: min - 0.5 + binCount * width, binCount };
  }
  return { min, max, binCount: Math.max(12, Math.min(MOST_BINS, Math.ceil(2 * Math.sqrt(values.length)))) };
}

function samplePoints(
  { targets }: Dataset,
  { entries, start, count }: Slice,
  { values }: Feature,
): [number, number][] {
  const size = Math.min(count, MOST_POINTS);
  return Array.from({ length: size }, (_, i): [number, number] => {
    const row = rowOf(entries[start + Math.floor((i * count) / size)]);
    return [values[row], targets[row]];
  }).filter(([value]) => Number.isFinite(value));
}

/** Listens to the real search. A cut tried with missing values on each side keeps its better gain. */
function gainCurve(
  { search }: Builder,
  bud: Bud,
  feature: number,
  min: number,
  max: number,
): { curve: [number, number][]; cutCount: number } {
  search.node.focus(bud.slice, bud.node);
  const gains = new Map<number, { below: number; above: number; gain: number }>();
  const stretches = new Map<number, { below: number; above: number; gain: number }>();
  let cutCount = 0;
  let highest = NaN;
  search.cuts.listener = (below, above, gain) => {
    if (!(below <= highest)) [highest, cutCount] = [below, cutCount + 1];
    const keep = (cuts: typeof gains, key: number): void => {
      if (gain > (cuts.get(key)?.gain ?? -Infinity)) cuts.set(key, { below, above, gain });
    };
    if (cutCount <= CURVE_STRETCHES) keep(gains, below);
    keep(stretches, binOf(below, min, max, CURVE_STRETCHES));
  };
  search.searchFeature(feature);
  search.cuts.listener = undefined;
  const best = cutCount <= CURVE_STRETCHES ? gains : stretches;
  const curve = [...best.values()].map(({ below, above, gain }): [number, number] => [
    midpoint(below, above),
    Math.max(0, gain),
  ]);
  return { curve: curve.sort(([a], [b]) => a - b), cutCount: Math.max(cutCount, gains.size) };
}
