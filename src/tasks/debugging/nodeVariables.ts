import { classesOf, type Model } from '../../model/model';
import type { Tree } from '../../model/tree';
import { classTitle, describeCounts } from '../../present/explain';
import { nodeFacts } from '../../present/facts';
import { countOf } from '../../present/numbers';
import { ruleTo } from '../../present/rule';
import { describeStop } from '../../present/stop';
import type { Variable } from './debuggee';

/** A node's statistics, as its hover card has them. */
export function nodeVariables(model: Model, tree: Tree, node: number): Variable[] {
  const { counts = [], stop } = tree.node(node);
  const variables: Variable[] = nodeFacts(model, tree, node).map(([name, value]) => ({ name, value }));
  const classes = classesOf(model)
    .map((_, index) => ({ name: classTitle(model, index), value: countOf(counts[index], 'row') }))
    .filter((_, index) => counts[index] > 0);
  if (classes.length > 0) {
    variables.splice(1, 0, { name: 'Classes', value: describeCounts(model, counts), children: classes });
  }
  if (stop) {
    const { title, detail } = describeStop(model, stop);
    variables.push({ name: 'Stopped', value: `${title}. ${detail}` });
  }
  return [...variables, { name: 'Rule', value: ruleTo(model, tree, node) }];
}
