import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { seededRandom } from '../../../src/base/random';
import { roundCut } from '../../../src/learn/search/threshold';
import { branchCondition } from '../../../src/present/conditions';
import { trainAndReopen } from './files';
import { fit, leavesOf, PLAIN } from './tables';

const sample = (name) => ({
  name,
  text: readFileSync(new URL(`../../../media/samples/${name}`, import.meta.url), 'utf8'),
});

test.each([
  ['iris.csv', 5],
  ['penguins.csv', 9],
])('%s gets a small tree with no leaf of one row, at any seed', async (name, most) => {
  for (let seed = 0; seed < 6; seed++) {
    const { model } = await trainAndReopen(sample(name), { target: 'species', seed, score: 'none' });
    expect(leavesOf(model).length).toBeLessThanOrEqual(most);
    expect(Math.min(...leavesOf(model).map(({ samples }) => samples))).toBeGreaterThan(1);
  }
});

test('leaves of one row stay where unseen rows show that they are real', async () => {
  const random = seededRandom(1);
  const [a, b] = [0, 1].map(() => Array.from({ length: 500 }, () => Math.floor(16 * random())));
  const classOfCell = Array.from({ length: 256 }, () => `c${Math.floor(6 * random())}`);
  const model = await fit(
    { a, b, y: a.map((value, row) => classOfCell[16 * value + b[row]]) },
    { score: 'none', shuffle: true },
  );
  expect(leavesOf(model).filter(({ samples }) => samples === 1).length).toBeGreaterThan(20);
});

test.each([
  [1.9, 3, 2.5],
  [1.7, 1.8, 1.75],
  [26.25, 26.2875, 26.27],
  [2, 3, 2.5],
  [10, 20, 15],
  [870, 1200, 1000],
  [-3, 4, 0],
  [-0.0031, -0.0028, -0.003],
  [1, 1.0000000000000002, 1],
])('between %d and %d the cut is %d', (low, high, cut) => expect(roundCut(low, high)).toBe(cut));

test('a round cut always parts its two values', () => {
  const number = fc.double({ noNaN: true });
  fc.assert(
    fc.property(number, number, (low, high) => {
      fc.pre(low < high && high > -Number.MAX_VALUE);
      const cut = roundCut(low, high);
      return Number.isFinite(cut) && low <= cut && cut < high;
    }),
    { seed: 1, numRuns: 5000 },
  );
});

test('whole numbers read as whole numbers, but not under the textbook settings', async () => {
  const children = Array.from({ length: 60 }, (_, row) => row % 6);
  const cells = { children, y: children.map((count) => (count > 2 ? 'van' : 'car')) };
  const wordsOf = (model) => [0, 1].map((branch) => branchCondition(model, model.trees[0].split(0), branch));
  expect(wordsOf(await fit(cells))).toEqual(['children is 2 or less', 'children is 3 or more']);
  expect(wordsOf(await fit(cells, PLAIN))).toEqual(['children ≤ 2.5', 'children > 2.5']);
});
