import type { Feature } from '../grow/dataset';
import { endOfKnown, listStart, NEW_VALUE } from '../grow/slice';
import type { Candidate } from './candidate';
import type { CutSink } from './criteria';
import { ROW_SLACK, splitInformation, type Rules } from './rules';
import { copy, ROWS, subtract, SUMS, WEIGHT, type NodeRows, type Tally } from './tally';

/** Told of each allowed cut: the rows on its two sides, and its gain. */
export type CutListener = (rowBelow: number, rowAbove: number, gain: number) => void;

/** A stretch that is swept at a time, in a list long enough for skipping to pay. */
const LONG_RUN = 512;
/** A skip must be this many rows for each class, to cover the cost of working out its length. */
const LEAST_SKIP = 4;

/** Finds a numeric feature's best cut in one pass over its sorted rows. */
export class CutSearch implements CutSink {
  listener: CutListener | undefined = undefined;
  bar = -Infinity;
  /** Empty between sweeps. */
  private readonly left: Tally;
  private readonly right: Tally;
  private readonly missing: Tally;
  private readonly known: Tally;
  /** The entries of the feature's rows that have values. */
  private from = 0;
  private to = 0;
  /** Cuts that gain less than this are of no interest. */
  private floor = -Infinity;
  /** For the sweep under way: the merit that gains nothing, and the best cut so far. */
  private unsplit = -Infinity;
  private topPlace = 0;
  private topMerit = -Infinity;

  constructor(
    private readonly rules: Rules,
    private readonly node: NodeRows,
  ) {
    this.left = node.newTally();
    this.right = node.newTally();
    this.missing = node.newTally();
    this.known = node.newTally();
  }

  search(feature: Feature, hasMissing: boolean, floor: number, best: Candidate): void {
    const { node } = this;
    this.floor = floor;
    this.from = listStart(node.slice, feature.list);
    const end = this.from + node.slice.count;
    this.to = hasMissing ? endOfKnown(node.slice, feature.list, feature.values) : end;
    if (this.to === end) {
      const least = this.leastSide(node.total);
      this.tryCuts(node.total, least, least, node.merit, undefined, best);
    } else if (this.to > this.from) {
      node.tallyRange(this.missing, this.to, end);
      this.searchWithMissing(best);
    }
  }

  take(place: number, merit: number): number {
    const { node } = this;
    if (this.listener) {
      const { entries } = node.slice;
      this.listener(
        entries[place - 1] >> 1,
        entries[place] >> 1,
        (merit - this.unsplit) / node.total[WEIGHT],
      );
    } else if (merit > this.bar) {
      this.topPlace = place;
      this.topMerit = merit;
      this.bar = merit + node.meritTolerance;
    }
    return this.bar;
  }

  private searchWithMissing(best: Candidate): void {
    const { node, missing, known, left } = this;
    const { algorithm, criterion } = this.rules;
    subtract(known, node.total, missing);
    const least = this.leastSide(known);
    if (algorithm.missing === 'spread') {
      this.tryCuts(known, least, least, criterion.merit(known), undefined, best);
      return;
    }

    const missingAlone = criterion.merit(missing) - node.merit;
    best.ruledOut = 'too-few-rows';
    // First, so that it wins a tie: it is the simplest rule.
    if (missing[ROWS] >= least && known[ROWS] >= least) {
      best.offer((criterion.merit(known) + missingAlone) / node.total[WEIGHT], node.tolerance);
      best.missing = 1;
    }
    if (algorithm.missing === 'own-branch') {
      if (missing[ROWS] >= least) this.tryCuts(known, least, least, -missingAlone, 2, best);
      return;
    }
    this.tryCuts(node.total, least, least - missing[ROWS], node.merit, 1, best);
    copy(left, missing);
    this.tryCuts(node.total, least - missing[ROWS], least, node.merit, 0, best);
  }

  private leastSide(known: Tally): number {
    const { algorithm, settings, data } = this.rules;
    return algorithm.leastSide(settings.minSamplesLeaf, known[ROWS], data.classCount);
  }

