import { expect, test } from 'vitest';
import { columnUses, effectsOf, interactionsOf, justAbove } from '../../../src/explain/overview/overview';
import type { Model } from '../../../src/model/model';
import { branchShare } from '../../../src/model/predictor';
import { Tree } from '../../../src/model/tree';
import { fixture, modelOf } from './fixtures';

/** A tree's mean answer with one column held. */
function held(tree: Tree, column: number, value: number, node = 0): number {
  if (tree.isLeaf(node)) return tree.value[node];
  if (tree.column[node] === column)
    return held(tree, column, value, tree.child(node, tree.route(node, value)));
  return tree
    .children(node)
    .reduce((total, child) => total + branchShare(tree, child) * held(tree, column, value, child), 0);
}

test("an effect is the mean output with the column held, less the model's mean", async () => {
  const model = await modelOf(fixture('newest/lightgbm-categories.booster.txt'));
  const total = (column: number, value: number) =>
    model.trees.reduce((all, tree) => all + held(tree, column, value) - held(tree, -2, 0), 0);
  const effects = effectsOf(
    model,
    0,
    columnUses(model).map(({ column }) => column),
  );
  expect(effects.length).toBeGreaterThan(4);
  for (const { column, at, effects: curve, missing } of effects) {
    const probes = model.columns[column].levels ? at : [...at, justAbove(at)];
    expect(curve).toEqual(probes.map((value) => expect.closeTo(total(column, value), 12)));
    expect(missing).toBeCloseTo(total(column, NaN), 12);
  }
});

test('columns that are merely asked in turn do not interact, and a product does', () => {
  const node = (samples: number, value: number, column?: number) => {
    const split = column === undefined ? undefined : { column, threshold: 0, otherwise: 0 };
    return { samples, impurity: NaN, gain: 1, value: [value], split };
  };
  const square = (first: number, second: number, [a, b, c, d]: number[]) =>
    Tree.of([
      node(4, 0, first),
      node(2, 0, second),
      node(1, a),
      node(1, b),
      node(2, 0, second),
      node(1, c),
      node(1, d),
    ]);
  const model: Model = {
    task: 'regression',
    target: 3,
    columns: [...'abcy'].map((name) => ({ name, type: 'number', used: true, missing: 0 })),
    trees: [square(0, 1, [0, 1, 2, 3]), square(1, 2, [0, 0, 0, 8])],
    combine: { by: 'sum', base: [0], link: 'identity' },
    warnings: [],
  };
  expect(interactionsOf(model, 0)).toMatchObject([
    {
      columns: [1, 2],
      grid: [
        [2, -2],
        [-2, 2],
      ],
      strength: 2,
    },
  ]);
});
