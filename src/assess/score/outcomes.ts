import { answerAt, errorOf } from '../../model/answer';
import type { HeldOut } from '../../model/nodeSchema';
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
    private readonly values: readonly Float64Array[],
    readonly actual: Float64Array,
  ) {
    this.predicted = new Float64Array(actual.length).fill(NaN);
    this.baseline = new Float64Array(actual.length);
    this.chance = new Float64Array(actual.length);
  }

  /** Scores a tree on these rows, and returns how it did at each node. */
  add(tree: Tree, rows: Iterable<number>): HeldOut[] {
    const predictor = new Predictor(tree);
    const baseline = answerAt(tree, 0).value;
    const samples = new Float64Array(tree.nodes.length);
    const errors = new Float64Array(tree.nodes.length);
    let row = 0;
    const valueOf = (column: number): number => this.values[column][row];
    for (row of rows) {
      const prediction = predictor.predict(valueOf);
      this.rows.push(row);
      this.predicted[row] = prediction.value;
      this.baseline[row] = baseline;
      this.chance[row] = prediction.probabilities.length > 1 ? prediction.probabilities[1] : 0;
      const error = errorOf(prediction, this.actual[row]);
      for (const { leaf, share } of prediction.arrivals) {
        samples[leaf] += share;
        errors[leaf] += share * error;
      }
    }
    for (let node = samples.length - 1; node > 0; node--) {
      samples[tree.parent[node]] += samples[node];
      errors[tree.parent[node]] += errors[node];
    }
    return tree.nodes.map(({ mean }, node) => {
      const error = errors[node] / (samples[node] || 1);
      return { samples: samples[node], error: mean === undefined ? error : Math.sqrt(error) };
    });
  }
}
