import { NEW_VALUE } from '../grow/slice';
import type { CriterionName } from '../model/schema';
import { SUMS, WEIGHT, type NodeRows, type Tally } from './tally';

/** The cuts that a sweep passed: each one's first entry on the right, and the sum of its two sides' merits. */
export interface Cuts {
  places: Int32Array;
  merits: Float64Array;
}

export interface Criterion {
  /** Minus weight times impurity, up to a term that is the same however the rows are divided. */
  merit(tally: Tally): number;
  /**
   * Moves the entries from `from` to `to` from the right tally to the left, updating their merits in constant
   * time, and notes each cut between two of them. Returns how many there were, and spoils both tallies.
   */
  sweep(node: NodeRows, from: number, to: number, left: Tally, right: Tally, cuts: Cuts): number;
}

function sumOfSquares(tally: Tally): number {
  let sum = 0;
  for (let i = SUMS; i < tally.length; i++) sum += tally[i] * tally[i];
  return sum;
}

/** Cancellation can leave a light side with more than its weight squared, which no real side has. */
function giniMerit(squares: number, weight: number): number {
  const merit = squares / weight;
  return merit < weight ? merit : weight;
}

const gini: Criterion = {
  merit: (tally) => giniMerit(sumOfSquares(tally), tally[WEIGHT]),
  sweep({ slice: { entries }, labels, weights }, from, to, left, right, { places, merits }) {
    let leftWeight = left[WEIGHT];
    let rightWeight = right[WEIGHT];
    let leftSquares = sumOfSquares(left);
    let rightSquares = sumOfSquares(right);
    let count = 0;
    let entry = entries[from];
    for (let i = from + 1; i < to; i++) {
      const row = entry >> 1;
      const label = SUMS + labels[row];
      const weight = weights === undefined ? 1 : weights[row];
      const onLeft = left[label];
      const onRight = right[label];
      left[label] = onLeft + weight;
      right[label] = onRight - weight;
      leftSquares += weight * (onLeft + onLeft + weight);
      rightSquares -= weight * (onRight + onRight - weight);
      leftWeight += weight;
      rightWeight -= weight;
      entry = entries[i];
      if (entry & NEW_VALUE) {
        places[count] = i;
        merits[count++] =
          leftSquares / leftWeight +
          (weights === undefined ? rightSquares / rightWeight : giniMerit(rightSquares, rightWeight));
      }
    }
    return count;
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

function sumOfXLogX(tally: Tally): number {
  let sum = 0;
  for (let i = SUMS; i < tally.length; i++) sum += xLogX(tally[i]);
  return sum;
}

const entropy: Criterion = {
  merit: (tally) => sumOfXLogX(tally) - xLogX(tally[WEIGHT]),
  sweep({ slice, labels, weights }, from, to, left, right, { places, merits }) {
    const { entries } = slice;
    const table = tabulateXLogX(slice.count);
    let leftWeight = left[WEIGHT];
    let rightWeight = right[WEIGHT];
    let sum = sumOfXLogX(left) + sumOfXLogX(right);
    let count = 0;
    let entry = entries[from];
    for (let i = from + 1; i < to; i++) {
      const row = entry >> 1;
      const label = SUMS + labels[row];
      const weight = weights === undefined ? 1 : weights[row];
      const onLeft = left[label];
      const onRight = right[label];
      left[label] = onLeft + weight;
      right[label] = onRight - weight;
      sum +=
        weights === undefined
          ? table[(onLeft | 0) + 1] - table[onLeft | 0] + (table[(onRight | 0) - 1] - table[onRight | 0])
          : xLogX(onLeft + weight) - xLogX(onLeft) + (xLogX(onRight - weight) - xLogX(onRight));
      leftWeight += weight;
      rightWeight -= weight;
      entry = entries[i];
      if (entry & NEW_VALUE) {
        places[count] = i;
        merits[count++] =
          sum -
          (weights === undefined
            ? table[leftWeight | 0] + table[rightWeight | 0]
            : xLogX(leftWeight) + xLogX(rightWeight));
      }
    }
    return count;
  },
};

function largestClass(tally: Tally): number {
  let largest = 0;
  for (let i = SUMS; i < tally.length; i++) if (tally[i] > largest) largest = tally[i];
  return largest;
}

const error: Criterion = {
  merit: largestClass,
  sweep({ slice: { entries }, labels, weights }, from, to, left, right, { places, merits }) {
    let count = 0;
    for (let i = from + 1; i < to; i++) {
      const row = entries[i - 1] >> 1;
      const weight = weights === undefined ? 1 : weights[row];
      left[SUMS + labels[row]] += weight;
      right[SUMS + labels[row]] -= weight;
      if (entries[i] & NEW_VALUE) {
        places[count] = i;
        merits[count++] = largestClass(left) + largestClass(right);
      }
    }
    return count;
  },
};

function varianceMerit(sum: number, weight: number): number {
  return weight > 0 ? (sum * sum) / weight : 0;
}

const variance: Criterion = {
  merit: (tally) => varianceMerit(tally[SUMS], tally[WEIGHT]),
  sweep({ slice: { entries }, targets, weights, mean }, from, to, left, right, { places, merits }) {
    const totalWeight = left[WEIGHT] + right[WEIGHT];
    const totalSum = left[SUMS] + right[SUMS];
    let leftWeight = left[WEIGHT];
    let leftSum = left[SUMS];
    let count = 0;
    let entry = entries[from];
    for (let i = from + 1; i < to; i++) {
      const row = entry >> 1;
      const weight = weights === undefined ? 1 : weights[row];
      leftSum += weight * (targets[row] - mean);
      leftWeight += weight;
      entry = entries[i];
      if (entry & NEW_VALUE) {
        places[count] = i;
        merits[count++] =
          (leftSum * leftSum) / leftWeight + varianceMerit(totalSum - leftSum, totalWeight - leftWeight);
      }
    }
    return count;
  },
};

export const CRITERIA: Record<CriterionName, Criterion> = { gini, entropy, error, variance };
