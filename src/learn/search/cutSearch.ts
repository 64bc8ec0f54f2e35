import { MISSING_CODE, type Feature } from '../grow/features';
import { endOfKnown, listStart, newValueBit, rowOf } from '../grow/slice';
import type { Candidate } from './candidate';
import type { CutSink } from './criteria';
import type { NodeRows } from './nodeRows';
import { ROW_SLACK, splitInformation, type Rules } from './rules';
import type { Sides } from './sides';
import { copy, ROWS, subtract, SUMS, WEIGHT, type Tally } from './tally';
import type { ValueTallies } from './valueTallies';

/** Told of each allowed cut: the values on its two sides, its gain, and the branch for missing values. */
export type CutListener = (below: number, above: number, gain: number, missing: number | undefined) => void;

/** A stretch that is swept at a time, in a list long enough for skipping to pay. */
const LONG_RUN = 512;
/** A skip must be this many rows for each class, to cover the cost of working out its length. */
const LEAST_SKIP = 4;

/** Finds a numeric feature's best cut in one pass over its sorted rows, or over the tallies of its values. */
export class CutSearch implements CutSink {
  listener: CutListener | undefined = undefined;
  bar = -Infinity;
  /** Empty between sweeps. */
  private readonly left: Tally;
  private readonly right: Tally;
  private readonly missing: Tally;
  private readonly known: Tally;
  private feature!: Feature;
  /** The entries of the feature's rows that have values, or the places of its values' slots in their order. */
  private from = 0;
  private to = 0;
  /** Cuts that gain less than this are of no interest. */
  private floor = -Infinity;
  /** For the sweep under way: the merit that gains nothing, and the best cut so far. */
  private unsplit = -Infinity;
  /** The first and last places before which a cut leaves enough rows on each side. */
  private first = 0;
  private last = 0;
  private missingBranch: number | undefined = undefined;
  private topPlace = 0;
  private topMerit = -Infinity;

  constructor(
    private readonly rules: Rules,
    private readonly node: NodeRows,
    private readonly byValue: ValueTallies,
    private readonly sides: Sides,
  ) {
    this.left = node.newTally();
    this.right = node.newTally();
    this.missing = node.newTally();
    this.known = node.newTally();
  }

  /** A coded feature must have been tallied. */
  search(feature: Feature, hasMissing: boolean, floor: number, best: Candidate): void {
    const { node } = this;
    this.feature = feature;
    this.floor = floor;
    if (!(feature.steps ? this.findSlots(feature.steps) : this.findEntries(hasMissing))) {
      const least = this.leastSide(node.total);
      this.tryCuts(node.total, least, least, node.merit, undefined, best);
    } else if (this.to > this.from) {
      this.searchWithMissing(best);
    }
  }

  /** These two set `from` and `to`, tally the missing values, and say whether there are any. */
  private findSlots(steps: Float64Array): boolean {
    const { byValue } = this;
    const missing = byValue.slotOf(MISSING_CODE);
    byValue.orderByCode(steps.length + 1);
    this.from = missing < 0 ? 0 : 1;
    this.to = byValue.size;
    if (missing >= 0) this.node.widen(this.missing, byValue.tallies, missing * byValue.width);
    return missing >= 0;
  }

  private findEntries(hasMissing: boolean): boolean {
    const { node, feature } = this;
    this.from = listStart(node.slice, feature.list);
    const end = this.from + node.slice.count;
    this.to = hasMissing ? endOfKnown(node.slice, feature.list, feature.values) : end;
    if (this.to < end) node.tallyRange(this.missing, this.to, end);
    return this.to < end;
  }

  private valueAt(place: number): number {
    const { values, steps } = this.feature;
    const { codes, order } = this.byValue;
    return steps ? steps[codes[order[place]] - 1] : values[rowOf(this.node.slice.entries[place])];
  }

  take(place: number, merit: number): number {
    const { node } = this;
    if (this.listener) {
      this.listener(
        this.valueAt(place - 1),
        this.valueAt(place),
        (merit - this.unsplit) / node.total[WEIGHT],
        this.missingBranch,
      );
    } else if (merit > this.bar) {
      this.topPlace = place;
      this.topMerit = merit;
      this.bar = merit + node.meritTolerance;
    }
    return this.bar;
  }

