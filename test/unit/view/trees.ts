import fc from 'fast-check';
import { Tree } from '../../../src/model/tree';

/** A tree from each node's number of branches, in pre-order. Leaves hold one row, and alternate between classes. */
export function treeOf(branches: number[]) {
  const split = (count) =>
    count === 2
      ? { column: 0, threshold: 2.5, otherwise: 0 }
      : { column: 1, groups: Array.from({ length: count }, (_, level) => [level]), otherwise: 0 };
  const nodes = branches.map((count, index) =>
    count > 0
      ? { samples: 0, counts: [0, 0], impurity: 0.5, gain: 0.1, split: split(count) }
      : { samples: 1, counts: [1 - (index % 2), index % 2], impurity: 0, stop: { reason: 'pure' } },
  );
  const tree = Tree.of(nodes);
  for (let node = nodes.length - 1; node > 0; node--) {
    const parent = nodes[tree.parent[node]];
    parent.samples += nodes[node].samples;
    parent.counts = parent.counts.map((count, label) => count + nodes[node].counts[label]);
  }
  return Tree.of(nodes);
}

export const chain = (depth) => treeOf([...Array(depth).fill([2, 0]).flat(), 0]);
export const fan = (branches) => treeOf([branches, ...Array(branches).fill(0)]);
const fullShape = (depth) => (depth === 0 ? [0] : [2].concat(fullShape(depth - 1), fullShape(depth - 1)));
export const full = (depth) => treeOf(fullShape(depth));

export const anyTree = fc
  .array(fc.constantFrom(0, 0, 0, 2, 2, 2, 3, 20), { maxLength: 120, size: 'max' })
  .map((wishes) => {
    const branches = [];
    for (let open = 1; open > 0; open += branches.at(-1) - 1) branches.push(wishes[branches.length] ?? 0);
    return treeOf(branches);
  });

export function modelOf(tree, { names = ['size', 'shop'], classes = ['no', 'yes'], levels = [] } = {}) {
  const widest = tree.questions().reduce((most, split) => Math.max(most, split.groups?.length ?? 0), 0);
  const column = (name, type, used, levels?) => ({ name, type, used, levels, missing: 0 });
  return {
    task: 'classification',
    target: 2,
    training: {
      data: { path: '../private/data.csv', hash: '', rows: tree.node(0).samples },
      options: {},
      settings: {
        algorithm: 'id3',
        criterion: 'gini',
        prune: 'none',
        ties: 'first-column',
        minSamplesSplit: 2,
        minSamplesLeaf: 1,
        minGain: 0,
        seed: 0,
      },
      sizing: { by: 'growing' },
    },
    warnings: [],
    columns: [
      column(names[0], 'number', true),
      column(
        names[1],
        'category',
        true,
        Array.from({ length: widest }, (_, level) => levels[level] ?? `shop ${level}`),
      ),
      column('y', 'category', false, classes),
    ],
    trees: [tree],
  };
}
