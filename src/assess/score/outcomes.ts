import { answerAt } from '../../model/answer';
import { Predictor } from '../../model/predictor';
import type { Tree } from '../../model/tree';

/** What trees said about rows that they had not seen. Each array is by table row. */
export class Outcomes {
  /** NaN for a row that was not scored. */
  readonly predicted: Float64Array;
  /** What the tree's root alone would have said. */
  readonly baseline: Float64Array;
  /** The probability given to the second class. */
  readonly chance: Float64Array;
  readonly rows: number[] = [];

  constructor(
    readonly values: readonly Float64Array[],
    readonly actual: Float64Array,
  ) {
    this.predicted = new Float64Array(actual.length).fill(NaN);
    this.baseline = new Float64Array(actual.length);
    this.chance = new Float64Array(actual.length);
  }

  /** Scores a tree on these rows. */
  add(tree: Tree, rows: Iterable<number>): void {
    const predictor = new Predictor(tree);
    const baseline = answerAt(tree, 0).value;
    let row = 0;
    const valueOf = (column: number): number => this.values[column][row];
    for (row of rows) {
      const prediction = predictor.predict(valueOf);
      this.rows.push(row);
      this.predicted[row] = prediction.value;
      this.baseline[row] = baseline;
      this.chance[row] = prediction.probabilities.length > 1 ? prediction.probabilities[1] : 0;
    }
  }
}
