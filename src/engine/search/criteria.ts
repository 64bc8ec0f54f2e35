import { NEW_VALUE } from '../grow/slice';
import type { CriterionName } from '../model/schema';
import { SUMS, WEIGHT, type NodeRows, type Tally } from './tally';

/** Takes the cuts of a sweep that are good enough. */
export interface CutSink {
  /** The merit that a cut must beat, summed over its two sides. */
  bar: number;
  /** `place` is the cut's first entry on the right. Returns the bar from here on. */
  take(place: number, merit: number): number;
}

export interface Criterion {
  /** Minus weight times impurity, up to a term that is the same however the rows are divided. */
  merit(tally: Tally): number;
  /** The most that a cut's merit can rise when it passes one unweighted row, among this many. */
  steepest(rows: number): number;
  /**
   * Tries the cut before each entry from `first` to `last`, updating both sides' merits in constant time.
   * `left` starts as the part of `whole` that is left of entry `first - 1`. Only its classes are kept up.
   */
  sweep(node: NodeRows, first: number, last: number, left: Tally, whole: Tally, sink: CutSink): void;
}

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
  sweep({ slice: { entries }, labels, weights }, first, last, left, whole, sink) {
    let leftWeight = left[WEIGHT];
    let rightWeight = whole[WEIGHT] - leftWeight;
    let leftSquares = 0;
    let rightSquares = 0;
    for (let i = SUMS; i < left.length; i++) {
      leftSquares += left[i] * left[i];
      rightSquares += (whole[i] - left[i]) * (whole[i] - left[i]);
    }
    let { bar } = sink;
    for (let i = first - 1; i < last; i++) {
      const row = entries[i] >> 1;
      const label = SUMS + labels[row];
      const weight = weights === undefined ? 1 : weights[row];
      const onLeft = left[label];
      const onRight = whole[label] - onLeft;
      left[label] = onLeft + weight;
      leftSquares += weight * (onLeft + onLeft + weight);
      rightSquares -= weight * (onRight + onRight - weight);
      leftWeight += weight;
      rightWeight -= weight;
      // Multiplied out, since few cuts pass and division is slow.
      const passes = leftSquares * rightWeight + rightSquares * leftWeight > bar * leftWeight * rightWeight;
      if (passes && entries[i + 1] & NEW_VALUE) {
        bar = sink.take(i + 1, leftSquares / leftWeight + giniMerit(rightSquares, rightWeight));
      }
    }
  },
};

/** x log2 x for whole numbers, which is all that unweighted rows need. */
let wholeXLogX = new Float64Array(0);

export function xLogX(x: number): number {
  const whole = x | 0;
  if (whole === x && whole >= 0 && whole < wholeXLogX.length) return wholeXLogX[whole];
  return x > 0 ? x * Math.log2(x) : 0;
}

function tabulateXLogX(largest: number): Float64Array {
  if (wholeXLogX.length <= largest) {
    const table = new Float64Array(largest + 1);
    for (let x = 2; x <= largest; x++) table[x] = x * Math.log2(x);
    wholeXLogX = table;
  }
  return wholeXLogX;
}

function sidesXLogX(left: Tally, whole: Tally): number {
  let sum = 0;
  for (let i = SUMS; i < left.length; i++)
    if (whole[i] > 0) sum += xLogX(left[i]) + xLogX(whole[i] - left[i]);
  return sum;
}

const sweepCountedEntropy: Criterion['sweep'] = ({ slice, labels }, first, last, left, whole, sink) => {
  const { entries } = slice;
  const table = tabulateXLogX(slice.count);
  let onLeft = left[WEIGHT] | 0;
  let onRight = (whole[WEIGHT] | 0) - onLeft;
  let sum = sidesXLogX(left, whole);
  let { bar } = sink;
  for (let i = first - 1; i < last; i++) {
    const label = SUMS + labels[entries[i] >> 1];
    const classLeft = left[label] | 0;
    const classRight = (whole[label] | 0) - classLeft;
    left[label] = classLeft + 1;
    sum += table[classLeft + 1] - table[classLeft] + (table[classRight - 1] - table[classRight]);
    const merit = sum - (table[++onLeft] + table[--onRight]);
    if (merit > bar && entries[i + 1] & NEW_VALUE) bar = sink.take(i + 1, merit);
  }
};

