import { sum } from '../base/arrays';
import { defaultFocus, type Decision } from './decision';
import { classesOf, type Model } from './model';
import { classWeightsOf, type TreeNode } from './node';
import { listAt } from './nodeArrays';
import type { Tree } from './tree';

export interface Answer {
  /** A class's index, by the decision rule, or the mean for regression. */
  value: number;
  /** Each class's rate; empty for regression. Costs, a cut-off and overruling never change them. */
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

/** Costs as shares of the largest, so that `CLASS_TIE` means the same in any currency. */
export function stakesOf(costs: readonly number[]): number[] {
  const largest = Math.max(...costs);
  return costs.map((cost) => cost / largest);
}

/**
 * The one decision rule. A cut-off settles whether it is the focus class. Otherwise it is the class that would cost
 * most to miss or, without costs, the heaviest: `shares` are by weight, where that differs from the rates.
 */
export function decide(
  { focus, costs, cutoff }: Decision,
  rates: readonly number[],
  shares: readonly number[] = rates,
): number {
  const claims = costs ? stakesOf(costs).map((stake, label) => stake * rates[label]) : shares;
  if (cutoff === undefined || focus === undefined) return likeliestClass(claims);
  return rates[focus] >= cutoff - CLASS_TIE ? focus : likeliestClass(claims.with(focus, -1));
}

/** The node whose rows answer for this one: itself, or its nearest ancestor that a training row reached. */
function sourceOf(tree: Tree, index: number): number {
  let source = index;
  while (!tree.arrays.value && tree.weight(source) === 0 && source > 0) source = tree.parent[source];
  return source;
}

function asShares(amounts: number[]): number[] {
  const total = sum(amounts);
  for (let label = 0; label < amounts.length; label++) amounts[label] /= total;
  return amounts;
}

/** Each class's share of a node's weight. Only under `ratesByRows` does it differ from the rates. */
export function weightSharesAt(tree: Tree, index: number): number[] {
  return asShares(listAt(tree.value, sourceOf(tree, index), tree.width));
}

/** Each class's cases at a node, free of weights that only steer. */
export function casesOf(node: TreeNode, { classWeights }: Decision): number[] {
  return classWeights
    ? classWeightsOf(node).map((weight, label) => weight / classWeights[label])
    : [...(node.counts ?? [])];
}

/** The class that a leaf was told to predict, whatever its rates. */
export function overruledTo(tree: Tree, node: number): number | undefined {
  return tree.isLeaf(node) ? tree.arrays.notes[node]?.decides : undefined;
}

/** What a node predicts. */
export function answerAt(tree: Tree, index: number): Answer {
  if (!tree.hasClasses) return { value: tree.value[sourceOf(tree, index)], probabilities: [] };
  const { decision } = tree;
  const shares = weightSharesAt(tree, index);
  const probabilities = decision.ratesByRows
    ? asShares(casesOf(tree.node(sourceOf(tree, index)), decision))
    : shares;
  return { value: overruledTo(tree, index) ?? decide(decision, probabilities, shares), probabilities };
}

/** What a node that has rows would predict in a tree with this rule. */
export function answerOf(node: TreeNode, decision: Decision = {}): Answer {
  const shares = asShares([...classWeightsOf(node)]);
  const probabilities = decision.ratesByRows ? asShares(casesOf(node, decision)) : shares;
  return { value: node.mean ?? decide(decision, probabilities, shares), probabilities };
}

/** The class of interest. Regression has none, and nor have three classes or more until one is chosen. */
export function focusOf(model: Model): number | undefined {
  const [tree] = model.trees;
  const { focus, costs } = tree.decision;
  return focus ?? defaultFocus(classesOf(model), answerAt(tree, 0).probabilities, costs);
}

/** 1 for a wrong class and 0 for the right one; for regression, the squared error. */
export function errorOf({ value, probabilities }: Answer, actual: number): number {
  return probabilities.length === 0 ? (value - actual) ** 2 : Number(value !== actual);
}
