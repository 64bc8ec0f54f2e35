import { rateAt } from '../assess/rates/segments';
import { answerAt, type Answer } from '../model/answer';
import { classesOf, type Model } from '../model/model';
import type { Split } from '../model/node';
import type { Prediction, RowValues } from '../model/predictor';
import { branchOf, learnedBranch, SPREAD } from '../model/route';
import type { CriterionName } from '../model/training';
import type { Tree } from '../model/tree';
import type { ColumnSchema } from '../table/columnSchema';
import { bulkOf, bulkWords } from './bulk';
import { branchLabel, listOf } from './conditions';
import { countOf, formatAmount, formatCount, formatPercent, formatValue } from './numbers';
import { ruleTo } from './rule';

export const CRITERION_NAMES: Record<CriterionName, string> = {
  gini: 'Gini impurity',
  entropy: 'Entropy',
  error: 'Classification error',
  variance: 'Variance',
};

/** The class, or the mean rounded for display. */
export function answerLabel(model: Model, answer: Pick<Answer, 'value'>): string {
  return model.task === 'regression' ? formatAmount(model, answer.value) : classesOf(model)[answer.value];
}

const SHORT_NAME = 14;

/** A class where it stands alone or beside figures. One that is a number needs the target's name: "Survived = 0". */
export function classTitle(model: Model, index: number): string {
  const label = classesOf(model)[index];
  const { name } = model.columns[model.target];
  if (!/^[-+]?(0|[1-9]\d*)([.,]\d+)?$/.test(label)) return label;
  return name.length <= SHORT_NAME ? `${name} = ${label}` : `class ${label}`;
}

/** The same for any answer. */
export function answerTitle(model: Model, answer: Pick<Answer, 'value'>): string {
  return model.task === 'regression' ? answerLabel(model, answer) : classTitle(model, answer.value);
}

/** "49 rows of versicolor and 5 of virginica", commonest first. */
export function describeCounts(model: Model, counts: readonly number[]): string {
  const parts = commonestClasses(counts).map(
    (label, at) =>
      `${at === 0 ? countOf(counts[label], 'row') : formatCount(counts[label])} of ${classTitle(model, label)}`,
  );
  return listOf(parts, 'and', 6);
}

/** The classes that have rows, commonest first. */
export function commonestClasses(counts: readonly number[]): number[] {
  return [...counts.keys()].filter((label) => counts[label] > 0).sort((a, b) => counts[b] - counts[a]);
}

/** The predicted class's probability. Regression has none. */
export function confidenceOf(answer: Answer): number | undefined {
  return answer.probabilities.length > 0 ? answer.probabilities[answer.value] : undefined;
}

/** "setosa (98%)", or the mean. */
export function describeAnswer(model: Model, answer: Answer): string {
  const confidence = confidenceOf(answer);
  return answerLabel(model, answer) + (confidence === undefined ? '' : ` (${formatPercent(confidence)})`);
}

/** What a node's answer rests on: "49 of 54 rows, 90.7%, interval 80.1% to 96%", "12 rows, standard deviation 1.5". */
export function describeSupport(model: Model, tree: Tree, node: number): string {
  const { samples, impurity } = tree.node(node);
  if (samples === 0 && !tree.arrays.value) return "no rows, so its parent's answer";
  if (tree.hasClasses) return shareWords(tree, node, answerAt(tree, node).value);
  if (tree.arrays.value) return bulkWords(tree, bulkOf(tree)[node]);
  return `${countOf(samples, 'row')}, standard deviation ${formatAmount(model, Math.sqrt(impurity), true)}`;
}

/** A class's count and share at a node that has rows, with its 95% interval. */
export function shareWords(tree: Tree, node: number, label: number): string {
  const { rows, rate, interval } = rateAt(tree, node, label);
  const share = isByWeight(tree)
    ? `${bulkWords(tree, bulkOf(tree)[node])}, ${formatPercent(rate)} by weight`
    : `${formatCount(rate * rows)} of ${countOf(rows, 'row')}, ${formatPercent(rate)}`;
  return interval ? `${share}, interval ${interval.map(formatPercent).join(' to ')}` : share;
}

