import type { Criterion } from './criteria';
import type { NodeRows } from './nodeRows';
import { clear, type Tally } from './tally';
import type { ValueTallies } from './valueTallies';

const ROUNDING = 1e-14;

/** The two sides of a split of value tallies, which change one slot at a time. */
export class Sides {
  /** Narrow, like the slots. */
  left: Tally = new Float64Array(0);
  right: Tally = this.left;
  /** Set when `keepOrder` says no. */
  hasRefused = false;
  private whole: Tally = this.left;
  private readonly byWidth: Tally[][] = [];

  constructor(
    private readonly criterion: Criterion,
    private readonly node: NodeRows,
    private readonly byValue: ValueTallies,
  ) {}

  /** Starts with some of the node's rows, all on the right. */
  start(whole: Tally): void {
    const { width } = this.byValue;
    if (this.left.length !== width) {
      const tallies = (this.byWidth[width] ??= [0, 0, 0].map(() => new Float64Array(width)));
      this.left = tallies[0];
      this.right = tallies[1];
      this.whole = tallies[2];
    }
    this.node.narrow(this.whole, whole);
    clear(this.left);
  }

  /** Moves a slot to the left or, with a sign of -1, back. */
  move(slot: number, sign: number): void {
    const { left, right, whole } = this;
    const { tallies, width } = this.byValue;
    for (let i = 0, offset = slot * width; i < width; i++)
      right[i] = whole[i] - (left[i] += sign * tallies[offset + i]);
  }

  /** Whether the sides keep to the node's bounds and, for a cut on this column, to its direction. */
  keepOrder(column?: number): boolean {
    const { node } = this;
    const { monotone } = node.data;
    if (!monotone) return true;
    const [low, high] = node.slice.bounds;
    const [left, right] = [node.rateOf(this.left, monotone.label), node.rateOf(this.right, monotone.label)];
    const slack = ROUNDING * (Math.abs(left) + Math.abs(right));
    const direction = column === undefined ? 0 : monotone.directions[column];
    const isKept =
      Math.min(left, right) >= low - slack &&
      Math.max(left, right) <= high + slack &&
      direction * (right - left) >= -slack;
    this.hasRefused ||= !isKept;
    return isKept;
  }

  get merit(): number {
    return this.criterion.merit(this.left) + this.criterion.merit(this.right);
  }
}