/** By class: the x log x of its two sides. Keeping them halves the logarithms. */
let classTerms = new Float64Array(0);

const sweepWeightedEntropy: Criterion['sweep'] = (node, first, last, left, whole, sink) => {
  const {
    slice: { entries },
    labels,
  } = node;
  const weights = node.weights as Float64Array;
  if (classTerms.length < left.length) classTerms = new Float64Array(left.length);
  const terms = classTerms;
  let leftWeight = left[WEIGHT];
  let sum = 0;
  for (let i = SUMS; i < left.length; i++) sum += terms[i] = xLogX(left[i]) + xLogX(whole[i] - left[i]);
  let { bar } = sink;
  for (let i = first - 1; i < last; i++) {
    const row = entries[i] >> 1;
    const label = SUMS + labels[row];
    const onLeft = (left[label] += weights[row]);
    const term = xLogX(onLeft) + xLogX(whole[label] - onLeft);
    sum += term - terms[label];
    terms[label] = term;
    leftWeight += weights[row];
    if (!(entries[i + 1] & NEW_VALUE)) continue;
    const merit = sum - xLogX(leftWeight) - xLogX(whole[WEIGHT] - leftWeight);
    if (merit > bar) bar = sink.take(i + 1, merit);
  }
};

const entropy: Criterion = {
  steepest: (rows) => Math.log2(rows) + Math.LOG2E,
  merit(tally) {
    let sum = -xLogX(tally[WEIGHT]);
    for (let i = SUMS; i < tally.length; i++) sum += xLogX(tally[i]);
    return sum;
  },
  sweep(node, first, last, left, whole, sink) {
    if (node.weights) sweepWeightedEntropy(node, first, last, left, whole, sink);
    else sweepCountedEntropy(node, first, last, left, whole, sink);
  },
};

const error: Criterion = {
  steepest: () => 1,
  merit: (tally) => Math.max(...tally.subarray(SUMS)),
  sweep({ slice: { entries }, labels, weights }, first, last, left, whole, sink) {
    for (let i = first - 1; i < last; i++) {
      const row = entries[i] >> 1;
      left[SUMS + labels[row]] += weights === undefined ? 1 : weights[row];
      if (!(entries[i + 1] & NEW_VALUE)) continue;
      let mostLeft = 0;
      let mostRight = 0;
      for (let label = SUMS; label < left.length; label++) {
        mostLeft = Math.max(mostLeft, left[label]);
        mostRight = Math.max(mostRight, whole[label] - left[label]);
      }
      if (mostLeft + mostRight > sink.bar) sink.take(i + 1, mostLeft + mostRight);
    }
  },
};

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
        const one = sum + (targets[entries[i] >> 1] - mean - shift);
        const two = one + (targets[entries[i + 1] >> 1] - mean - shift);
        const three = two + (targets[entries[i + 2] >> 1] - mean - shift);
        const four = three + (targets[entries[i + 3] >> 1] - mean - shift);
        const limit = bar * (leftWeight + 1) * (total - leftWeight - 4);
        if (one * one < limit && two * two < limit && three * three < limit && four * four < limit) {
          sum = four;
          leftWeight += 4;
          i += 4;
          continue;
        }
      }
      for (const end = Math.min(last, i + 8); i < end; i++) {
        const row = entries[i] >> 1;
        const weight = weights === undefined ? 1 : weights[row];
        sum += weight * (targets[row] - mean - shift);
        leftWeight += weight;
        const balance = leftWeight * (total - leftWeight);
        if (sum * sum > bar * balance && entries[i + 1] & NEW_VALUE) {
          bar = (sink.take(i + 1, unsplit + total * varianceMerit(sum, balance)) - unsplit) / total;
        }
      }
    }
  },
};

export const CRITERIA: Record<CriterionName, Criterion> = { gini, entropy, error, variance };
