import type { CriterionName, TreeNode } from '../model/schema';
import { weightOf } from '../model/tree';
import type { Dataset } from './dataset';
import type { Slice } from './slice';

type ClassCriterion = Exclude<CriterionName, 'variance'>;

/** The textbook formulas, as sums over each class's share, for the figures that users see. */
const IMPURITIES: Record<ClassCriterion, (weights: readonly number[], total: number) => number> = {
  gini: (weights, total) =>
    weights.reduce((sum, weight) => sum + (weight / total) * ((total - weight) / total), 0),
  entropy: (weights, total) =>
    weights.reduce(
      (sum, weight) => (weight > 0 ? sum + (weight / total) * Math.log2(total / weight) : sum),
      0,
    ),
  error: (weights, total) => (total - Math.max(...weights)) / total,
};

export function classImpurity(criterion: ClassCriterion, weights: readonly number[]): number {
  const total = sum(weights);
  return total > 0 ? IMPURITIES[criterion](weights, total) : 0;
}

function sum(values: readonly number[]): number {
  let total = 0;
  for (const value of values) total += value;
  return total;
}

/** The figures of the node that holds a slice. */
export function summarize(data: Dataset, criterion: CriterionName, slice: Slice): TreeNode {
  if (criterion === 'variance') return summarizeNumbers(data, slice);
  const counts = countClasses(data, slice, undefined);
  if (!data.weights) return { samples: sum(counts), counts, impurity: classImpurity(criterion, counts) };
  const weights = countClasses(data, slice, data.weights);
  return {
    samples: sum(counts),
    weight: sum(weights),
    counts,
    weights,
    impurity: classImpurity(criterion, weights),
  };
}

function countClasses(
  { labels, classCount }: Dataset,
  slice: Slice,
  weights: Float64Array | undefined,
): number[] {
  const { entries, start, count, shares } = slice;
  const counts = new Array<number>(classCount).fill(0);
  for (let i = 0; i < count; i++) {
    const row = entries[start + i] >> 1;
    counts[labels[row]] += (shares ? shares[i] : 1) * (weights ? weights[row] : 1);
  }
  return counts;
}

/** Works on differences from the first target, so that a constant is exact and a large offset costs no digits. */
function summarizeNumbers({ targets, weights }: Dataset, { entries, start, count }: Slice): TreeNode {
  const origin = count > 0 ? targets[entries[start] >> 1] : 0;
  let weight = 0;
  let total = 0;
  for (let i = start; i < start + count; i++) {
    const row = entries[i] >> 1;
    const rowWeight = weights ? weights[row] : 1;
    weight += rowWeight;
    total += rowWeight * (targets[row] - origin);
  }
  const offset = total / (weight || 1);
  let squares = 0;
  for (let i = start; i < start + count; i++) {
    const row = entries[i] >> 1;
    const difference = targets[row] - origin - offset;
    squares += (weights ? weights[row] : 1) * difference * difference;
  }
  const mean = origin + offset;
  const impurity = squares / (weight || 1);
  return weights ? { samples: count, weight, mean, impurity } : { samples: count, mean, impurity };
}

/** A node's impurity less its children's weighted mean. */
export function gainOf(node: TreeNode, children: readonly TreeNode[]): number {
  let gain = 0;
  for (const child of children) gain += weightOf(child) * (node.impurity - child.impurity);
  // No split raises a concave impurity, so anything at or below rounding error is zero.
  return gain > 1e-14 * node.impurity * weightOf(node) ? gain / weightOf(node) : 0;
}
