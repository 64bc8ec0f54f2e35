import { sum } from '../base/arrays';
import { classWeightsOf, weightOf, type TreeNode } from './node';
import { listAt } from './nodeArrays';
import type { Tree } from './tree';

export interface Answer {
  /** A class's index, or the mean for regression. */
  value: number;
  /** One for each class; empty for regression. */
  probabilities: number[];
}

/** Shares of a whole this close count as equal, so that rounding never decides between classes. */
export const CLASS_TIE = 1e-12;

/** The likeliest class; the first of those that tie. */
export function likeliestClass(probabilities: readonly number[]): number {
  let best = 0;
  for (let label = 1; label < probabilities.length; label++) {
    if (probabilities[label] > probabilities[best] + CLASS_TIE) best = label;
  }
  return best;
}

/** What a node predicts. One that no training row reached answers as its parent does. */
export function answerAt(tree: Tree, index: number): Answer {
  let source = index;
  while (!tree.arrays.value && tree.weight(source) === 0 && source > 0) source = tree.parent[source];
  if (!tree.hasClasses) return { value: tree.value[source], probabilities: [] };
  const probabilities = listAt(tree.value, source, tree.width);
  const total = sum(probabilities);
  for (let label = 0; label < probabilities.length; label++) probabilities[label] /= total;
  return { value: likeliestClass(probabilities), probabilities };
}

/** What a node that has rows predicts. */
export function answerOf(node: TreeNode): Answer {
  const probabilities = classWeightsOf(node).map((weight) => weight / weightOf(node));
  return { value: node.mean ?? likeliestClass(probabilities), probabilities };
}

/** 1 for a wrong class and 0 for the right one; for regression, the squared error. */
export function errorOf({ value, probabilities }: Answer, actual: number): number {
  return probabilities.length === 0 ? (value - actual) ** 2 : Number(value !== actual);
}
