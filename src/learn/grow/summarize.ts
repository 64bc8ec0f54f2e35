import { sum, zeros } from '../../base/arrays';
import { classWeightsOf, weightOf, type TreeNode } from '../../model/node';
import type { CriterionName } from '../../model/training';
import type { Dataset } from './dataset';
import { rowOf, type Slice } from './slice';

type ClassCriterion = Exclude<CriterionName, 'variance'>;

/** The textbook formulas, as sums over each class's share, for the figures that users see. */
const IMPURITIES: Record<ClassCriterion, (weights: readonly number[], total: number) => number> = {
  gini: (weights, total) =>
    weights.reduce((gini, weight) => gini + (weight / total) * ((total - weight) / total), 0),
  entropy: (weights, total) =>
    weights.reduce(
      (bits, weight) => (weight > 0 ? bits + (weight / total) * Math.log2(total / weight) : bits),
      0,
    ),
  error: (weights, total) => (total - Math.max(...weights)) / total,
};

export function classImpurity(criterion: ClassCriterion, weights: readonly number[]): number {
  const total = sum(weights);
  return total > 0 ? IMPURITIES[criterion](weights, total) : 0;
}

/** Every node that the builder makes has this one shape, which keeps the code that reads them fast. */
function newNode(
  samples: number,
  weight: number | undefined,
  counts: number[] | undefined,
  weights: number[] | undefined,
  mean: number | undefined,
  impurity: number,
): TreeNode {
  return {
    samples,
    weight,
    counts,
    weights,
    mean,
    impurity,
    gain: undefined,
    split: undefined,
    stop: undefined,
  };
}

/** The figures of the node that holds a slice. */
export function summarize(data: Dataset, criterion: CriterionName, slice: Slice): TreeNode {
  if (criterion === 'variance') return summarizeNumbers(data, slice);
  const counts = countClasses(data, slice, undefined);
  if (!data.weights)
    return newNode(sum(counts), undefined, counts, undefined, undefined, classImpurity(criterion, counts));
  const weights = countClasses(data, slice, data.weights);
  return newNode(sum(counts), sum(weights), counts, weights, undefined, classImpurity(criterion, weights));
}

/** The figures of an unweighted node's rows, less those of a part. */
export function remainderOf(whole: TreeNode, part: TreeNode, criterion: CriterionName): TreeNode {
  const [all, some] = [classWeightsOf(whole), classWeightsOf(part)];
  const counts = zeros(all.length);
  for (let label = 0; label < all.length; label++) counts[label] = all[label] - some[label];
  return newNode(
    sum(counts),
    undefined,
    counts,
    undefined,
    undefined,
    classImpurity(criterion as ClassCriterion, counts),
  );
}

function countClasses(
  { labels, classCount }: Dataset,
  slice: Slice,
  weights: Float64Array | undefined,
): number[] {
  const { entries, start, count, shares } = slice;
  const counts = zeros(classCount);
  for (let i = 0; i < count; i++) {
    const row = rowOf(entries[start + i]);
    counts[labels[row]] += (shares ? shares[i] : 1) * (weights ? weights[row] : 1);
  }
  return counts;
}

/** Works on differences from the first target, so that a constant is exact and a large offset costs no digits. */
function summarizeNumbers({ targets, weights }: Dataset, slice: Slice): TreeNode {
  const origin = slice.count > 0 ? targets[rowOf(slice.entries[slice.start])] : 0;
  const weight = weights && sumOver(slice, weights, undefined, 0);
  const offset = sumOver(slice, targets, weights, origin) / ((weight ?? slice.count) || 1);
  const impurity = sumOfSquares(slice, targets, weights, origin, offset) / ((weight ?? slice.count) || 1);
  return newNode(slice.count, weight, undefined, undefined, origin + offset, impurity);
}

function sumOver(
  { entries, start, count }: Slice,
  values: Float64Array,
  weights: Float64Array | undefined,
  origin: number,
): number {
  let total = 0;
  for (let i = start; i < start + count; i++) {
    const row = rowOf(entries[i]);
    total += (weights ? weights[row] : 1) * (values[row] - origin);
  }
  return total;
}

function sumOfSquares(
  { entries, start, count }: Slice,
  values: Float64Array,
  weights: Float64Array | undefined,
  origin: number,
  offset: number,
): number {
  let total = 0;
  for (let i = start; i < start + count; i++) {
    const row = rowOf(entries[i]);
    const difference = values[row] - origin - offset;
    total += (weights ? weights[row] : 1) * difference * difference;
  }
  return total;
}

/** A node's impurity less its children's weighted mean. */
export function gainOf(node: TreeNode, children: readonly TreeNode[]): number {
  let gain = 0;
  for (const child of children) gain += weightOf(child) * (node.impurity - child.impurity);
  // No split raises a concave impurity, so anything at or below rounding error is zero.
  return gain > 1e-14 * node.impurity * weightOf(node) ? gain / weightOf(node) : 0;
}
