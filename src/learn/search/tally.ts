import type { TreeNode } from '../../model/node';
import type { Dataset, Labels } from '../grow/dataset';
import type { Slice } from '../grow/slice';
import type { Criterion } from './criteria';

/**
 * A tally sums some rows: their number at `ROWS`, their weight at `WEIGHT`, and from `SUMS` on the weight of
 * each class or, for regression, the weighted differences from the node's mean.
 */
export type Tally = Float64Array;
export const ROWS = 0;
export const WEIGHT = 1;
export const SUMS = 2;

/** Gains closer than this, in units of the node's variance for regression, are a tie. */
const TIE = 1e-12;

/** The node being searched: its rows, and how each adds to a tally. */
export class NodeRows {
  readonly width: number;
  readonly labels: Labels;
  readonly targets: Float64Array;
  readonly total: Tally;
  /** The places in a tally, from `SUMS` on, that these rows add to, so that absent classes cost nothing. */
  readonly fields: Int32Array;
  fieldCount = 0;
  slice!: Slice;
  /** By row. Undefined when all are 1. */
  weights: Float64Array | undefined;
  shares: Float64Array | undefined;
  mean = NaN;
  impurity = NaN;
  /** The merit of `total`. */
  merit = NaN;
  tolerance = TIE;
  meritTolerance = TIE;
  private partialWeights: Float64Array | undefined;
  private partialShares: Float64Array | undefined;

  constructor(
    readonly data: Dataset,
    private readonly criterion: Criterion,
  ) {
    this.width = SUMS + (data.classCount || 1);
    this.labels = data.labels;
    this.targets = data.targets;
    this.total = this.newTally();
    this.fields = new Int32Array(this.width);
  }

  newTally(): Tally {
    return new Float64Array(this.width);
  }

  focus(slice: Slice, node: TreeNode): void {
    this.slice = slice;
    this.mean = node.mean ?? 0;
    this.impurity = node.impurity;
    this.tolerance = node.mean === undefined ? TIE : TIE * node.impurity;
    this.weights = this.data.weights;
    this.shares = undefined;
    if (slice.shares) this.loadShares(slice, slice.shares);
    this.tallyRange(this.total, slice.start, slice.start + slice.count);
    this.findFields();
    this.merit = this.criterion.merit(this.total);
    this.meritTolerance = this.tolerance * this.total[WEIGHT];
  }

  private findFields(): void {
    const { total, fields } = this;
    let count = 0;
    for (let field = SUMS; field < total.length; field++) {
      if (total[field] !== 0 || this.data.classCount === 0) fields[count++] = field;
    }
    this.fieldCount = count;
  }

  /** Empties a tally that holds only rows of this node. */
  empty(tally: Tally): void {
    tally[ROWS] = tally[WEIGHT] = 0;
    for (let i = 0; i < this.fieldCount; i++) tally[this.fields[i]] = 0;
  }

  private loadShares({ entries, start, count }: Slice, shares: Float64Array): void {
    this.weights = this.partialWeights ??= new Float64Array(this.data.rowCount);
    this.shares = this.partialShares ??= new Float64Array(this.data.rowCount);
    for (let i = 0; i < count; i++) {
      const row = entries[start + i] >> 1;
      this.shares[row] = shares[i];
      this.weights[row] = shares[i] * (this.data.weights?.[row] ?? 1);
    }
  }

  /** Adds a row to the tally that starts at `offset`. */
  add(tallies: Float64Array, offset: number, row: number): void {
    const weight = this.weights ? this.weights[row] : 1;
    tallies[offset + ROWS] += this.shares ? this.shares[row] : 1;
    tallies[offset + WEIGHT] += weight;
    if (this.data.classCount > 0) tallies[offset + SUMS + this.labels[row]] += weight;
    else tallies[offset + SUMS] += weight * (this.targets[row] - this.mean);
  }

  /** Sets a tally to the rows between two places in the slice's entries. */
  tallyRange(tally: Tally, from: number, to: number): void {
    clear(tally);
    this.addRange(tally, from, to);
  }

  addRange(tally: Tally, from: number, to: number): void {
    const { entries } = this.slice;
    if (this.weights) {
      for (let i = from; i < to; i++) this.add(tally, 0, entries[i] >> 1);
      return;
    }
    tally[ROWS] += to - from;
    tally[WEIGHT] += to - from;
    if (this.data.classCount > 0) countLabels(tally, entries, from, to, this.labels);
    else tally[SUMS] += sumAbout(this.mean, entries, from, to, this.targets);
  }
}

/** Four at a turn share the arrays' checks. */
function countLabels(tally: Tally, entries: Int32Array, from: number, to: number, labels: Labels): void {
  let i = from;
  for (const odd = from + ((to - from) & 3); i < odd; i++) tally[SUMS + labels[entries[i] >> 1]]++;
  for (; i < to; i += 4) {
    const first = SUMS + labels[entries[i] >> 1];
    const second = SUMS + labels[entries[i + 1] >> 1];
    const third = SUMS + labels[entries[i + 2] >> 1];
    const fourth = SUMS + labels[entries[i + 3] >> 1];
    tally[first]++;
    tally[second]++;
    tally[third]++;
    tally[fourth]++;
  }
}

function sumAbout(
  origin: number,
  entries: Int32Array,
  from: number,
  to: number,
  values: Float64Array,
): number {
  let sum = 0;
  for (let i = from; i < to; i++) sum += values[entries[i] >> 1] - origin;
  return sum;
}

// Tallies are a few numbers long, where these loops beat the built-in methods.

export function clear(tally: Tally): void {
  for (let i = 0; i < tally.length; i++) tally[i] = 0;
}

export function copy(out: Tally, source: Float64Array, offset = 0): void {
  for (let i = 0; i < out.length; i++) out[i] = source[offset + i];
}

export function subtract(out: Tally, whole: Tally, part: Tally): void {
  for (let i = 0; i < out.length; i++) out[i] = whole[i] - part[i];
}

export function accumulate(out: Tally, part: Tally): void {
  for (let i = 0; i < out.length; i++) out[i] += part[i];
}
