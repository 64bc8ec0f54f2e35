import { InputError } from '../../../src/base/errors';
import { Inspector } from '../../../src/explain/inspector';
import { evaluateFile } from '../../../src/tasks/evaluate';
import { train } from '../../../src/tasks/train';

const pick = (items, random) => items[Math.floor(random() * items.length)];
const splitsOf = (tree) => tree.indices().filter((node) => !tree.isLeaf(node));
const usedColumns = ({ columns }) => columns.flatMap(({ used }, column) => (used ? column : []));

/** What a user might do to a tree. Each gives the edits in turn, from the model as it then is. */
export const SCRIPTS = {
  'grow fully': [() => ({ kind: 'grow', path: [], fully: true })],
  'grow one branch fully': [
    ({ trees: [tree] }, random) => ({
      kind: 'grow',
      path: tree.isLeaf(0) ? [] : tree.pathOf(pick(tree.children(0), random)),
      fully: true,
    }),
  ],
  'halve the size': [({ trees: [tree] }) => ({ kind: 'resize', splits: Math.floor(tree.splits / 2) })],
  'add 30 leaves': [({ trees: [tree] }) => ({ kind: 'resize', splits: tree.splits + 30 })],
  'another root': [
    (model, random) => ({ kind: 'split', path: [], column: pick(usedColumns(model), random) }),
  ],
  'grow, prune and split': [
    ({ trees: [tree] }) => ({ kind: 'resize', splits: tree.splits + 20 }),
    ({ trees: [tree] }, random) => ({
      kind: 'prune',
      path: tree.pathOf(pick(splitsOf(tree).slice(1), random) ?? 0),
    }),
    (model, random) => ({
      kind: 'split',
      path: model.trees[0].pathOf(pick(splitsOf(model.trees[0]), random) ?? 0),
      column: pick(usedColumns(model), random),
    }),
  ],
};

/** Trains on one CSV text, and gives each script's estimate beside the edited tree's score on another. */
export async function tryScripts(training, test, options, random) {
  const { model, table } = await train({ name: 'train.csv', text: training }, options, {
    dataPath: '',
    threads: 1,
  });
  const inspector = new Inspector(table, model.training);
  const results = [];
  for (const [script, steps] of Object.entries(SCRIPTS)) {
    let edited = model;
    for (const step of steps) {
      try {
        edited = inspector.edit(edited, step(edited, random));
      } catch (error) {
        // Such as a column that offers no split at that node.
        if (!(error instanceof InputError)) throw error;
      }
    }
    const estimate = edited.training.estimate ?? edited.training.score;
    const truth = (await evaluateFile({ name: 'test.csv', text: test }, edited)).evaluation.score;
    const towards = ({ value, interval }, other) => interval[other > value ? 1 : 0] - value;
    const jointError = Math.hypot(towards(estimate, truth.value), towards(truth, estimate.value));
    results.push({
      script,
      estimate,
      truth,
      agrees: Math.abs(estimate.value - truth.value) <= jointError + 1e-12,
    });
  }
  return results;
}

/** A CSV whose target has nothing to do with its columns. */
export function noiseCsv(rows, random, target) {
  const line = () =>
    [
      random().toFixed(4),
      random().toFixed(4),
      Math.floor(8 * random()),
      pick('pqrst', random),
      target(random),
    ].join();
  return ['a,b,c,d,y', ...Array.from({ length: rows }, line)].join('\n');
}

export const NOISE = {
  'two classes': (random) => (random() < 0.5 ? 'yes' : 'no'),
  'three classes': (random) => pick('xyz', random),
  numbers: (random) => (random() + random()).toFixed(4),
};
