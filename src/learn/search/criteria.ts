import type { CriterionName } from '../../model/training';
import { newValueBit, rowOf } from '../grow/slice';
import type { NodeRows } from './nodeRows';
import { SUMS, WEIGHT, type Tally } from './tally';

/** Takes the cuts of a sweep that are good enough. */
export interface CutSink {
  /** The merit that a cut must beat, summed over its two sides. */
  bar: number;
  /** `place` is the cut's first entry on the right. Returns the bar from here on. */
  take(place: number, merit: number): number;
}

export interface Criterion {
  /** Minus weight times impurity, up to a term that is the same however the rows are divided. */
  merit: (tally: Tally) => number;
  /** The most that a cut's merit can rise when it passes one unweighted row, among this many. */
  steepest(rows: number): number;
  /**
   * Tries the cut before each entry from `first` to `last`, updating both sides' merits in constant time.
   * `left` starts as the part of `whole` that is left of entry `first - 1`. It may be spoiled.
   * Returns the weight of each class that is left of the last cut, good until the next sweep.
   */
  sweep(
    node: NodeRows,
    first: number,
    last: number,
    left: Tally,
    whole: Tally,
    sink: CutSink,
  ): ArrayLike<number>;
}

// By class, during a sweep. V8 reads an array that never changes without its usual checks, in two thirds of the time.
const MOST_CLASSES = 1 << 16;
const leftWeights = new Float64Array(MOST_CLASSES);
const wholeWeights = new Float64Array(MOST_CLASSES);
const leftCounts = new Int32Array(MOST_CLASSES);
const wholeCounts = new Int32Array(MOST_CLASSES);
const classTerms = new Float64Array(MOST_CLASSES);

/** Cancellation can leave a light side with more than its weight squared, which no real side has. */
function giniMerit(squares: number, weight: number): number {
  const merit = squares / weight;
  return merit < weight ? merit : weight;
}

const gini: Criterion = {
  steepest: () => 2,
  merit(tally) {
    let squares = 0;
    for (let i = SUMS; i < tally.length; i++) squares += tally[i] * tally[i];
    return giniMerit(squares, tally[WEIGHT]);
  },
  sweep({ slice: { entries }, labels, weights, fields, fieldCount }, first, last, left, whole, sink) {
    let leftWeight = left[WEIGHT];
    let rightWeight = whole[WEIGHT] - leftWeight;
    let leftSquares = 0;
    let rightSquares = 0;
    for (let i = 0; i < fieldCount; i++) {
      const field = fields[i];
      const onLeft = (leftWeights[field - SUMS] = left[field]);
      const onRight = (wholeWeights[field - SUMS] = whole[field]) - onLeft;
      leftSquares += onLeft * onLeft;
      rightSquares += onRight * onRight;
    }
    let { bar } = sink;
    for (let i = first - 1; i < last; i = (i + 1) | 0) {
      const row = rowOf(entries[i]);
      const label = labels[row];
      const weight = weights === undefined ? 1 : weights[row];
      const onLeft = leftWeights[label];
      const onRight = wholeWeights[label] - onLeft;
      leftWeights[label] = onLeft + weight;
      leftSquares += weight * (onLeft + onLeft + weight);
      rightSquares -= weight * (onRight + onRight - weight);
      leftWeight += weight;
      rightWeight -= weight;
      // Multiplied out, since few cuts pass and division is slow.
      const passes = leftSquares * rightWeight + rightSquares * leftWeight > bar * leftWeight * rightWeight;
      if (passes && newValueBit(entries[i + 1])) {
        bar = sink.take(i + 1, leftSquares / leftWeight + giniMerit(rightSquares, rightWeight));
      }
    }
    return leftWeights;
  },
};

const smallXLogX = new Float64Array(4096);
for (let x = 2; x < smallXLogX.length; x++) smallXLogX[x] = x * Math.log2(x);

export function xLogX(x: number): number {
  const whole = x | 0;
  if (whole === x && whole >= 0 && whole < smallXLogX.length) return smallXLogX[whole];
  return x > 0 ? x * Math.log2(x) : 0;
}

/** By whole number: how much x log2 x rises from there to the next, which is all that unweighted rows need. */
let xLogXRises = new Float64Array(0);

function tabulateRises(count: number): void {
  const rises = (xLogXRises = new Float64Array(count));
  for (let x = 0, before = 0; x < count; x++) {
    const after = xLogX(x + 1);
    rises[x] = after - before;
    before = after;
  }
}

const sweepCountedEntropy: Criterion['sweep'] = (node, first, last, left, whole, sink) => {
  const { labels, fields, fieldCount } = node;
  const { entries, count } = node.slice;
  if (xLogXRises.length < count) tabulateRises(count);
  const rises = xLogXRises;
  const rows = whole[WEIGHT] | 0;
  let onLeft = left[WEIGHT] | 0;
  let merit = -xLogX(onLeft) - xLogX(rows - onLeft);
  for (let i = 0; i < fieldCount; i++) {
    const field = fields[i];
    const classLeft = (leftCounts[field - SUMS] = left[field] | 0);
    merit += xLogX(classLeft) + xLogX((wholeCounts[field - SUMS] = whole[field] | 0) - classLeft);
  }
  let { bar } = sink;
  for (let i = first - 1; i < last; i = (i + 1) | 0) {
    const label = labels[rowOf(entries[i])];
    const classLeft = leftCounts[label];
    const classRight = (wholeCounts[label] - (leftCounts[label] = (classLeft + 1) | 0)) | 0;
    merit += rises[classLeft] - rises[classRight] + (rises[(rows - onLeft - 1) | 0] - rises[onLeft]);
    onLeft = (onLeft + 1) | 0;
    if (merit > bar && newValueBit(entries[i + 1])) bar = sink.take(i + 1, merit);
  }
  return leftCounts;
};

