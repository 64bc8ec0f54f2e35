import { countWhile } from '../../base/arrays';
import type { Dataset } from '../../learn/grow/dataset';
import { MISSING_CODE, type Codes, type Feature } from '../../learn/grow/features';
import { endOfKnown, listStart, rowOf, type Slice } from '../../learn/grow/slice';
import type { ColumnSchema, Profile } from '../../table/columnSchema';
import type { Table } from '../../table/table';

const MOST_BINS = 10;
/** So that the cuts of a small table are not a copy of its column. */
const LEAST_ROWS_PER_BIN = 10;

/** The table's columns, each used one with how it is spread over the rows that training has sorted. */
export function withProfiles(table: Table, data: Dataset, sorted: Slice): ColumnSchema[] {
  const columns = table.columns.map(({ schema }) => schema);
  for (const feature of data.features)
    columns[feature.column] = { ...columns[feature.column], profile: profileOf(feature, sorted) };
  return columns;
}

function profileOf({ values, list, codes, steps, levelCount }: Feature, sorted: Slice): Profile {
  if (!codes) {
    const from = listStart(sorted, list);
    const known = endOfKnown(sorted, list, values) - from;
    return {
      ...deciles(known, (place) => values[rowOf(sorted.entries[from + place])]),
      missing: sorted.count - known,
    };
  }
  const tallies = tally(codes, (steps?.length ?? levelCount) + 1, sorted);
  const [missing, counts] = [tallies[MISSING_CODE], tallies.subarray(1)];
  if (!steps) return { counts: [...counts], missing };
  let known = 0;
  const ends = counts.map((count) => (known += count));
  return {
    ...deciles(known, (place) => steps[countWhile(ends.length, (step) => ends[step] <= place)]),
    missing,
  };
}

function tally(codes: Codes, size: number, { entries, start, count }: Slice): Int32Array {
  const tallies = new Int32Array(size);
  for (let i = start; i < start + count; i++) tallies[codes[rowOf(entries[i])]]++;
  return tallies;
}

/** Of values in rising order. Equal ones cannot be parted, so after a heap of them the other bins share the rest. */
function deciles(known: number, valueAt: (place: number) => number): Omit<Profile, 'missing'> {
  const [cuts, counts]: number[][] = [[], []];
  let start = 0;
  for (let left = Math.min(MOST_BINS, Math.floor(known / LEAST_ROWS_PER_BIN)); left > 1; left--) {
    const wanted = start + Math.max(LEAST_ROWS_PER_BIN, Math.round((known - start) / left));
    if (wanted >= known) break;
    const value = valueAt(wanted - 1);
    const before = countWhile(known, (place) => valueAt(place) < value);
    const after = countWhile(known, (place) => valueAt(place) <= value);
    const end = before > start && (after === known || wanted - before < after - wanted) ? before : after;
    if (end === known) break;
    cuts.push(Math.max(-Number.MAX_VALUE, valueAt(end - 1)));
    counts.push(end - start);
    start = end;
  }
  const median = known >= LEAST_ROWS_PER_BIN ? medianOf(known, valueAt) : undefined;
  return { cuts, counts: [...counts, known - start], median };
}

/** Of values in rising order. Undefined if there are none, or it is infinite. */
export function medianOf(count: number, valueAt: (place: number) => number): number | undefined {
  const median = count > 0 ? valueAt((count - 1) >> 1) / 2 + valueAt(count >> 1) / 2 : NaN;
  return Number.isFinite(median) ? median : undefined;
}
