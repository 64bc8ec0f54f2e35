import { InputError } from '../../base/errors';
import type { TrainOptions } from '../../base/options';
import { countOf } from '../../base/wording';
import { hasValues, type Reading } from '../reading';
import { LIMITS, type OnProgress, type TextTable } from '../textTable';
import { SOME_VALUES, tallyOf, type CellCounts } from './clues';
import { TextCollector, ValueCollector, type Collector } from './collectors';
import { Surroundings } from './surroundings';

/** How often a column's values are read again in another format. */
const CORRECTIONS = 2;
const SPARE_ROOM = 1.1;
/** The parts of a reading that decide what a cell's value is. */
const DECISIVE = ['type', 'notation', 'unit', 'dateOrder', 'firstYear', 'steps'] as const;

/** A column to read, and how to settle its reading from the evidence. */
export interface Plan<Settled> {
  position: number;
  /** The most different texts to keep. */
  limit: number;
  settle(tally: CellCounts, around: Surroundings): Settled;
}

export interface Collected<Settled> {
  /** By plan. A `TextCollector` has yet to be decoded. */
  columns: { cells: Collector; settled: Settled }[];
  /** The line on which each row starts. */
  lines: Uint32Array;
  around: Surroundings;
}

/**
 * Reads each column as its first rows suggest, and settles it by all of them. A column that was taken for the wrong
 * thing is read again, as text and then perhaps as values once more. A regular file is read once.
 */
export async function collect<Settled extends { reading: Reading }>(
  table: TextTable,
  plans: readonly Plan<Settled>[],
  options: TrainOptions,
  onProgress?: OnProgress,
): Promise<Collected<Settled>> {
  const tallies = table.names.map((_, position) => tallyOf(table.sample, position));
  let around = new Surroundings(table, tallies, options);
  let pending = plans.map((plan): Collector => {
    const tally = tallies[plan.position];
    const { reading } = plan.settle(tally, around);
    const streams = canStream(reading) && (!tally.isWhole || tally.cells.length > SOME_VALUES);
    return streams
      ? new ValueCollector(plan.position, reading)
      : new TextCollector(plan.position, plan.limit);
  });
  const columns = new Map<Plan<Settled>, { cells: Collector; settled: Settled }>();
  let lines: Uint32Array = new Uint32Array(0);
  const tried = new Map(plans.map((plan) => [plan, { asText: false, asValues: 0 }]));
  for (let isFirst = true, open = plans; isFirst || open.length > 0; isFirst = false) {
    lines = await scan(table, pending, isFirst ? onProgress : undefined);
    for (const cells of pending) tallies[cells.position] = cells.tally();
    around = new Surroundings(table, tallies, options);
    const retries = open.flatMap((plan, index) => {
      const [cells, settled] = [pending[index], plan.settle(tallies[plan.position], around)];
      const again = retry(cells, settled.reading, plan.limit, tried.get(plan) as Tried);
      // Where the tries have run out, the reading is the one that gave the values.
      const isOverruled = cells instanceof ValueCollector && !readAlike(cells.reading, settled.reading);
      columns.set(plan, { cells, settled: isOverruled ? { ...settled, reading: cells.reading } : settled });
      return again ? { plan, again } : [];
    });
    [open, pending] = [retries.map(({ plan }) => plan), retries.map(({ again }) => again)];
  }
  return { columns: [...columns.values()], lines, around };
}

function canStream(reading: Reading): boolean {
  return hasValues(reading) && !reading.steps;
}

interface Tried {
  asText: boolean;
  asValues: number;
}

/** A collector to read a column with again, if this one was the wrong choice. Text is tried once at most. */
function retry(cells: Collector, reading: Reading, limit: number, tried: Tried): Collector | undefined {
  const { position } = cells;
  if (!(cells instanceof ValueCollector)) {
    tried.asText = true;
    return cells.tally().isWhole || !hasValues(reading) ? undefined : new ValueCollector(position, reading);
  }
  if (!tried.asText && (!hasValues(reading) || cells.needsTexts)) return new TextCollector(position, limit);
  const isSettled =
    !hasValues(reading) || readAlike(reading, cells.reading) || ++tried.asValues > CORRECTIONS;
  return isSettled ? undefined : new ValueCollector(position, reading);
}

function readAlike(one: Reading, other: Reading): boolean {
  const hasSameMark = (one.decimal === 'comma') === (other.decimal === 'comma');
  return hasSameMark && DECISIVE.every((key) => String(one[key]) === String(other[key]));
}

/** Feeds every row to the collectors. Returns the line on which each starts. */
async function scan(
  table: TextTable,
  collectors: readonly Collector[],
  onProgress?: OnProgress,
): Promise<Uint32Array> {
  const mostRows = Math.floor(LIMITS.cells / Math.max(1, collectors.length));
  let lines = new Uint32Array(0);
  let count = 0;
  let reported = 0;
  for await (const block of table.blocks()) {
    const needed = count + block.rows.length;
    if (needed > mostRows)
      throw new InputError(
        'data',
        `${table.name} has more than the limit of ${countOf(LIMITS.cells, 'cell')}.`,
      );
    if (needed > lines.length) {
      // The share of the file read so far foretells the row count, so columns are seldom copied.
      const capacity = Math.min(mostRows, Math.ceil(((needed + 2) / block.fraction) * SPARE_ROOM));
      for (const collector of collectors) collector.reserve(capacity, count);
      const longer = new Uint32Array(capacity);
      longer.set(lines.subarray(0, count));
      lines = longer;
    }
    lines.set(block.lines, count);
    for (const collector of collectors) collector.add(block, count);
    count = needed;
    if (block.fraction >= reported + 0.01) onProgress?.((reported = block.fraction));
  }
  if (count === 0) throw noRows(table.name);
  for (const collector of collectors) collector.finish(count);
  return lines.subarray(0, count);
}

export function noRows(name: string): InputError {
  return new InputError('data', `${name} has a header but no rows of data.`);
}
