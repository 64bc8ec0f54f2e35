import { answerAt, errorOf, type Answer } from '../../model/answer';
import { listAt } from '../../model/nodeArrays';
import type { Tree } from '../../model/tree';
import type { Dataset } from '../grow/dataset';
import { sendDown, sumOverRows } from '../grow/measure';
import { Partitioner } from '../grow/partitioner';
import { sliceOfRows } from '../grow/slice';
import { classImpurity } from '../grow/summarize';

export type Risk = (tree: Tree, node: number) => number;

/** What pruning trades against size. */
export interface Objective {
  /** A node's cost as a leaf on its training rows, in units of weight. */
  risk: Risk;
  /** The same for `loss`. */
  trainingLoss: Risk;
  /** An answer's cost on one new row. */
  loss: (answer: Answer, target: number) => number;
}

function totalImpurity(tree: Tree, node: number): number {
  return tree.weight(node) * tree.stats.impurity[node];
}

/** The weight of the rows that a node gets wrong; for regression, their summed squared errors. */
export function trainingErrors(tree: Tree, node: number): number {
  if (!tree.hasClasses) return totalImpurity(tree, node);
  const { value, width } = tree;
  let largest = 0;
  for (let i = node * width; i < (node + 1) * width; i++) if (value[i] > largest) largest = value[i];
  return tree.weight(node) - largest;
}

function totalGini(tree: Tree, node: number): number {
  return tree.weight(node) * classImpurity('gini', listAt(tree.value, node, tree.width));
}

function brierScore({ probabilities }: Answer, target: number): number {
  let sum = 1 - 2 * probabilities[target];
  for (const probability of probabilities) sum += probability * probability;
  return sum;
}

export const OBJECTIVES = {
  /** scikit-learn's cost-complexity. */
  impurity: { risk: totalImpurity, trainingLoss: trainingErrors, loss: errorOf },
  errors: { risk: trainingErrors, trainingLoss: trainingErrors, loss: errorOf },
  /** Rewards good probabilities, even where the likeliest class does not change. */
  brier: { risk: totalGini, trainingLoss: totalGini, loss: brierScore },
} satisfies Record<string, Objective>;

export type ObjectiveName = keyof typeof OBJECTIVES;

export function risksOf(tree: Tree, risk: Risk): Float64Array {
  const risks = new Float64Array(tree.size);
  for (let node = 0; node < tree.size; node++) risks[node] = risk(tree, node);
  return risks;
}

/** For each node, the loss on those of the rows that reach it, if it were a leaf. */
export function lossesAsLeaves(
  tree: Tree,
  { loss }: Objective,
  data: Dataset,
  rows: Int32Array,
): Float64Array {
  const losses = new Float64Array(tree.size);
  sendDown(tree, new Partitioner(data, rows.length), sliceOfRows(rows), 'as-trained', (node, slice) => {
    if (slice.count === 0) return false;
    const answer = answerAt(tree, node);
    losses[node] = sumOverRows(slice, data.weights, (row) => loss(answer, data.targets[row]));
    return true;
  });
  return losses;
}
