import { classesOf, type Model } from '../../model/model';
import type { Tree } from '../../model/tree';
import { nodeFacts } from '../../present/facts';
import { formatCount } from '../../present/numbers';
import { ruleTo } from '../../present/rule';
import { describeStop } from '../../present/stop';
import type { Variable } from './debuggee';

const CLASSES_IN_SUMMARY = 8;

/** A node's statistics, as its hover card has them. */
export function nodeVariables(model: Model, tree: Tree, node: number): Variable[] {
  const { counts = [], stop } = tree.node(node);
  const variables: Variable[] = nodeFacts(model, tree, node).map(([name, value]) => ({ name, value }));
  const classes = classesOf(model)
    .map((name, index) => ({ name, value: formatCount(counts[index]) }))
    .filter((_, index) => counts[index] > 0);
  if (classes.length > 0) {
    const summary = classes.slice(0, CLASSES_IN_SUMMARY).map(({ name, value }) => `${name} ${value}`);
    if (classes.length > CLASSES_IN_SUMMARY) summary.push('…');
    variables.splice(1, 0, { name: 'Classes', value: summary.join(', '), children: classes });
  }
  if (stop) {
    const { title, detail } = describeStop(model, stop);
    variables.push({ name: 'Stopped', value: `${title}. ${detail}` });
  }
  return [...variables, { name: 'Rule', value: ruleTo(model, tree, node) }];
}
