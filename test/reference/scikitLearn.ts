import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { settingsOf } from '../../src/learn/fit/settings';
import { Builder, isOpen } from '../../src/learn/grow/builder';
import { datasetOf } from '../../src/learn/grow/dataset';
import { growthOf } from '../../src/learn/grow/growth';
import { sortRowsHere } from '../../src/learn/parallel/sortRows';
import { pruneAtPrice } from '../../src/learn/prune/costComplexity';
import { weightOf } from '../../src/model/node';
import { Tree } from '../../src/model/tree';
import { nodesOf } from '../unit/engine/tables';

const isFeature = ({ schema }) => schema.used;

/** The table as scikit-learn sees it: categories as their codes, and every feature rounded to float32. */
export function asScikitLearnSees(table) {
  const columns = table.columns.map((column) =>
    isFeature(column)
      ? {
          schema: { ...column.schema, type: 'number', levels: undefined },
          values: column.values.map(Math.fround),
        }
      : column,
  );
  return { ...table, columns };
}

export function runScikitLearn(table, options) {
  const weights = table.columns.find(({ schema }) => schema.name === options.weight)?.values;
  const input = JSON.stringify({
    ...options,
    features: table.columns.filter(isFeature).map(({ values }) => [...values]),
    targets: [...table.columns[table.target].values],
    weights: weights && [...weights],
  });
  const script = join(import.meta.dirname, 'scikit_learn.py');
  return JSON.parse(
    execFileSync(process.env.DTREE_PYTHON ?? 'python3', [script], { input, maxBuffer: 2 ** 30 }),
  );
}

function treeOf(answer, table) {
  const columns = table.columns.flatMap((column, index) => (isFeature(column) ? index : []));
  return Tree.of(
    answer.nodes.map(([samples, weight, impurity, feature, threshold, missing]) => ({
      samples,
      weight,
      mean: NaN,
      impurity: Math.max(0, impurity),
      split: feature < 0 ? undefined : { column: columns[feature], threshold, missing, otherwise: 0 },
    })),
  );
}

function impurityBelow(tree, node) {
  const parts = tree.children(node).map((child) => weightOf(tree.node(child)) * tree.node(child).impurity);
  return parts.length > 0 ? (parts[0] + parts[1]) / weightOf(tree.node(node)) : tree.node(node).impurity;
}

/**
 * Runs our search at every node of scikit-learn's tree. Where another split gains the same, it is a tie, and
 * the walk goes on down scikit-learn's.
 */
export function compareSplits(table, options, answer) {
  const theirs = treeOf(answer, table);
  const data = datasetOf(table, options);
  const settings = settingsOf(
    { ...options, prune: 'none' },
    data.classCount ? 'classification' : 'regression',
    table.rowCount,
  );
  const root = sortRowsHere(data, Int32Array.from(table.lines.keys()));
  const builder = new Builder(growthOf(data, settings, root), root.count);
  const close = (a, b) => Math.abs(a - b) <= 1e-9 * theirs.node(0).impurity;
  const result = { same: 0, ties: 0, differences: [] };
  const pending = [builder.bud(root, 0)];
  nodesOf(theirs).forEach(({ samples, impurity, split }, index) => {
    const bud = pending.pop();
    if (isOpen(bud)) builder.search.searchForWinner(bud.slice, bud.node);
    const feature = isOpen(bud) ? builder.search.choose() : -1;
    const ourGain = feature < 0 ? 0 : builder.search.candidates[feature].gain;
    const theirGain = impurity - impurityBelow(theirs, index);
    if (bud.node.samples !== samples || !close(bud.node.impurity, impurity) || !close(ourGain, theirGain)) {
      result.differences.push(
        `${samples} rows: impurity ${bud.node.impurity} and gain ${ourGain}, against ${impurity} and ${theirGain}`,
      );
    } else if (split && feature >= 0) {
      const { column, threshold = Number.MAX_VALUE } = builder.search.splitOf(feature);
      const same =
        column === split.column && Math.abs(threshold - split.threshold) <= 1e-12 * Math.abs(threshold);
      result[same ? 'same' : 'ties']++;
    }
    if (!split) return;
    const { children } = builder.divide(bud, split);
    builder.moveLists(bud, children);
    pending.push(...children.reverse());
  });
  return result;
}

/** Prunes scikit-learn's own tree with our code, so that ties cannot excuse a difference, at up to 200 alphas. */
export function comparePruningPath(table, answer) {
  const { alphas, impurities } = answer;
  const tree = treeOf(answer, table);
  const scale = tree.node(0).impurity;
  const steps = [...alphas.keys()].filter(
    (step) => !(alphas[step + 1] - alphas[step] < 1e-6 * alphas[step] + 1e-13 * scale),
  );
  const tried = steps.filter((_, index) => (steps.length - 1 - index) % Math.ceil(steps.length / 200) === 0);
  const differences = tried.flatMap((step) => {
    const alpha = (alphas[step] + (alphas[step + 1] ?? 2 * alphas[step])) / 2;
    const leaves = nodesOf(pruneAtPrice(tree, 'impurity', alpha, 'cost-complexity')).filter(
      ({ split }) => !split,
    );
    const impurity = leaves.reduce((sum, leaf) => sum + leaf.weight * leaf.impurity, 0) / tree.node(0).weight;
    return Math.abs(impurity - impurities[step]) <= 1e-9 * scale
      ? []
      : `alpha ${alpha}: ${impurity} against ${impurities[step]}`;
  });
  return { alphas: tried.length, differences };
}