/** Whether a tree's rates are shares of weight, as in another library's tree that was fitted with weights. */
export function isByWeight({ stats, decision }: Tree): boolean {
  if (decision.ratesByRows) return decision.classWeights !== undefined;
  return (stats.weight?.[0] ?? stats.samples[0]) !== stats.samples[0];
}

/** The last node that a whole row reaches: its leaf, or the split that spreads it. */
function lastWholeNode(tree: Tree, { arrivals }: Prediction): number {
  const last = arrivals[arrivals.length - 1].leaf;
  let node = arrivals[0].leaf;
  while (tree.end[node] <= last) node = tree.parent[node];
  return node;
}

export function predictionRule(model: Model, tree: Tree, prediction: Prediction, detail?: 'full'): string {
  const node = lastWholeNode(tree, prediction);
  const rule = ruleTo(model, tree, node, detail);
  const leaves = prediction.arrivals.length;
  if (leaves === 1) return rule;
  return node === 0 ? `spread over ${leaves} leaves` : `${rule}, then spread over ${leaves} leaves`;
}

/** What a split finds amiss with a value: there is none, or no training row at the node had its category. */
export type Gap = 'missing' | 'unseen';

export function gapAt(split: Split, value: number): Gap | undefined {
  if (Number.isNaN(value)) return 'missing';
  return learnedBranch(split, value) === undefined ? 'unseen' : undefined;
}

/** What is amiss with a value at a split, and where it went. `column` has the levels of the row's own table. */
export function gapNote(model: Model, split: Split, value: number, column: ColumnSchema): string | undefined {
  const gap = gapAt(split, value);
  if (!gap) return undefined;
  const { name, levels = [] } = model.columns[split.column];
  const where = value < levels.length ? 'at this point of the tree' : 'in training';
  const cause =
    gap === 'missing' ? `${name} is missing` : `${name} is "${formatValue(column, value)}", unseen ${where}`;
  const branch = branchOf(split, value);
  if (branch === SPREAD) return `${cause}, so the row is spread over the branches by their sizes.`;
  if (gap === 'missing' && split.missing !== undefined) {
    return `${cause}, so the row goes where missing values went in training.`;
  }
  return `${cause}, so the row takes the default branch (${branchLabel(model, split, branch)}).`;
}

/** For a value that lies beyond training's range by more than that range's width. */
function farNote(column: ColumnSchema, value: number): string | undefined {
  const { min = NaN, max = NaN } = column.histogram ?? {};
  if (!(Number.isFinite(value) && Math.max(min - value, value - max) > max - min)) return undefined;
  const [is, low, high] = [value, min, max].map((each) => formatValue(column, each));
  return `${column.name} is ${is}, far from training's ${low} to ${high}.`;
}

/** The notes on a row's missing, unseen and far values, from the root down. `columns` are those of the row's table. */
export function rowNotes(
  model: Model,
  tree: Tree,
  prediction: Prediction,
  row: RowValues,
  columns: readonly ColumnSchema[],
): string[] {
  const notes = new Set<string>();
  let previous = -1;
  for (const { leaf } of prediction.arrivals) {
    const found: string[] = [];
    // Nodes before the previous leaf are above it too, and have been looked at.
    for (let node = tree.parent[leaf]; node > previous; node = tree.parent[node]) {
      const split = tree.split(node);
      const note =
        split &&
        (gapNote(model, split, row(split.column), columns[split.column]) ??
          farNote(model.columns[split.column], row(split.column)));
      if (note) found.push(note);
    }
    for (const note of found.reverse()) notes.add(note);
    previous = leaf;
  }
  return [...notes];
}
