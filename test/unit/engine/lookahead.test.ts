import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { fitModel } from '../../../src/assess/fitModel';
import { sizingWords } from '../../../src/present/sizing';
import { verdictOf } from '../../../src/present/verdict';
import { trainAndReopen } from './files';
import { fit, leavesOf, PLAIN, randomCells, tableOf } from './tables';

const AHEAD = { ...PLAIN, algorithm: 'lookahead' };
const stairs = {
  name: 'stairs.csv',
  text: readFileSync(new URL('../../../media/samples/stairs.csv', import.meta.url), 'utf8'),
};

/** Every way to part some rows by one column: cuts with missing values on each side, and subsets of labels. */
function* divisions(columns, rows) {
  for (const column of columns) {
    const values = [...new Set(rows.map((row) => column[row]))];
    const tests =
      typeof values.find((value) => value !== null) === 'string'
        ? Array.from(
            { length: 2 ** (values.length - 1) },
            (_, bits) => (value) => bits & (1 << values.indexOf(value)),
          )
        : values
            .filter((cut) => cut !== null)
            .flatMap((cut) =>
              [true, false].map((blank) => (value) => (value === null ? blank : value <= cut)),
            );
    for (const goesLeft of tests) {
      const left = rows.filter((row) => goesLeft(column[row]));
      if (left.length > 0 && left.length < rows.length)
        yield [left, rows.filter((row) => !goesLeft(column[row]))];
    }
  }
}

/** The least loss of any tree, by trying them all. */
function optimum({ y, w, ...columns }, leaves, depth) {
  const lossOf = (rows) => {
    const total = (amount) => rows.reduce((sum, row) => sum + (w?.[row] ?? 1) * amount(y[row]), 0);
    if (typeof y[0] === 'string')
      return Math.min(...[...new Set(y)].map((label) => total((value) => +(value !== label))));
    const mean = total((value) => value) / total(() => 1);
    return total((value) => (value - mean) ** 2);
  };
  const best = (rows, most, levels) => {
    const losses = Array(most + 1).fill(lossOf(rows));
    for (const sides of most > 1 && levels > 0 ? divisions(Object.values(columns), rows) : []) {
      const [left, right] = sides.map((side) => best(side, most - 1, levels - 1));
      for (let a = 1; a < most; a++)
        for (let b = 1; a + b <= most; b++) losses[a + b] = Math.min(losses[a + b], left[a] + right[b]);
    }
    return losses;
  };
  return Math.min(...best([...y.keys()], leaves, depth));
}

const lossOfTree = (model) =>
  leavesOf(model).reduce((sum, { weight, samples, impurity }) => sum + (weight ?? samples) * impurity, 0);

describe.each([
  ['three classes', { classes: 3 }, { criterion: 'error' }],
  ['weights and missing values', { weights: true, missing: 0.15 }, { criterion: 'error', weight: 'w' }],
  ['numbers', { classes: 0, missing: 0.1 }, {}],
])('on small tables of %s', (_, shape, options) => {
  test.each([[{ maxDepth: 2 }], [{ maxLeaves: 3 }], [{ maxDepth: 3, maxLeaves: 4 }]])(
    '%j is as good as brute force',
    async (limits) => {
      for (let seed = 0; seed < 5; seed++) {
        const { steps, tenths, kind, y, w } = randomCells(seed, {
          rows: 24,
          levels: 3,
          noise: 0.6,
          ...shape,
        });
        const cells = { steps, tenths, kind, y, ...(w && { w }) };
        const model = await fit(cells, { ...AHEAD, ...options, ...limits });
        expect(lossOfTree(model)).toBeCloseTo(optimum(cells, limits.maxLeaves ?? 4, limits.maxDepth ?? 9), 9);
        expect(leavesOf(model).length).toBeLessThanOrEqual(limits.maxLeaves ?? 4);
      }
    },
  );
});

test('on the sample, greedy splitting is misled, and the root says what it would have led to', async () => {
  const greedy = await trainAndReopen(stairs, {});
  expect(greedy.model.training.score.value).toBeLessThan(0.85);
  const { model, tree, inspector } = await trainAndReopen(stairs, { algorithm: 'lookahead' });
  expect(leavesOf(model).map(({ samples, impurity }) => [samples, impurity])).toEqual(Array(4).fill([24, 0]));
  expect(model.training.score.value).toBe(1);
  expect(sizingWords(model)).toContain('whole trees of up to 8 leaves');
  expect(verdictOf(model, tree, 0, inspector.report(model, []))).toMatch(
    /^This is not the split with the highest gain.* daylight_lux has the highest gain.* gets \d+(\.\d)?% of these rows wrong, against 0% here\.$/,
  );
  expect(inspector.report(model, [0]).greedy).toBeUndefined();
});

test('it reports rising progress, and ends when the listener throws', async () => {
  const table = tableOf(randomCells(1, { rows: 300 }));
  const fractions = [];
  await fitModel(
    table,
    { algorithm: 'lookahead' },
    { dataPath: '', onProgress: ({ fraction }) => fractions.push(fraction) },
  );
  expect(new Set(fractions).size).toBeGreaterThan(12);
  expect(fractions).toEqual(fractions.toSorted((a, b) => a - b));
  const onProgress = ({ fraction }) => {
    if (fraction > 0.1) throw new Error('cancelled');
  };
  await expect(fitModel(table, AHEAD, { dataPath: '', onProgress })).rejects.toThrow('cancelled');
});

test.each([
  [{ maxLeaves: 65 }, 'up to 64 leaves'],
  [{ maxDepth: 7 }, 'up to 64 leaves'],
  [{ prune: 'pessimistic' }, 'chooses its own size'],
])('%j is refused', async (options, cause) => {
  await expect(fit(randomCells(1), { ...AHEAD, ...options })).rejects.toThrow(cause);
});
