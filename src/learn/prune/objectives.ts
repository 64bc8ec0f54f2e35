import { errorOf, type Answer } from '../../model/answer';
import type { TreeNode } from '../../model/nodeSchema';
import { classWeightsOf, weightOf } from '../../model/tree';
import { classImpurity } from '../grow/summarize';

/** What pruning trades against size. */
export interface Objective {
  /** A node's cost as a leaf on its training rows, in units of weight. */
  risk: (node: TreeNode) => number;
  /** The same for `loss`. */
  trainingLoss: (node: TreeNode) => number;
  /** An answer's cost on one new row. */
  loss: (answer: Answer, target: number) => number;
}

function totalImpurity(node: TreeNode): number {
  return weightOf(node) * node.impurity;
}

/** The weight of the rows that a node gets wrong; for regression, their summed squared errors. */
export function trainingErrors(node: TreeNode): number {
  if (node.mean !== undefined) return totalImpurity(node);
  let largest = 0;
  for (const weight of classWeightsOf(node)) largest = Math.max(largest, weight);
  return weightOf(node) - largest;
}

function totalGini(node: TreeNode): number {
  return weightOf(node) * classImpurity('gini', classWeightsOf(node));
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
