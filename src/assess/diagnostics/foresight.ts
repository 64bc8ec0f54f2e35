import { countWhile, keepRows } from '../../base/arrays';
import { rowsSortedBy } from '../../learn/grow/sorter';

const NEIGHBOURS = 4;

/** Measures how well single columns foretell the target on a sample of rows. */
export class Foresight {
  /** The error of always answering with the commonest class or the mean: wrong rows, or summed squares. */
  readonly baselineError: number;

  constructor(
    private readonly rows: Int32Array,
    private readonly targets: Float64Array,
    private readonly isClass: boolean,
  ) {
    this.baselineError = this.groupError(rows);
  }

  /**
   * The share of the baseline's error that goes away when each row is predicted from the few other rows
   * nearest to it in this column. A row never predicts itself, so an identifier scores no better than chance.
   * It gives up once the share is sure to be under `least`.
   */
  ofValues(values: Float64Array, least = -Infinity): number {
    const { rows, targets } = this;
    const sorted = rowsSortedBy(values, rows);
    const knownCount = countWhile(sorted.length, (place) => !Number.isNaN(values[sorted[place]]));
    const known = sorted.subarray(0, knownCount);
    let error = this.groupError(sorted.subarray(known.length));
    if (known.length === 1) return 0;
    const nearest = new Int32Array(Math.max(0, Math.min(NEIGHBOURS, known.length - 1)));
    for (let at = 0; at < known.length && 1 - error / this.baselineError >= least; at++) {
      const row = known[at];
      const distance = (index: number): number =>
        index < 0 || index >= known.length ? NaN : Math.abs(values[known[index]] - values[row]) || 0;
      for (let found = 0, left = at - 1, right = at + 1; found < nearest.length; found++) {
        const takesLeft = right >= known.length || distance(left) <= distance(right);
        nearest[found] = known[takesLeft ? left-- : right++];
      }
      error += this.loss(targets[row], this.answer(nearest));
    }
    return 1 - error / this.baselineError;
  }

  /** The same share, knowing only whether the column is blank. */
  ofBlanks(values: Float64Array): number {
    const errorWhere = (blank: boolean): number =>
      this.groupError(keepRows(this.rows, (place) => Number.isNaN(values[this.rows[place]]) === blank));
    return 1 - (errorWhere(true) + errorWhere(false)) / this.baselineError;
  }

  private groupError(group: Int32Array): number {
    const answer = this.answer(group);
    return group.reduce((sum, row) => sum + this.loss(this.targets[row], answer), 0);
  }

  /** The group's mean, or the class that first reaches its highest count. */
  private answer(group: Int32Array): number {
    const { targets } = this;
    if (!this.isClass) return group.reduce((sum, row) => sum + targets[row], 0) / group.length;
    const counts: number[] = [];
    let best = targets[group[0]];
    for (let i = 0; i < group.length; i++) {
      const label = targets[group[i]];
      counts[label] = (counts[label] ?? 0) + 1;
      if (counts[label] > counts[best]) best = label;
    }
    return best;
  }

  private loss(actual: number, answer: number): number {
    return this.isClass ? Number(actual !== answer) : (actual - answer) ** 2;
  }
}
