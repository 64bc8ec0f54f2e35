import { describe, expect, test } from 'vitest';
import { seededRandom } from '../../../src/base/random';
import { Inspector } from '../../../src/explain/inspector';
import { Predictor } from '../../../src/model/predictor';
import { fit, nodesOf, PLAIN, randomCells, tableOf } from './tables';

/** How often the answer goes the wrong way, over a grid of rows, as `smooth` rises and `tenths` falls. */
function reversals(model) {
  const predictor = new Predictor(model.trees[0]);
  const label = model.columns[model.target].levels?.indexOf('c1');
  const random = seededRandom(9);
  let count = 0;
  for (let trial = 0; trial < 4000; trial++) {
    const row = [
      10 * random() - 5,
      ...[4, 3, 5, 2].map((size, at) =>
        random() < 0.1 && at !== 1 ? NaN : at === 1 ? size * random() : Math.floor(size * random()),
      ),
    ];
    const moved = row.with(0, row[0] + 3 * random()).with(2, row[2] - random());
    const [before, after] = [row, moved].map((values) => {
      const { value, probabilities } = predictor.predict((column) => values[column]);
      return label === undefined ? value : probabilities[label];
    });
    count += +(after < before - 1e-9);
  }
  return count;
}

const MONOTONE = { monotone: ['smooth=up', 'tenths=down'] };

describe.each([
  ['two classes', { classes: 2, missing: 0.1 }, { focus: 'c1' }],
  ['three classes', { classes: 3 }, { focus: 'c1' }],
  ['costs', { classes: 2 }, { focus: 'c1', cost: ['c1=3'] }],
  ['weighted numbers', { classes: 0, missing: 0.1, weights: true }, { weight: 'w' }],
])('with %s', (_, shape, options) => {
  const cells = randomCells(3, { rows: 500, noise: 0.7, ...shape });

  test.each([PLAIN, { ...PLAIN, algorithm: 'lookahead', maxDepth: 2 }])(
    '%j never goes the other way',
    async (method) => {
      const model = await fit(cells, { ...method, ...options, ...MONOTONE });
      expect(model.trees[0].size).toBeGreaterThan(2);
      expect(reversals(model)).toBe(0);
    },
  );

  test('the rival list and growing by hand obey it too', async () => {
    expect(reversals(await fit(cells, { ...PLAIN, ...options }))).toBeGreaterThan(0);
    const model = await fit(cells, { ...PLAIN, ...options, ...MONOTONE, maxDepth: 4 });
    const [tree] = model.trees;
    const inspector = new Inspector(tableOf(cells), model.training);
    const reports = tree.indices().map((node) => inspector.report(model, tree.pathOf(node)));
    tree
      .indices()
      .forEach(
        (node) => tree.isLeaf(node) || expect(reports[node].rivals[0].split).toEqual(tree.split(node)),
      );
    expect(reports.flatMap(({ rivals }) => rivals.map(({ ruledOut }) => ruledOut))).toContain('not-monotone');
    expect(reversals(inspector.edit(model, { kind: 'grow', path: [], fully: true }))).toBe(0);
  });
});

test.each([2, 4, 0])(
  'with %i classes, tallies by value and sorted lists grow the same tree',
  async (classes) => {
    const cells = { ...randomCells(5, { rows: 600, classes, missing: 0.1 }), constant: Array(600).fill(1) };
    // A monotone column makes every column be tallied, and this one forbids nothing.
    const tallied = await fit(cells, {
      ...PLAIN,
      monotone: ['constant=up'],
      focus: classes ? 'c1' : undefined,
    });
    const splitsOf = (model) => nodesOf(model).map(({ split, samples }) => [split, samples]);
    expect(splitsOf(tallied)).toEqual(splitsOf(await fit(cells, PLAIN)));
  },
);

test.each([
  [{ monotone: ['smooth=sideways'] }, 'COLUMN=up or COLUMN=down'],
  [{ monotone: ['smooth=up', 'smooth=down'] }, 'both up and down'],
  [{ monotone: ['kind=up'] }, 'have no order'],
  [{ monotone: ['smooth=up'], algorithm: 'c45' }, 'cannot keep a column monotone'],
  [{ monotone: ['smooth=up'] }, '--focus'],
])('%j is refused', async (options, cause) => {
  await expect(fit(randomCells(1, { classes: 3 }), options)).rejects.toThrow(cause);
});
