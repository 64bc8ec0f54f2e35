import { answerAt } from '../model/answer';
import { trainingOf, type Model } from '../model/model';
import type { HeldOut, TreeNode } from '../model/node';
import type { Tree } from '../model/tree';
import { answerLabel, CRITERION_NAMES } from './explain';
import { countOf, formatCount, formatFigure, formatNumber, formatPercent } from './numbers';

type Fact = [name: string, value: string];

/** "150 rows (100%)". */
export function rowsWithShare(tree: Tree, rows: number): string {
  return `${countOf(rows, 'row')} (${formatPercent(rows / tree.stats.samples[0])})`;
}

/** "5% wrong", or "RMSE 1.25". */
export function errorWords(model: Model, error: number): string {
  return model.task === 'regression' ? `RMSE ${formatNumber(error)}` : `${formatPercent(error)} wrong`;
}

/** A node's weight, where it reads differently from its count of rows. */
export function weightWords({ samples, weight = samples }: TreeNode): string | undefined {
  return formatCount(weight) === formatCount(samples) ? undefined : formatCount(weight);
}

/** What a hover card says of a node, apart from its classes. */
export function nodeFacts(model: Model, tree: Tree, index: number, heldOut?: HeldOut): Fact[] {
  const node = tree.node(index);
  const facts: Fact[] = [['Samples', rowsWithShare(tree, node.samples)]];
  const weight = weightWords(node);
  if (weight) facts.push(['Weight', weight]);
  facts.push(['Prediction', answerLabel(model, answerAt(tree, index))]);
  if (node.mean !== undefined) {
    facts.push(['Mean ± SD', `${formatNumber(node.mean)} ± ${formatNumber(Math.sqrt(node.impurity))}`]);
  }
  facts.push([CRITERION_NAMES[trainingOf(model).settings.criterion], formatFigure(node.impurity)]);
  facts.push([
    'Gain',
    node.gain === undefined ? `none${node.stop ? ' (a leaf)' : ''}` : formatFigure(node.gain),
  ]);
  if (heldOut) {
    if (node.samples > 0) facts.push(['Training', errorWords(model, trainingError(model, tree, index))]);
    const error = heldOut.samples > 0 ? `, ${errorWords(model, heldOut.error)}` : '';
    facts.push(['Held out', countOf(heldOut.samples, 'row') + error]);
  }
  return facts;
}

/** How many of a leaf's training rows it gets wrong or, for regression, their squared error. */
export function leafLoss(tree: Tree, leaf: number): number {
  const { samples, counts, impurity } = tree.node(leaf);
  return counts ? samples - counts[answerAt(tree, leaf).value] : samples * impurity;
}

/** The error of the leaves under a node on their own training rows. */
export function trainingError(model: Model, tree: Tree, index: number): number {
  let loss = 0;
  for (let leaf = index; leaf < tree.end[index]; leaf++) {
    if (tree.isLeaf(leaf)) loss += leafLoss(tree, leaf);
  }
  const mean = Math.max(0, loss) / tree.stats.samples[index];
  return model.task === 'regression' ? Math.sqrt(mean) : mean;
}
