import { sum } from '../../../base/arrays';
import { listAt } from '../../../model/nodeArrays';
import { hasBit, type SourceTree } from '../assemble';
import { lastRoundingTo } from '../cuts';
import { NdArray } from '../pickle/numpy';
import { asObject, unexpected, type PyObject } from '../pickle/values';
import { checkLimit } from '../refusals';
import { fitted } from './attributes';

function nodesOf(tree: PyObject): NdArray {
  const nodes = new NdArray(tree.get('nodes'));
  checkLimit(nodes.size, 'nodes');
  return nodes;
}

/** A `DecisionTreeClassifier` or `DecisionTreeRegressor`. Boosting multiplies its values by `rate`. */
export function decisionTree(estimator: PyObject, classCount: number | undefined, rate?: number): SourceTree {
  const tree = asObject(fitted(estimator, 'tree_'));
  const nodes = nodesOf(tree);
  const [left, right, feature, threshold, impurity, samples, weight] = [
    'left_child',
    'right_child',
    'feature',
    'threshold',
    'impurity',
    'n_node_samples',
    'weighted_n_node_samples',
  ].map((field) => nodes.numbers(field));
  // Versions before 1.3 refuse missing values. Later ones send them the larger way if training met none.
  const isLeftLarger = (node: number): boolean => samples[left[node]] > samples[right[node]];
  const missingLeft = nodes.has('missing_go_to_left') ? nodes.numbers('missing_go_to_left') : undefined;
  const stored = new NdArray(tree.get('values'));
  if (stored.size !== nodes.size * (classCount ?? 1)) throw unexpected('a value for each node');
  const values = stored.numbers();
  const isWeighted = weight.some((total, node) => total !== samples[node]);
  const weighted = (node: number): number => weight[node] * impurity[node];

  function answer(
    node: number,
  ): Pick<ReturnType<SourceTree['figures']>, 'value' | 'mean' | 'counts' | 'weights'> {
    if (rate !== undefined) return { value: [values[node] * rate] };
    if (classCount === undefined) return { value: [values[node]], mean: values[node] };
    // These are weights before 1.4, and shares since.
    const amounts = listAt(values, node, classCount);
    const total = sum(amounts);
    const value = amounts.map((amount) => amount / total);
    const weights = value.map((share) => share * weight[node]);
    return isWeighted ? { value, weights } : { value, counts: weights.map(Math.round) };
  }

  return {
    left,
    right,
    metMissing: (node) =>
      !!missingLeft && estimator.name.startsWith('Decision') && !!missingLeft[node] !== isLeftLarger(node),
    question: (node) => ({
      feature: feature[node],
      left: lastRoundingTo(threshold[node]),
      missingLeft: missingLeft ? missingLeft[node] !== 0 : isLeftLarger(node),
    }),
    figures(node) {
      const { value, mean, counts, weights } = answer(node);
      return {
        samples: samples[node],
        weight: isWeighted ? weight[node] : undefined,
        counts,
        weights,
        mean,
        impurity: impurity[node],
        gain:
          left[node] < 0 ? 0 : (weighted(node) - weighted(left[node]) - weighted(right[node])) / weight[node],
        value,
      };
    },
  };
}

const BITS_PER_SET = 256;

/** One of histogram boosting's trees. It compares doubles, and its values have been shrunk already. */
export function histogramTree(predictor: PyObject): SourceTree {
  const nodes = nodesOf(predictor);
  const [value, count, feature, threshold, missingLeft, left, right, gain, isLeaf, isCategory, set] = [
    'value',
    'count',
    'feature_idx',
    'num_threshold',
    'missing_go_to_left',
    'left',
    'right',
    'gain',
    'is_leaf',
    'is_categorical',
    'bitset_idx',
  ].map((field) => nodes.numbers(field));
  const sets = new NdArray(predictor.get('raw_left_cat_bitsets'));
  if (sets.size > (nodes.size * BITS_PER_SET) / 32) throw unexpected("the splits' categories");
  const words = sets.size > 0 ? sets.numbers() : [];
  return {
    left: left.map((child, node) => (isLeaf[node] ? -1 : child)),
    right,
    metMissing: (node) => !!missingLeft[node] !== count[left[node]] > count[right[node]],
    question: (node) => ({
      feature: feature[node],
      left: isCategory[node] ? (code) => hasBit(words, set[node] * BITS_PER_SET + code) : threshold[node],
      missingLeft: missingLeft[node] !== 0,
    }),
    figures: (node) => ({ samples: count[node], impurity: NaN, gain: gain[node], value: [value[node]] }),
  };
}
