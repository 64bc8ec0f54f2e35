import { answerAt } from '../model/answer';
import type { Model } from '../model/model';
import type { Tree } from '../model/tree';
import { bulkOf, bulkWords } from './bulk';
import { conditionInto, describeCondition, oneLine } from './conditions';
import { answerLabel } from './explain';

/** Deeper lines give their depth as a number, or a chain's outline would grow as its square. */
const MOST_INDENTS = 30;

/** The tree as nested if/else. Node n, counted from 0, is on line n + 1. */
export function outlineOf(model: Model, tree: Tree): string {
  const lines = tree.indices().map((node) => {
    const split = !tree.isLeaf(node);
    const depth = tree.depth[node];
    const indent = '  '.repeat(Math.min(depth, MOST_INDENTS)) + (depth > MOST_INDENTS ? `[${depth}] ` : '');
    const condition = conditionInto(tree, node);
    const head = condition
      ? `${tree.branch[node] === 0 ? 'if' : 'else if'} ${describeCondition(model, condition)}`
      : `predict ${model.columns[model.target].name}`;
    const answer = split ? '' : ` → ${answerLabel(model, answerAt(tree, node))}`;
    return oneLine(`${indent}${head}${split ? ':' : answer}  # ${bulkWords(tree, bulkOf(tree)[node])}`);
  });
  return lines.join('\n');
}