  /** Offers the best cut of `whole` that leaves enough rows with values on each side. */
  private tryCuts(
    whole: Tally,
    leastLeft: number,
    leastRight: number,
    unsplit: number,
    missing: number | undefined,
    best: Candidate,
  ): void {
    const { node, left, from, to } = this;
    const { entries } = node.slice;
    const weight = node.total[WEIGHT];
    const first = from + this.entriesFor(leastLeft, from, 1);
    const last = to - this.entriesFor(leastRight, to - 1, -1);
    this.unsplit = unsplit;
    this.topPlace = -1;
    this.bar = unsplit + this.floor * weight;
    if (first <= last) {
      node.addRange(left, from, first - 1);
      if (last - first < LONG_RUN || node.weights)
        this.rules.criterion.sweep(node, first, last, left, whole, this);
      else this.sweepWithSkips(first, last, whole);
    }
    node.empty(left);

    const place = this.topPlace;
    if (place < 0) {
      // With no floor, any allowed cut would have been taken, so only the ends can hold one.
      const skipsEnds = first > from + 1 || last < to - 1;
      if (skipsEnds && !best.found && this.floor === -Infinity && countCuts(entries, from + 1, to - 1) > 0)
        best.ruledOut = 'too-few-rows';
    } else if (best.offer((this.topMerit - unsplit) / weight, node.tolerance)) {
      best.rowBelow = entries[place - 1] >> 1;
      best.rowAbove = entries[place] >> 1;
      if (to - from === node.slice.count && !node.shares) best.entriesBelow = place - from;
      best.missing = missing;
      if (this.rules.algorithm.selection.needsSplitInformation) {
        best.cutCount = countCuts(entries, first, last);
        best.splitInformation = splitInformation(
          [this.weightBetween(from, place), this.weightBetween(place, to)],
          weight,
        );
      }
    }
  }

  /** Where a cut is far below the bar, so are the next many, and their rows need only be counted. */
  private sweepWithSkips(first: number, last: number, whole: Tally): void {
    const { node, left, right } = this;
    const { criterion } = this.rules;
    const steepest = criterion.steepest(whole[WEIGHT]);
    const stretch = steepest === Infinity ? last : Math.max(LONG_RUN / 4, 8 * left.length);
    for (let place = first - 1; place < last;) {
      subtract(right, whole, left);
      const merit = (left[WEIGHT] > 0 ? criterion.merit(left) : 0) + criterion.merit(right);
      const hopeless = Math.floor((this.bar - merit) / steepest) - 1;
      const skips = hopeless >= LEAST_SKIP * left.length;
      const next = Math.min(last, place + (skips ? hopeless : stretch)) | 0;
      if (skips) {
        node.addRange(left, place, next);
      } else {
        const classes = criterion.sweep(node, place + 1, next, left, whole, this);
        for (let i = 0; next < last && i < node.fieldCount; i++)
          left[node.fields[i]] = classes[node.fields[i] - SUMS];
        left[WEIGHT] += next - place;
      }
      place = next;
    }
  }

  /** How many entries from one end of the list make up this many rows; at least one. */
  private entriesFor(rows: number, start: number, step: number): number {
    const { shares, slice } = this.node;
    if (!shares) return rows <= 1 ? 1 : Math.ceil(rows - ROW_SLACK) | 0;
    let count = 0;
    for (let sum = 0; sum < rows - ROW_SLACK && count < this.to - this.from; count++) {
      sum += shares[slice.entries[start + step * count] >> 1];
    }
    return count;
  }

  private weightBetween(from: number, to: number): number {
    const { weights, slice } = this.node;
    if (!weights) return to - from;
    let sum = 0;
    for (let i = from; i < to; i++) sum += weights[slice.entries[i] >> 1];
    return sum;
  }
}

function countCuts(entries: Int32Array, first: number, last: number): number {
  let count = 0;
  for (let i = first; i <= last; i++) count += entries[i] & NEW_VALUE;
  return count;
}
