import { expect, test } from 'vitest';
import { seededRandom } from '../../../src/base/random';
import { Inspector } from '../../../src/explain/inspector';
import { parseModel } from '../../../src/model/file/read';
import { serializeModel } from '../../../src/model/file/write';
import { csv, times } from '../csv/helpers';
import { trainAndReopen } from '../engine/files';
import { NOISE, noiseCsv, SCRIPTS, tryScripts } from './edits';

const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const codesOf = ({ warnings }) => warnings.map(({ code }) => code);

/** A class or a number that follows two of the columns, with noise. */
function signalCsv(rows, random, isClass) {
  const line = () => {
    const [a, b, c] = [random(), random(), random()];
    const y = 2 * a + Number(b > 0.6) + 1.5 * (random() - random());
    return [
      a.toFixed(3),
      b.toFixed(3),
      c.toFixed(3),
      isClass ? (y > 1.4 ? 'high' : 'low') : y.toFixed(3),
    ].join();
  };
  return ['a,b,c,y', ...times(rows, line)].join('\n');
}

async function overSeeds(count, make, options = {}) {
  const results = [];
  for (let seed = 0; seed < count; seed++) {
    const random = seededRandom(seed + 100);
    results.push(...(await tryScripts(make(300, random), make(600, random), { ...options, seed }, random)));
  }
  return results;
}

test.each([
  ['two classes', {}, 0.5],
  ['three classes', {}, 1 / 3],
  ['two classes', { algorithm: 'c45' }, 0.5],
  ['two classes', { maxDepth: 2, prune: 'none' }, 0.5],
])(
  'on random labels of %s, with %j, no edit moves the estimate from chance',
  async (name, options, chance) => {
    const results = await overSeeds(5, (rows, random) => noiseCsv(rows, random, NOISE[name]), options);
    for (const script of Object.keys(SCRIPTS)) {
      const estimates = results
        .filter((result) => result.script === script)
        .map(({ estimate }) => estimate.value);
      expect(Math.abs(mean(estimates) - chance), script).toBeLessThan(0.05);
    }
  },
);

test.each([true, false])(
  'the estimate agrees with a test set nine times in ten (classes: %s)',
  async (isClass) => {
    const results = await overSeeds(16, (rows, random) => signalCsv(rows, random, isClass));
    expect(mean(results.map(({ agrees }) => Number(agrees)))).toBeGreaterThanOrEqual(0.9);
    expect(Math.abs(mean(results.map(({ estimate, truth }) => estimate.value - truth.value)))).toBeLessThan(
      0.06,
    );
    expect(Math.max(...results.map(({ estimate: { interval } }) => interval[1] - interval[0]))).toBeLessThan(
      0.45,
    );
  },
);

test('edits that lead back to the trained tree bring its score back, after saving too', async () => {
  const { model, table, tree, inspector } = await trainAndReopen(
    csv(signalCsv(400, seededRandom(1), true)),
    {},
  );
  const grown = parseModel(serializeModel(inspector.edit(model, { kind: 'grow', path: [], fully: true })));
  expect(grown.training.score).toBeUndefined();
  expect(grown.training.estimate.value).toBeLessThan(model.training.score.value);
  const reopened = new Inspector(table, grown.training);
  const leaves = tree
    .indices()
    .filter((node) => tree.isLeaf(node))
    .map((node) => tree.pathOf(node));
  const back = leaves.reduce(
    (edited, path) =>
      edited.trees[0].isLeaf(edited.trees[0].find(path))
        ? edited
        : reopened.edit(edited, { kind: 'prune', path }),
    grown,
  );
  expect(back.training).toEqual(model.training);
});

test('a tree that is pruned to its root scores the baseline, and is warned of until it grows again', async () => {
  const { model, inspector } = await trainAndReopen(csv(signalCsv(400, seededRandom(1), true)), {});
  const stump = inspector.edit(model, { kind: 'prune', path: [] });
  expect(stump.training.estimate.value).toBeCloseTo(model.training.score.baseline, 12);
  expect(stump.warnings).toMatchObject([
    { code: 'no-better-than-baseline', message: expect.stringContaining('before it was edited') },
  ]);
  expect(codesOf(inspector.edit(stump, { kind: 'resize', splits: 3 }))).toEqual([]);
});

test('a warning of leakage goes when the tree no longer splits on the column', async () => {
  const lines = signalCsv(300, seededRandom(2), true).split('\n');
  const text = lines
    .map((line, at) => `${at === 0 ? 'leak' : Number(line.endsWith('high'))},${line}`)
    .join('\n');
  const { model, inspector } = await trainAndReopen(csv(text), { target: 'y' });
  expect(codesOf(model)).toEqual(['leakage']);
  const honest = inspector.edit(model, { kind: 'split', path: [], column: 1 });
  expect(codesOf(honest)).not.toContain('leakage');
  expect(honest.training.estimate.value).toBeLessThan(0.85);
  expect(codesOf(inspector.edit(honest, { kind: 'grow', path: [], fully: true }))).toEqual(['leakage']);
});

test('with scoring turned off there is no estimate either', async () => {
  const { model, inspector } = await trainAndReopen(csv(signalCsv(100, seededRandom(1), true)), {
    score: 'none',
  });
  const { estimate, unscored } = inspector.edit(model, { kind: 'prune', path: [] }).training;
  expect([estimate, unscored]).toEqual([undefined, 'Scoring was turned off.']);
});
