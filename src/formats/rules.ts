import { answerAt } from '../model/answer';
import type { Model } from '../model/model';
import { oneLine, type Condition } from '../present/conditions';
import { answerLabel, describeSupport } from '../present/explain';
import { describeRule, narrowedTo } from '../present/rule';

/** One line for each leaf, in tree order, with exact cuts and whole lists of categories. */
export function toRules(model: Model): string {
  const tree = model.trees[0];
  const target = model.columns[model.target].name;
  const byDepth: (readonly Condition[])[] = [];
  const lines: string[] = [];
  tree.indices().forEach((node) => {
    const split = tree.split(node);
    const depth = tree.depth[node];
    byDepth[depth] = narrowedTo(tree, node, depth > 0 ? byDepth[depth - 1] : []);
    if (split) return;
    const premise = depth > 0 ? `IF ${describeRule(model, byDepth[depth], 'exact')} THEN` : 'ALWAYS';
    const answer = answerLabel(model, answerAt(tree, node));
    lines.push(`${oneLine(`${premise} ${target} = ${answer} (${describeSupport(model, tree, node)})`)}\n`);
  });
  return lines.join('');
}
