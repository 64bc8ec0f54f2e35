import { expect, test } from 'vitest';
import { evaluate } from '../../../src/assess/score/evaluate';
import { importance } from '../../../src/assess/score/importance';
import { seededRandom } from '../../../src/base/random';
import { answerAt } from '../../../src/model/answer';
import { serializeModel } from '../../../src/model/file/write';
import { sizingWords } from '../../../src/present/sizing';
import { total } from './oracle';
import { fit, leavesOf, nodesOf, PLAIN, randomCells, tableOf } from './tables';

function uniformColumns(random, rows, names) {
  return Object.fromEntries(names.map((name) => [name, Array.from({ length: rows }, random)]));
}

test('classification figures, by hand', async () => {
  const model = await fit({ x: [1, 2, 3, 4], y: ['a', 'a', 'b', 'b'] }, PLAIN);
  const table = tableOf({
    x: [1, 1, 1, 4, 4, 4, 1, 4, 4],
    y: ['a', 'a', 'a', 'a', 'a', 'b', 'b', 'b', null],
  });
  const { score, heldOut, skipped } = evaluate(model, table, 'new.csv');
  expect(score).toMatchObject({
    rows: 8,
    value: 5 / 8,
    baseline: 5 / 8,
    confusion: [
      [3, 2],
      [1, 2],
    ],
  });
  expect(score.classes[0]).toEqual({ label: 'a', rows: 5, precision: 3 / 4, recall: 3 / 5, f1: 2 / 3 });
  // Of 15 pairs, 6 are in order and 7 tie.
  expect(score.auc).toBeCloseTo(9.5 / 15, 12);
  expect(score.interval).toEqual([expect.closeTo(0.3057, 4), expect.closeTo(0.8632, 4)]);
  expect(heldOut).toMatchObject({ samples: [8, 4, 4], error: [3 / 8, 1 / 4, 1 / 2] });
  expect(skipped).toBe(1);
});

test('regression figures, by hand', async () => {
  const model = await fit({ x: [1, 2, 3, 4], y: [10, 10, 20, 20] }, PLAIN);
  const { score } = evaluate(model, tableOf({ x: [1, 1, 4, 4], y: [9, 13, 20, 22] }), 'new.csv');
  // Squared errors sum to 14, and squares about the mean of 16 to 110.
  expect(score).toMatchObject({
    value: 1 - 14 / 110,
    baseline: 0,
    rmse: Math.sqrt(3.5),
    mae: 1.5,
  });
  expect(total(score.grid.cells.map(([, , rows]) => rows))).toBe(4);
});

test('importance, by hand', async () => {
  // The root's split on a removes 4 x 0.375 of gini, and the split on b removes 2 x 0.5.
  const model = await fit({ a: [0, 0, 1, 1], b: [0, 1, 0, 1], y: ['p', 'p', 'q', 'r'] }, PLAIN);
  expect(importance(model)).toEqual([0.6, 0.4, 0]);
});

test.each([{}, { score: 'holdout' }, { prune: 'none' }, { algorithm: 'c45' }, { prune: 'reduced-error' }])(
  'on random labels the score shows chance, with %j',
  async (options) => {
    const scores = [];
    for (let seed = 0; seed < 20; seed++) {
      const random = seededRandom(seed);
      const y = Array.from({ length: 200 }, (_, row) => `c${row % 2}`);
      scores.push(
        (await fit({ ...uniformColumns(random, 200, ['a', 'b', 'c', 'd']), y }, options)).training.score,
      );
    }
    expect(Math.abs(total(scores.map(({ value }) => value)) / 20 - 0.5)).toBeLessThan(0.03);
    expect(scores.filter(({ interval: [low] }) => low > 0.5).length).toBeLessThanOrEqual(3);
  },
);

test('on random numbers R² shows nothing', async () => {
  const model = await fit(uniformColumns(seededRandom(1), 1000, ['a', 'b', 'y']));
  expect(model.training.score.value).toBeLessThan(0.01);
  expect(sizingWords(model)).toContain('No split did better');
});

test('the default tree learns from every row, and a holdout from the rest', async () => {
  const cells = randomCells(1, { rows: 200 });
  expect(nodesOf(await fit(cells))[0].samples).toBe(200);
  const {
    trees: [tree],
    training: { score },
  } = await fit(cells, { testFraction: 0.3 });
  expect([tree.stats.samples[0], tree.heldOut.samples[0], score.rows]).toEqual([140, 60, 60]);
});

test('the default tree keeps no split whose leaves all agree', async () => {
  for (let seed = 0; seed < 10; seed++) {
    const model = await fit(randomCells(seed, { rows: 300, classes: 2 + (seed % 2) }), { score: 'none' });
    const tree = model.trees[0];
    nodesOf(model).forEach(({ split }, node) => {
      const answers = nodesOf(model).flatMap((leaf, index) =>
        index > node && index < tree.end[node] && !leaf.split ? answerAt(tree, index).value : [],
      );
      if (split) expect(new Set(answers).size).toBeGreaterThan(1);
    });
    expect(model.training.sizeCurve.find(({ chosen }) => chosen).leaves).toBe(tree.leaves[0]);
  }
});

test.each([1, 2, 3, 4, 5])('a 2%% class gets its high-risk rows set apart (seed %i)', async (seed) => {
  const random = seededRandom(seed);
  const columns = uniformColumns(random, 5000, ['noise', 'risk', 'more']);
  const y = columns.risk.map((risk) => (random() < (risk > 0.9 ? 0.14 : 0.007) ? 'fraud' : 'fine'));
  const model = await fit({ ...columns, y }, { score: 'none' });
  expect(nodesOf(model)[0].split).toMatchObject({ column: 1, threshold: expect.closeTo(0.9, 1) });
  expect(leavesOf(model).length).toBeLessThan(8);
  expect(sizingWords(model)).toContain('rare class');
});

test('a table too small to validate gets the full tree, and says so', async () => {
  const cells = randomCells(1, { rows: 20 });
  const model = await fit(cells);
  expect(nodesOf(model)).toEqual(nodesOf(await fit(cells, PLAIN)));
  expect(sizingWords(model)).toContain('full tree');
  expect(model.training.unscored).toContain('too few');
});

test.each([
  {},
  { score: 'cv' },
  { prune: 'cost-complexity' },
  { prune: 'early-stop', score: 'holdout' },
  { algorithm: 'c45', score: 'cv' },
])('two or three rows train with %j', async (options) => {
  for (const y of [
    ['a', 'b'],
    ['a', 'b', 'a'],
  ]) {
    const model = await fit({ x: y.map((_, row) => row), y }, options);
    expect(serializeModel(model)).not.toContain('null');
  }
});

test('a category of many random levels does not take over the default tree', async () => {
  const random = seededRandom(1);
  const { signal } = uniformColumns(random, 600, ['signal']);
  const code = signal.map(() => `code ${Math.floor(random() * 200)}`);
  const y = signal.map((value) => (random() < (value > 0.5 ? 0.7 : 0.3) ? 'yes' : 'no'));
  expect(nodesOf(await fit({ code, signal, y }, PLAIN))[0].split.column).toBe(0);
  expect(nodesOf(await fit({ code, signal, y }, { score: 'none' }))[0].split.column).toBe(1);
});
