import { countWhile } from '../../base/arrays';
import type { Answer } from '../../model/answer';
import { costOfMissing, type Decision } from '../../model/decision';
import { Predictor } from '../../model/predictor';
import type { Tree } from '../../model/tree';

/** Rows close in time err together, so an interval takes them as this many stretches. */
const STRETCHES = 16;

/** How the rows of a table hang together. Each array is by table row. */
export interface RowTies {
  /** How many cases a row stands for. */
  counts?: Float64Array;
  /** Equal for the rows of one group, and less than the table's length. */
  groups?: Int32Array;
  /** Given when each test is of a later period. */
  times?: Float64Array;
}

/** What trees said about rows that they had not seen. Each array is by table row. */
export class Outcomes {
  /** NaN for a row that was not scored. */
  readonly predicted: Float64Array;
  /** The probability given to each class. */
  readonly rates: (readonly number[])[];
  /** Which test scored the row. */
  private readonly testOf: Uint8Array;
  rows: number[] = [];
  tests = 0;
  /** The rule of the trees that were scored. */
  decision: Decision = {};

  constructor(
    readonly values: readonly Float64Array[],
    readonly actual: Float64Array,
    private readonly ties: RowTies = {},
  ) {
    this.predicted = new Float64Array(actual.length).fill(NaN);
    this.rates = new Array<number[]>(actual.length).fill([]);
    this.testOf = new Uint8Array(actual.length);
  }

  /** Scores a tree on these rows. */
  add(tree: Tree, rows: Iterable<number>): void {
    const predictor = new Predictor(tree);
    let current = 0;
    const valueOf = (column: number): number => this.values[column][current];
    this.addAnswers((row) => ((current = row), predictor.predict(valueOf)), rows, tree.decision);
  }

  /** The same for any model's answers. */
  addAnswers(answerOf: (row: number) => Answer, rows: Iterable<number>, decision: Decision): void {
    for (const row of rows) {
      const prediction = answerOf(row);
      this.rows.push(row);
      this.predicted[row] = prediction.value;
      this.rates[row] = prediction.probabilities;
      this.testOf[row] = this.tests;
    }
    this.decision = decision;
    this.tests++;
  }

  /** The same outcomes, for some of the rows. */
  only(keeps: (row: number) => boolean): Outcomes {
    return Object.assign(Object.create(this) as Outcomes, { rows: this.rows.filter(keeps) });
  }

  /** How many cases a row stands for. */
  count(row: number): number {
    return this.ties.counts?.[row] ?? 1;
  }

  total(amount: (row: number) => number = () => 1): number {
    let total = 0;
    for (const row of this.rows) total += this.count(row) * amount(row);
    return total;
  }

  mean(amount: (row: number) => number): number {
    return this.total(amount) / this.total();
  }

  loss(row: number, isClass: boolean): number {
    const miss = this.predicted[row] - this.actual[row];
    return isClass ? Number(miss !== 0) : miss * miss;
  }

  cost(row: number): number {
    return this.loss(row, true) * costOfMissing(this.decision, this.actual[row]);
  }

  /** By row, the squared distance from the mean target: that of its own period, if the tests are by time. */
  squaredDeviations(): (row: number) => number {
    const { actual, rows } = this;
    const periodOf = (row: number): number => (this.ties.times ? this.testOf[row] : 0);
    // Differences from one of the values keep a constant target's variance at exactly 0.
    const origin = actual[rows[0]];
    const [sums, sizes] = [new Float64Array(this.tests), new Float64Array(this.tests)];
    for (const row of rows) {
      sums[periodOf(row)] += this.count(row) * (actual[row] - origin);
      sizes[periodOf(row)] += this.count(row);
    }
    return (row) => (actual[row] - origin - sums[periodOf(row)] / sizes[periodOf(row)]) ** 2;
  }

  groupCount(): number {
    const { groups } = this.ties;
    return groups ? new Set(this.rows.map((row) => groups[row])).size : this.rows.length;
  }

  /**
   * The variance of a mean, from each row's deviation from it. Rows of one group or stretch of time count as one
   * draw, and `draws` says how many there are, if that widens it.
   */
  spreadOfMean(
    deviation: (row: number) => number,
    apart?: 'apart from time',
  ): { variance: number; draws?: number } {
    const { groups, times } = this.ties;
    const total = this.total();
    let spread: { variance: number; draws?: number } = {
      variance: this.total((row) => deviation(row) ** 2) / total ** 2,
    };
    for (const drawOf of [
      groups && ((row: number) => groups[row]),
      times && !apart && this.stretches(times),
    ]) {
      if (!drawOf) continue;
      const sums = new Map<number, number>();
      for (const row of this.rows)
        sums.set(drawOf(row), (sums.get(drawOf(row)) ?? 0) + this.count(row) * deviation(row));
      let squares = 0;
      for (const sum of sums.values()) squares += (sum / total) ** 2;
      const variance = (squares * sums.size) / (sums.size - 1);
      if (sums.size > 1 && variance >= spread.variance) spread = { variance, draws: sums.size };
    }
    return spread;
  }

  private stretches(times: Float64Array): (row: number) => number {
    const sorted = Float64Array.from(this.rows, (row) => times[row]).sort();
    const startOf = (stretch: number): number => sorted[Math.floor((stretch * sorted.length) / STRETCHES)];
    return (row) => countWhile(STRETCHES, (stretch) => startOf(stretch) <= times[row]);
  }
}
