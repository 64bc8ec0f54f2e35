import { keepRows } from '../../base/arrays';
import { seededRandom } from '../../base/random';
import type { FoldRows, Splitter } from '../../learn/fit/splitter';
import type { Dataset } from '../../learn/grow/dataset';
import { rowsSortedBy } from '../../learn/grow/sorter';

type Targets = Pick<Dataset, 'targets' | 'classCount'>;

/** By row, the first row of its group. */
export type Groups = Int32Array;

/** A numeric target is stratified by tenths of its sorted values. */
const NUMBER_STRATA = 10;
/** Folds by time test the later half of the rows, so that even the first learns from enough of them. */
const LATER_SHARE = 0.5;
/** Where groups last through time, a fold tests one in this many, and learns from the rest. */
const GROUP_TURNS = 3;

/** Folds that each mirror the target's distribution. */
export function shuffledSplitter(data: Targets): Splitter {
  function deal(
    rows: Int32Array,
    count: number,
    seed: number,
    foldAt: (place: number) => number,
  ): FoldRows[] {
    const order = shuffleWithinStrata(data, rows, seed);
    const foldOf = new Uint8Array(data.targets.length);
    for (let place = 0; place < order.length; place++) foldOf[order[place]] = foldAt(place);
    return foldsOf(rows, count, (row) => foldOf[row]);
  }
  return {
    folds(rows, most, seed) {
      const count = Math.min(most, rows.length);
      return deal(rows, count, seed, (place) => place % count);
    },
    setAside(rows, share, seed) {
      const size = Math.min(rows.length - 1, Math.max(1, Math.round(share * rows.length)));
      const taken = (place: number): number => Math.round((place * size) / rows.length);
      return deal(rows, 1, seed, (place) => (taken(place + 1) > taken(place) ? 0 : 1))[0];
    },
    cases: (rows) => rows.length,
  };
}

/** Folds that keep each group whole, and are as even in size and in their targets as that allows. */
export function groupSplitter(data: Targets, groups: Groups): Splitter {
  const shuffled = shuffledSplitter(data);
  /** One row of each group, and by group how many of the rows it has. */
  function census(rows: Int32Array): { leaders: Int32Array; sizes: Int32Array } {
    const sizes = new Int32Array(groups.length);
    return { leaders: keepRows(rows, (place) => sizes[groups[rows[place]]]++ === 0), sizes };
  }
  /** Each group goes to the part that is furthest short of its share. */
  function deal(rows: Int32Array, shares: number[], seed: number): (row: number) => number {
    const { leaders, sizes } = census(rows);
    const partOf = new Uint8Array(groups.length);
    const loads = shares.map(() => 0);
    for (const row of shuffleWithinStrata(data, leaders, seed)) {
      const part = loads.indexOf(Math.min(...loads));
      partOf[groups[row]] = part;
      loads[part] += sizes[groups[row]] / shares[part];
    }
    return (row) => partOf[groups[row]];
  }
  const cases = (rows: Int32Array): number => census(rows).leaders.length;
  return {
    folds(rows, most, seed) {
      const count = Math.min(most, cases(rows));
      if (count < 2) return shuffled.folds(rows, most, seed);
      return foldsOf(rows, count, deal(rows, new Array<number>(count).fill(1), seed));
    },
    setAside(rows, share, seed) {
      if (cases(rows) < 2) return shuffled.setAside(rows, share, seed);
      return foldsOf(rows, 1, deal(rows, [share, 1 - share], seed))[0];
    },
    cases,
  };
}

/**
 * Folds that each test a period, and learn from the rows before it. Rows of one time stay together, and those
 * with none count as the earliest. `unordered` serves rows that cannot be divided so.
 */
export function timeSplitter(times: Float64Array, groups: Groups | undefined, unordered: Splitter): Splitter {
  function periods(rows: Int32Array, count: number, share: number, seed: number): FoldRows[] {
    const timeAt = (place: number): number =>
      Number.isNaN(times[rows[place]]) ? -Infinity : times[rows[place]];
    const sorted = Float64Array.from(rows, (_, place) => timeAt(place)).sort();
    const second = sorted.find((time) => time > sorted[0]);
    if (second === undefined) return [];
    const startOf = (period: number): number =>
      Math.max(second, sorted[Math.floor(sorted.length * (1 - share + (share * period) / count))]);
    const starts = [...new Set(Array.from({ length: count }, (_, period) => startOf(period)))];
    const folds = starts.map((start, period) => ({
      train: keepRows(rows, (place) => timeAt(place) < start),
      test: keepRows(rows, (place) => timeAt(place) >= start && !(timeAt(place) >= starts[period + 1])),
    }));
    if (!groups) return folds;
    const turns = unordered.folds(rows, GROUP_TURNS, seed);
    return folds
      .map((fold, period) => withoutSharedGroups(fold, groups, turns[period % turns.length].test))
      .filter(({ train, test }) => train.length > 0 && test.length > 0);
  }
  return {
    folds(rows, count, seed) {
      const folds = periods(rows, count, LATER_SHARE, seed);
      return folds.length > 0 ? folds : unordered.folds(rows, count, seed);
    },
    setAside: (rows, share, seed) =>
      periods(rows, 1, share, seed).at(0) ?? unordered.setAside(rows, share, seed),
    cases: (rows) => unordered.cases(rows),
  };
}

/** A group that is on both sides stays in the test if it is its turn, and in training if not. */
function withoutSharedGroups({ train, test }: FoldRows, groups: Groups, turn: Int32Array): FoldRows {
  const among = (rows: Int32Array): Uint8Array => {
    const isThere = new Uint8Array(groups.length);
    for (const row of rows) isThere[groups[row]] = 1;
    return isThere;
  };
  const [learned, inTurn] = [among(train), among(turn)];
  const kept = keepRows(test, (place) => !learned[groups[test[place]]] || inTurn[groups[test[place]]] === 1);
  const tested = among(kept);
  return { train: keepRows(train, (place) => !tested[groups[train[place]]]), test: kept };
}

function foldsOf(rows: Int32Array, count: number, foldOf: (row: number) => number): FoldRows[] {
  return Array.from({ length: count }, (_, fold) => ({
    train: keepRows(rows, (place) => foldOf(rows[place]) !== fold),
    test: keepRows(rows, (place) => foldOf(rows[place]) === fold),
  }));
}

function shuffleWithinStrata({ targets, classCount }: Targets, rows: Int32Array, seed: number): Int32Array {
  const random = seededRandom(seed);
  const order = rowsSortedBy(targets, rows);
  const stratumSize = Math.max(NUMBER_STRATA, Math.ceil(rows.length / NUMBER_STRATA));
  let start = 0;
  for (let place = 1; place < order.length; place++) {
    const row = order[place];
    if (classCount > 0 ? targets[row] !== targets[order[start]] : place % stratumSize === 0) start = place;
    const other = start + Math.floor(random() * (place - start + 1));
    order[place] = order[other];
    order[other] = row;
  }
  return order;
}