  private searchWithMissing(best: Candidate): void {
    const { node, missing, known } = this;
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
    if (missing[ROWS] >= least && known[ROWS] >= least && this.mayPartMissing()) {
      best.offer((criterion.merit(known) + missingAlone) / node.total[WEIGHT], node.tolerance);
      best.missing = 1;
    }
    if (algorithm.missing === 'own-branch') {
      if (missing[ROWS] >= least) this.tryCuts(known, least, least, -missingAlone, 2, best);
      return;
    }
    this.tryCuts(node.total, least, least - missing[ROWS], node.merit, 1, best);
    this.tryCuts(node.total, least - missing[ROWS], least, node.merit, 0, best);
  }

  private mayPartMissing(): boolean {
    if (!this.node.data.monotone) return true;
    this.sides.start(this.node.total);
    this.sides.move(this.byValue.slotOf(MISSING_CODE), 1);
    return this.sides.keepOrder();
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
    const { node, from, to } = this;
    const weight = node.total[WEIGHT];
    this.unsplit = unsplit;
    this.missingBranch = missing;
    this.topPlace = -1;
    this.bar = unsplit + this.floor * weight;
    if (this.feature.steps) this.sweepSlots(whole, leastLeft, leastRight, missing === 0);
    else this.sweepEntries(whole, leastLeft, leastRight, missing === 0);
    const place = this.topPlace;
    if (place < 0) {
      // With no floor, any allowed cut would have been taken.
      if (!best.found && this.floor === -Infinity && !this.listener && this.cutsFrom(from + 1, to - 1) > 0)
        best.ruledOut = 'too-few-rows';
    } else if (best.offer((this.topMerit - unsplit) / weight, node.tolerance)) {
      best.below = this.valueAt(place - 1);
      best.above = this.valueAt(place);
      if (!this.feature.steps && to - from === node.slice.count && !node.shares)
        best.entriesBelow = place - from;
      best.missing = missing;
      if (this.rules.algorithm.selection.needsSplitInformation) {
        best.cutCount = this.cutsFrom(this.first, this.last);
        best.splitInformation = splitInformation(
          [this.weightBetween(from, place), this.weightBetween(place, to)],
          weight,
        );
      }
    }
  }

  private sweepSlots(whole: Tally, leastLeft: number, leastRight: number, missingLeft: boolean): void {
    const { sides, from, to } = this;
    const { order } = this.byValue;
    const missingRows = from > 0 && whole !== this.known ? this.missing[ROWS] : 0;
    const rowsLeft = leastLeft + (missingLeft ? missingRows : 0) - ROW_SLACK;
    const rowsRight = leastRight + (missingLeft ? 0 : missingRows) - ROW_SLACK;
    sides.start(whole);
    if (missingLeft) sides.move(order[0], 1);
    const { left, right } = sides;
    this.first = from + 1;
    let place = from + 1;
    for (; place < to; place++) {
      sides.move(order[place - 1], 1);
      if (right[ROWS] < rowsRight) break;
      if (left[ROWS] < rowsLeft) {
        this.first = place + 1;
      } else {
        const { merit } = sides;
        if (merit > this.bar && sides.keepOrder(this.feature.column)) this.take(place, merit);
      }
    }
    this.last = place - 1;
  }

  private sweepEntries(whole: Tally, leastLeft: number, leastRight: number, missingLeft: boolean): void {
    const { node, left, from, to } = this;
    const first = (this.first = from + this.entriesFor(leastLeft, from, 1));
    const last = (this.last = to - this.entriesFor(leastRight, to - 1, -1));
    if (first > last) return;
    if (missingLeft) copy(left, this.missing);
    node.addRange(left, from, first - 1);
    if (last - first < LONG_RUN || node.weights)
      this.rules.criterion.sweep(node, first, last, left, whole, this);
    else this.sweepWithSkips(first, last, whole);
    node.empty(left);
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
      sum += shares[rowOf(slice.entries[start + step * count])];
    }
    return count;
  }

  private weightBetween(from: number, to: number): number {
    const { weights, slice } = this.node;
    const { tallies, order, width } = this.byValue;
    if (!weights && !this.feature.steps) return to - from;
    let sum = 0;
    for (let i = from; i < to; i++) {
      sum +=
        weights && !this.feature.steps
          ? weights[rowOf(slice.entries[i])]
          : tallies[order[i] * width + WEIGHT];
    }
    return sum;
  }

  /** How many of these places have a cut before them. */
  private cutsFrom(first: number, last: number): number {
    if (this.feature.steps) return last - first + 1;
    const { entries } = this.node.slice;
    let count = 0;
    for (let i = first; i <= last; i++) count += newValueBit(entries[i]);
    return count;
  }
}