const sweepWeightedEntropy: Criterion['sweep'] = (node, first, last, left, whole, sink) => {
  const { labels } = node;
  const { entries } = node.slice;
  const weights = node.weights as Float64Array;
  let leftWeight = left[WEIGHT];
  let sum = 0;
  // Keeping each class's x log x for its two sides halves the logarithms.
  for (let field = SUMS; field < left.length; field++) {
    const onLeft = (leftWeights[field - SUMS] = left[field]);
    sum += classTerms[field - SUMS] = xLogX(onLeft) + xLogX(whole[field] - onLeft);
  }
  let { bar } = sink;
  for (let i = first - 1; i < last; i++) {
    const row = rowOf(entries[i]);
    const label = labels[row];
    const onLeft = (leftWeights[label] += weights[row]);
    const term = xLogX(onLeft) + xLogX(whole[SUMS + label] - onLeft);
    sum += term - classTerms[label];
    classTerms[label] = term;
    leftWeight += weights[row];
    if (!newValueBit(entries[i + 1])) continue;
    const merit = sum - xLogX(leftWeight) - xLogX(whole[WEIGHT] - leftWeight);
    if (merit > bar) bar = sink.take(i + 1, merit);
  }
  return leftWeights;
};

const entropy: Criterion = {
  steepest: (rows) => Math.log2(rows) + Math.LOG2E,
  merit(tally) {
    let sum = -xLogX(tally[WEIGHT]);
    for (let i = SUMS; i < tally.length; i++) sum += xLogX(tally[i]);
    return sum;
  },
  sweep(node, first, last, left, whole, sink) {
    return node.weights
      ? sweepWeightedEntropy(node, first, last, left, whole, sink)
      : sweepCountedEntropy(node, first, last, left, whole, sink);
  },
};

const error: Criterion = {
  steepest: () => 1,
  merit: (tally) => Math.max(...tally.subarray(SUMS)),
  sweep({ slice: { entries }, labels, weights }, first, last, left, whole, sink) {
    for (let i = first - 1; i < last; i++) {
      const row = rowOf(entries[i]);
      left[SUMS + labels[row]] += weights === undefined ? 1 : weights[row];
      if (!newValueBit(entries[i + 1])) continue;
      let mostLeft = 0;
      let mostRight = 0;
      for (let label = SUMS; label < left.length; label++) {
        mostLeft = Math.max(mostLeft, left[label]);
        mostRight = Math.max(mostRight, whole[label] - left[label]);
      }
      if (mostLeft + mostRight > sink.bar) sink.take(i + 1, mostLeft + mostRight);
    }
    return left.subarray(SUMS);
  },
};

const NO_CLASSES = new Float64Array(0);

function varianceMerit(sum: number, weight: number): number {
  return weight > 0 ? (sum * sum) / weight : 0;
}

const variance: Criterion = {
  steepest: () => Infinity,
  merit: (tally) => varianceMerit(tally[SUMS], tally[WEIGHT]),
  // About the mean of `whole`, a cut adds S² W / (left weight x right weight), where S is the sum on the left.
  sweep({ slice: { entries }, targets, weights, mean }, first, last, left, whole, sink) {
    const total = whole[WEIGHT];
    const shift = whole[SUMS] / total;
    const unsplit = whole[SUMS] * shift;
    let leftWeight = left[WEIGHT];
    let sum = left[SUMS] - leftWeight * shift;
    let bar = (sink.bar - unsplit) / total;
    for (let i = first - 1; i < last;) {
      // Most cuts are far from the best, and four are dismissed at once in half the time.
      if (weights === undefined && i + 4 <= last) {
        const one = sum + (targets[rowOf(entries[i])] - mean - shift);
        const two = one + (targets[rowOf(entries[i + 1])] - mean - shift);
        const three = two + (targets[rowOf(entries[i + 2])] - mean - shift);
        const four = three + (targets[rowOf(entries[i + 3])] - mean - shift);
        const limit = bar * (leftWeight + 1) * (total - leftWeight - 4);
        if (one * one < limit && two * two < limit && three * three < limit && four * four < limit) {
          sum = four;
          leftWeight += 4;
          i += 4;
          continue;
        }
      }
      for (const end = Math.min(last, i + 8); i < end; i++) {
        const row = rowOf(entries[i]);
        const weight = weights === undefined ? 1 : weights[row];
        sum += weight * (targets[row] - mean - shift);
        leftWeight += weight;
        const balance = leftWeight * (total - leftWeight);
        if (sum * sum > bar * balance && newValueBit(entries[i + 1])) {
          bar = (sink.take(i + 1, unsplit + total * varianceMerit(sum, balance)) - unsplit) / total;
        }
      }
    }
    return NO_CLASSES;
  },
};

export const CRITERIA: Record<CriterionName, Criterion> = { gini, entropy, error, variance };
