import type { Feature } from '../grow/dataset';
import { endOfKnown, listStart } from '../grow/slice';
import type { Candidate } from './candidate';
import type { Cuts } from './criteria';
import { ROW_SLACK, splitInformation, type Rules } from './rules';
import { clear, copy, ROWS, subtract, WEIGHT, type NodeRows, type Tally } from './tally';

/** Told of each allowed cut: the rows on its two sides, and its gain. */
export type CutListener = (rowBelow: number, rowAbove: number, gain: number) => void;

/** Finds a numeric feature's best cut in one pass over its sorted rows. */
export class CutSearch {
  listener: CutListener | undefined;
  private readonly cuts: Cuts;
  private readonly left: Tally;
  private readonly right: Tally;
  private readonly missing: Tally;
  private readonly known: Tally;
  /** The entries of the feature's rows that have values. */
  private from = 0;
  private to = 0;
  private bestPlace = 0;

  constructor(
    private readonly rules: Rules,
    private readonly node: NodeRows,
    capacity: number,
  ) {
    this.cuts = { places: new Int32Array(capacity), merits: new Float64Array(capacity) };
    this.left = node.newTally();
    this.right = node.newTally();
    this.missing = node.newTally();
    this.known = node.newTally();
  }

  search(feature: Feature, best: Candidate): void {
    const { node, rules } = this;
    this.from = listStart(node.slice, feature.list);
    this.to = endOfKnown(node.slice, feature.list, feature.values);
    const end = this.from + node.slice.count;
    if (this.to === this.from) return;
    if (this.to < end) {
      node.tallyRange(this.missing, this.to, end);
      this.searchWithMissing(best);
    } else {
      const least = this.leastSide(node.total);
      this.start(node.total);
      this.tryCuts(least, least, rules.criterion.merit(node.total), undefined, best);
    }
    if (best.found && rules.algorithm.selection.needsSplitInformation) this.measureSplit(best);
  }

  private searchWithMissing(best: Candidate): void {
    const { node, missing, known } = this;
    const { algorithm, criterion } = this.rules;
    subtract(known, node.total, missing);
    const least = this.leastSide(known);
    if (algorithm.missing === 'spread') {
      this.start(known);
      this.tryCuts(least, least, criterion.merit(known), undefined, best);
      return;
    }

    const whole = criterion.merit(node.total);
    const missingAlone = criterion.merit(missing) - whole;
    best.ruledOut = 'too-few-rows';
    // First, so that it wins a tie: it is the simplest rule.
    if (missing[ROWS] >= least && known[ROWS] >= least) {
      best.offer((criterion.merit(known) + missingAlone) / node.total[WEIGHT], node.tolerance);
      best.missing = 1;
    }
    if (algorithm.missing === 'own-branch') {
      this.start(known);
      if (missing[ROWS] >= least) this.tryCuts(least, least, -missingAlone, 2, best);
      return;
    }
    this.start(node.total);
    this.tryCuts(least, least - missing[ROWS], whole, 1, best);
    copy(this.left, missing);
    copy(this.right, known);
    this.tryCuts(least - missing[ROWS], least, whole, 0, best);
  }

  private leastSide(known: Tally): number {
    const { algorithm, settings, data } = this.rules;
    return algorithm.leastSide(settings.minSamplesLeaf, known[ROWS], data.classCount);
  }

  private start(onRight: Tally): void {
    clear(this.left);
    copy(this.right, onRight);
  }

  /** Offers the best cut that leaves enough rows with values on each side. `unsplit` is the merit to beat. */
  private tryCuts(
    leastLeft: number,
    leastRight: number,
    unsplit: number,
    missing: number | undefined,
    best: Candidate,
  ): void {
    const { node, cuts } = this;
    const { places, merits } = cuts;
    let last = this.rules.criterion.sweep(node, this.from, this.to, this.left, this.right, cuts) - 1;
    if (last < 0) return;
    let first = 0;
    const firstPlace = this.from + this.entriesFor(leastLeft, this.from, 1);
    const lastPlace = this.to - this.entriesFor(leastRight, this.to - 1, -1);
    while (first <= last && places[first] < firstPlace) first++;
    while (first <= last && places[last] > lastPlace) last--;
    if (first > last) {
      if (!best.found) best.ruledOut = 'too-few-rows';
      return;
    }

    const { entries } = node.slice;
    const weight = node.total[WEIGHT];
    const top = firstLargest(merits, first, last, node.tolerance * weight);
    if (best.offer((merits[top] - unsplit) / weight, node.tolerance)) {
      this.bestPlace = places[top];
      best.rowBelow = entries[places[top] - 1] >> 1;
      best.rowAbove = entries[places[top]] >> 1;
      best.missing = missing;
      best.cutCount = last - first + 1;
    }
    for (let cut = first; this.listener && cut <= last; cut++) {
      this.listener(
        entries[places[cut] - 1] >> 1,
        entries[places[cut]] >> 1,
        (merits[cut] - unsplit) / weight,
      );
    }
  }

  /** How many entries from one end of the list make up this many rows. */
  private entriesFor(rows: number, start: number, step: number): number {
    const { shares, slice } = this.node;
    if (!shares) return Math.ceil(rows - ROW_SLACK);
    let count = 0;
    for (let sum = 0; sum < rows - ROW_SLACK && count < this.to - this.from; count++) {
      sum += shares[slice.entries[start + step * count] >> 1];
    }
    return count;
  }

  private measureSplit(best: Candidate): void {
    const sides = [
      this.weightBetween(this.from, this.bestPlace),
      this.weightBetween(this.bestPlace, this.to),
    ];
    best.splitInformation = splitInformation(sides, this.node.total[WEIGHT]);
  }

  private weightBetween(from: number, to: number): number {
    const { weights, slice } = this.node;
    if (!weights) return to - from;
    let sum = 0;
    for (let i = from; i < to; i++) sum += weights[slice.entries[i] >> 1];
    return sum;
  }
}

function firstLargest(merits: Float64Array, first: number, last: number, tolerance: number): number {
  let top = first;
  let bar = merits[first] + tolerance;
  for (let cut = first + 1; cut <= last; cut++) {
    if (merits[cut] > bar) {
      top = cut;
      bar = merits[cut] + tolerance;
    }
  }
  return top;
}
