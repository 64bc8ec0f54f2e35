import { answerAt } from '../model/answer';
import type { Results } from '../model/evaluation';
import type { Model } from '../model/model';
import type { Split } from '../model/node';
import type { Score } from '../model/scoreSchema';
import { bulkOf, bulkWords } from '../present/bulk';
import { branchCondition, oneLine } from '../present/conditions';
import { answerLabel, describeSupport } from '../present/explain';
import { countOf, formatAmount, formatCount, formatFigure, formatPercent } from '../present/numbers';
import { laterRowsWords, scoreWords } from '../present/scores';
import { sizingWords } from '../present/sizing';
import { sizeWords } from '../present/summary';
import { choosePart } from '../present/visible';

const MOST_NODES = 200;
/** A confusion matrix with more classes is too wide for a terminal. */
const MOST_MATRIX_CLASSES = 12;

/** The tree as an outline, with a line for each branch. A large tree's lower branches are folded. */
export function treeText(model: Model): string {
  const tree = model.trees[0];
  const { nodes, note } = choosePart(tree, {}, MOST_NODES);
  const shown = new Set(nodes);
  const indents = new Map([[0, '']]);
  const lines = nodes.map((node) => {
    const answer = `${answerLabel(model, answerAt(tree, node))} (${describeSupport(model, tree, node)})`;
    const folded =
      tree.split(node) &&
      `… ${countOf(tree.leaves[node], 'leaf', 'leaves')}, ${bulkWords(tree, bulkOf(tree)[node])}`;
    const ending = !folded ? ` → ${answer}` : shown.has(node + 1) ? '' : ` ${folded}`;
    if (node === 0) return model.columns[model.target].name + ending;
    const parent = tree.parent[node];
    const isLast = tree.end[node] === tree.end[parent];
    const indent = indents.get(parent) ?? '';
    indents.set(node, indent + (isLast ? '   ' : '│  '));
    const condition = branchCondition(model, tree.split(parent) as Split, tree.branch[node]);
    return `${indent}${isLast ? '└─' : '├─'} ${condition}${ending}`;
  });
  return page([...lines, ...(note ? [note] : []), '']);
}

export function summaryText(model: Model): string {
  const leftOut = model.columns.filter(({ used }, column) => !used && column !== model.target);
  return page([
    `${model.columns[model.target].name}: ${model.task} · ${sizeWords(model.trees[0])}`,
    sizingWords(model),
    ...(model.training?.score ? scoreLines(model.training?.score) : [model.training?.unscored ?? '']),
    ...leftOut.map(({ name, reason }) => `Not used: ${name}. ${reason}`),
  ]);
}

export function evaluationText(model: Model, { score, skipped }: Results): string {
  const without = skipped > 0 ? `, and ${countOf(skipped, 'row')} skipped for having no target` : '';
  const heading = `${model.columns[model.target].name}: ${countOf(score.rows, 'row')}${without}`;
  if (score.metric === 'r2') {
    return page([
      heading,
      ...scoreLines(score),
      `RMSE ${formatAmount(model, score.rmse, true)} · MAE ${formatAmount(model, score.mae, true)}`,
    ]);
  }
  const percent = (share: number | undefined): string => (share === undefined ? '-' : formatPercent(share));
  const labels = score.classes.map(({ label }) => label);
  const perClass = score.classes.map(({ label, rows, precision, recall, f1 }) => {
    return [label, formatCount(rows), percent(precision), percent(recall), percent(f1)];
  });
  const matrix = score.confusion.map((counts, actual) => [labels[actual], ...counts.map(formatCount)]);
  return page([
    heading,
    ...scoreLines(score),
    ...(score.auc === undefined ? [] : [`ROC AUC ${formatFigure(score.auc)}`]),
    '',
    ...aligned([['Class', 'Rows', 'Precision', 'Recall', 'F1'], ...perClass]),
    ...(labels.length > MOST_MATRIX_CLASSES
      ? []
      : ['', ...aligned([['Actual \\ predicted', ...labels], ...matrix])]),
  ]);
}

function scoreLines(score: Score): string[] {
  const { value, interval, baseline } = scoreWords(score);
  return [
    `Score: ${value} (95% interval ${interval}) · ${baseline}`,
    score.method,
    ...(score.shuffled ? [laterRowsWords(score) ?? ''] : []),
  ];
}

/** The first column to the left, and the others to the right. */
export function aligned(rows: string[][]): string[] {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  return rows.map((row) =>
    row
      .map((cell, column) => (column === 0 ? cell.padEnd(widths[0]) : cell.padStart(widths[column])))
      .join('  '),
  );
}

/** Control characters in the user's names and labels never reach the terminal. */
export function page(lines: readonly string[]): string {
  return lines.map((line) => `${oneLine(line)}\n`).join('');
}
