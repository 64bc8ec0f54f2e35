import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Inspector } from '../../../src/explain/inspector';
import { formatApart } from '../../../src/present/numbers';
import { describeStop } from '../../../src/present/stop';
import { train } from '../../../src/tasks/train';
import { nodesOf } from '../engine/tables';
import { full, modelOf } from '../view/trees';

test('figures that are compared read in their true order', () => {
  const figures = fc.tuple(fc.double({ min: 1e-7, max: 1e6, noNaN: true }), fc.integer({ min: 1, max: 8 }));
  const property = fc.property(figures, ([figure, digit]) => {
    const texts = formatApart(figure, figure * (1 + 10 ** -digit));
    const [less, more] = texts.map((text) => Number(text.replaceAll(',', '')));
    expect(less).toBeLessThan(more);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test.each([
  [0.00214, 'saves 0.00211 for each extra leaf, and must save more than 0.00214.'],
  [0.00211, 'saves 0.0021 for each extra leaf: exactly the price of a leaf, and a tie goes'],
])('a branch pruned at a price of %d', (penalty, words) => {
  const stop = { reason: 'cross-validated', leaves: 3, leafError: 0.01422, branchError: 0.01, penalty };
  expect(describeStop(modelOf(full(1)), stop).detail).toContain(words);
});

test("a moved cut leaves a pruned leaf's reason only while it has the same rows", async () => {
  const rows = Array.from(
    { length: 60 },
    (_, x) => `${x},${x % 20 === 9 ? 'odd' : 'abc'[Math.floor(x / 20)]}`,
  );
  const source = { name: 'steps.csv', text: `x,y\n${rows.join('\n')}` };
  const options = { prune: 'cost-complexity', ccpAlpha: 0.1, score: 'none', include: ['x'] };
  const { model, table } = await train(source, options, { dataPath: '', threads: 1 });
  const reasons = (tree) => nodesOf(tree).flatMap(({ stop }) => stop?.reason ?? []);
  expect(reasons(model)).toEqual(Array(3).fill('cost-complexity'));
  expect(nodesOf(model)[0].split.threshold).toBe(19.5);
  const moved = new Inspector(table, model.training).edit(model, {
    kind: 'split',
    path: [],
    column: 0,
    threshold: 22,
  });
  expect(reasons(moved)).toEqual(['below-edit', 'below-edit', 'cost-complexity']);
});
