import { answerAt } from '../model/answer';
import type { Model } from '../model/model';
import type { Split } from '../model/node';
import type { Tree } from '../model/tree';
import { bulkOf } from './bulk';
import { answerLabel } from './explain';
import { formatCut } from './numbers';

const NO_MATCH = 0;
const PART = 1;
const WHOLE = 2;

/**
 * Nodes that ask about a column, that a cut or a category leads to, or that predict a class; fullest first.
 * Whole names win over parts of names, so that the class "e" is not lost among columns with an e in them.
 */
export function searchTree(model: Model, tree: Tree, query: string): number[] {
  const wanted = query.trim().toLowerCase();
  if (!wanted) return [];
  const match = (text = ''): number => {
    const lower = text.toLowerCase();
    return lower === wanted ? WHOLE : lower.includes(wanted) ? PART : NO_MATCH;
  };
  // Formatting every number of a huge tree is slow, and only a query with a digit can match one.
  const numeric = /\d/.test(wanted);
  const matchBranch = ({ column, threshold, groups, missing }: Split, branch: number): number => {
    const schema = model.columns[column];
    if (missing === branch && wanted === 'missing') return WHOLE;
    // A cut is written on the branches, which a folded question does not show.
    if (threshold !== undefined)
      return numeric && branch === 0 ? match(formatCut(schema, threshold)) : NO_MATCH;
    return (groups?.at(branch) ?? []).reduce(
      (best, level) => Math.max(best, match(schema.levels?.[level])),
      NO_MATCH,
    );
  };
  const matchAnswer = (node: number): number =>
    numeric || model.task === 'classification' ? match(answerLabel(model, answerAt(tree, node))) : NO_MATCH;

  const grades = tree.indices().map((node) => {
    const above = node > 0 ? tree.split(tree.parent[node]) : undefined;
    const own = tree.isLeaf(node) ? matchAnswer(node) : match(model.columns[tree.column[node]].name);
    return Math.max(own, above ? matchBranch(above, tree.branch[node]) : NO_MATCH);
  });
  const best = grades.includes(WHOLE) ? WHOLE : PART;
  return [...grades.keys()]
    .filter((node) => grades[node] === best)
    .sort((a, b) => bulkOf(tree)[b] - bulkOf(tree)[a]);
}
