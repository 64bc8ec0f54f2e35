import { classWeightsOf, weightOf, type TreeNode } from '../../model/node';
import type { Dataset, Labels } from '../grow/dataset';
import { rowOf, type Slice } from '../grow/slice';
import { clear, ROWS, SUMS, WEIGHT, type Tally } from './tally';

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
  /** Once `gather` has run, by place in the slice: the row, and its class's field among those in use or its residual. */
  rows = new Int32Array(0);
  narrowFields = new Uint16Array(0);
  residuals = new Float64Array(0);
  private isGathered = false;
  private readonly narrowFieldOf: Uint16Array;
  private partialWeights: Float64Array | undefined;
  private partialShares: Float64Array | undefined;

  constructor(
    readonly data: Dataset,
    private readonly meritOf: (tally: Tally) => number,
  ) {
    this.width = SUMS + (data.classCount || 1);
    this.labels = data.labels;
    this.targets = data.targets;
    this.total = this.newTally();
    this.narrowFieldOf = new Uint16Array(this.width);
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
    this.isGathered = false;
    const { total } = this;
    const classes = classWeightsOf(node);
    if (classes.length === 0) this.tallyRange(total, slice.start, slice.start + slice.count);
    total[ROWS] = node.samples;
    total[WEIGHT] = weightOf(node);
    for (let label = 0; label < classes.length; label++) total[SUMS + label] = classes[label];
    this.findFields();
    this.merit = this.meritOf(this.total);
    this.meritTolerance = this.tolerance * this.total[WEIGHT];
  }

  private findFields(): void {
    const { total, fields } = this;
    let count = 0;
    for (let field = SUMS; field < total.length; field++) {
      this.narrowFieldOf[field] = SUMS + count;
      if (total[field] !== 0 || this.data.classCount === 0) fields[count++] = field;
    }
    this.fieldCount = count;
  }

  /** Reads once, in order, what the tallies of every feature need of the rows. */
  gather(): void {
    if (this.isGathered) return;
    this.isGathered = true;
    const { entries, start, count } = this.slice;
    const isClass = this.data.classCount > 0;
    if (this.rows.length < count) {
      this.rows = new Int32Array(count);
      if (isClass) this.narrowFields = new Uint16Array(count);
      else this.residuals = new Float64Array(count);
    }
    const { rows, narrowFields, narrowFieldOf, residuals, labels, targets, mean } = this;
    for (let i = 0; i < count; i++) {
      const row = (rows[i] = rowOf(entries[start + i]));
      if (isClass) narrowFields[i] = narrowFieldOf[SUMS + labels[row]];
      else residuals[i] = targets[row] - mean;
    }
  }

  /** The mean of a narrow tally, or its rate of a class. */
  rateOf(tally: Tally, label: number): number {
    if (this.data.classCount === 0) return this.mean + tally[SUMS] / tally[WEIGHT];
    return this.total[SUMS + label] === 0 ? 0 : tally[this.narrowFieldOf[SUMS + label]] / tally[WEIGHT];
  }

  /** Copies a tally of these rows, less the fields that they do not use. */
  narrow(out: Tally, tally: Tally): void {
    out[ROWS] = tally[ROWS];
    out[WEIGHT] = tally[WEIGHT];
    for (let i = 0; i < this.fieldCount; i++) out[SUMS + i] = tally[this.fields[i]];
  }

  /** The reverse, from a narrow tally that starts at `offset`. */
  widen(out: Tally, tallies: Float64Array, offset: number): void {
    clear(out);
    out[ROWS] = tallies[offset + ROWS];
    out[WEIGHT] = tallies[offset + WEIGHT];
    for (let i = 0; i < this.fieldCount; i++) out[this.fields[i]] = tallies[offset + SUMS + i];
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
      const row = rowOf(entries[start + i]);
      this.shares[row] = shares[i];
      this.weights[row] = shares[i] * (this.data.weights?.[row] ?? 1);
    }
  }

  private add(tally: Tally, row: number, weight: number): void {
    tally[ROWS] += this.shares ? this.shares[row] : 1;
    tally[WEIGHT] += weight;
    if (this.data.classCount > 0) tally[SUMS + this.labels[row]] += weight;
    else tally[SUMS] += weight * (this.targets[row] - this.mean);
  }

  /** Sets a tally to the rows between two places in the slice's entries. */
  tallyRange(tally: Tally, from: number, to: number): void {
    clear(tally);
    this.addRange(tally, from, to);
  }

  addRange(tally: Tally, from: number, to: number): void {
    const { entries } = this.slice;
    if (this.weights) {
      for (let i = from; i < to; i++) this.add(tally, rowOf(entries[i]), this.weights[rowOf(entries[i])]);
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
  for (const odd = from + ((to - from) & 3); i < odd; i++) tally[SUMS + labels[rowOf(entries[i])]]++;
  for (; i < to; i += 4) {
    const first = SUMS + labels[rowOf(entries[i])];
    const second = SUMS + labels[rowOf(entries[i + 1])];
    const third = SUMS + labels[rowOf(entries[i + 2])];
    const fourth = SUMS + labels[rowOf(entries[i + 3])];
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
  for (let i = from; i < to; i++) sum += values[rowOf(entries[i])] - origin;
  return sum;
}
