import { rateAt } from '../assess/rates/segments';
import { answerAt, focusOf } from '../model/answer';
import type { Model } from '../model/model';
import type { HeldOut, TreeNode } from '../model/node';
import type { Tree } from '../model/tree';
import { bulkOf, bulkWords, countsRows } from './bulk';
import { answerLabel, CRITERION_NAMES, isByWeight } from './explain';
import { countOf, formatAmount, formatCount, formatFigure, formatNumber, formatPercent } from './numbers';
import { intervalWords, rateTitle } from './rates';

type Fact = [name: string, value: string];

/** "150 rows (100%)". */
export function rowsWithShare(tree: Tree, rows: number): string {
  return `${bulkWords(tree, rows)} (${formatPercent(rows / bulkOf(tree)[0])})`;
}

/** "5% wrong", or "RMSE 1.25". */
export function errorWords(model: Model, error: number): string {
  return model.task === 'regression'
    ? `RMSE ${formatAmount(model, error, true)}`
    : `${formatPercent(error)} wrong`;
}

/** A node's weight, where it reads differently from its count of rows. */
export function weightWords({ samples, weight = samples }: TreeNode): string | undefined {
  return Number.isNaN(samples) || formatCount(weight) === formatCount(samples)
    ? undefined
    : formatCount(weight);
}

/** What a hover card says of a node, apart from its classes. */
export function nodeFacts(model: Model, tree: Tree, index: number, heldOut?: HeldOut): Fact[] {
  if (!model.training) return libraryFacts(model, tree, index, heldOut);
  const node = tree.node(index);
  const facts: Fact[] = [['Samples', rowsWithShare(tree, node.samples)]];
  const weight = weightWords(node);
  if (weight) facts.push(['Weight', weight]);
  facts.push(['Prediction', answerLabel(model, answerAt(tree, index))], ...rateFacts(model, tree, index));
  if (node.mean !== undefined) {
    facts.push([
      'Mean ± SD',
      `${formatAmount(model, node.mean)} ± ${formatAmount(model, Math.sqrt(node.impurity), true)}`,
    ]);
  }
  facts.push([CRITERION_NAMES[model.training.settings.criterion], formatFigure(node.impurity)]);
  facts.push([
    'Gain',
    node.gain === undefined ? `none${node.stop ? ' (a leaf)' : ''}` : formatFigure(node.gain),
  ]);
  if (heldOut) {
    if (node.samples > 0) facts.push(['Training', errorWords(model, trainingError(model, tree, index))]);
    facts.push(heldOutFact(model, heldOut));
  }
  return facts;
}

/** The focus class's rate at a node or, with no focus, a leaf's share of the class that it predicts. */
export function rateFacts(model: Model, tree: Tree, node: number): Fact[] {
  const focus = focusOf(model);
  if (!tree.hasClasses || tree.stats.samples[node] === 0 || (focus === undefined && !tree.isLeaf(node)))
    return [];
  const label = focus ?? answerAt(tree, node).value;
  const figures = rateAt(tree, node, label);
  const interval = intervalWords(model, figures);
  const rate = `${formatPercent(figures.rate)}${focus === undefined && isByWeight(tree) ? ' by weight' : ''}${interval ? ` (${interval})` : ''}`;
  return [[focus === undefined ? 'Its share' : rateTitle(model, label), rate]];
}

function heldOutFact(model: Model, { samples, error }: HeldOut): Fact {
  return ['Held out', countOf(samples, 'row') + (samples > 0 ? `, ${errorWords(model, error)}` : '')];
}

/** The same for a tree that we did not train: what its file holds, and what it lacks. */
function libraryFacts(model: Model, tree: Tree, index: number, heldOut?: HeldOut): Fact[] {
  const node = tree.node(index);
  const { library = 'its library', criterion } = model.origin ?? {};
  const lacking = `not kept by ${library}`;
  const figure = (value: number): string => (Number.isNaN(value) ? lacking : formatFigure(value));
  const share = formatPercent(bulkOf(tree)[index] / bulkOf(tree)[0]);
  const facts: Fact[] = [['Samples', countsRows(tree) ? rowsWithShare(tree, node.samples) : lacking]];
  if (!countsRows(tree)) facts.push(['Cover', `${formatNumber(tree.weight(index))} (${share})`]);
  const weight = weightWords(node);
  if (weight) facts.push(['Weight', weight]);
  const adds = model.task === 'regression' && node.mean === undefined;
  facts.push(
    [
      adds ? (node.split ? 'Adds on average' : 'Adds') : 'Prediction',
      answerLabel(model, answerAt(tree, index)),
    ],
    [criterion ? CRITERION_NAMES[criterion] : 'Impurity', figure(node.impurity)],
    ['Gain', node.gain === undefined ? 'none (a leaf)' : figure(node.gain)],
  );
  return heldOut ? [...facts, heldOutFact(model, heldOut)] : facts;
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
