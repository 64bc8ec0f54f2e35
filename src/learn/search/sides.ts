import type { Criterion } from './criteria';
import type { NodeRows } from './nodeRows';
import { clear, type Tally } from './tally';
import type { ValueTallies } from './valueTallies';

/** The two sides of a split of value tallies, which change one slot at a time. */
export class Sides {
  /** Narrow, like the slots. */
  left: Tally = new Float64Array(0);
  right: Tally = this.left;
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

  get merit(): number {
    return this.criterion.merit(this.left) + this.criterion.merit(this.right);
  }
}
