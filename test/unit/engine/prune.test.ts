import { describe, expect, test } from 'vitest';
import { fitModel } from '../../../src/assess/fitModel';
import { planRows } from '../../../src/assess/validation/rowPlan';
import { splitForValidation } from '../../../src/learn/fit/fitTree';
import { checkOptions } from '../../../src/learn/fit/settings';
import { lossesAsLeaves, OBJECTIVES } from '../../../src/learn/prune/objectives';
import { errorEstimator } from '../../../src/learn/prune/pessimistic';
import { answerAt } from '../../../src/model/answer';
import { Predictor } from '../../../src/model/predictor';
import { recordsOf, rowsByNode, total } from './oracle';
import { fit, leavesOf, nodesOf, PLAIN, randomCells, tableOf } from './tables';

const cells = randomCells(1, { rows: 300, classes: 3 });
const reasonsOf = (model) => new Set(leavesOf(model).map(({ stop }) => stop.reason));

describe('limits on growth', () => {
  test('maximum depth', async () => {
    const model = await fit(cells, { ...PLAIN, maxDepth: 3 });
    expect(Math.max(...model.trees[0].depth)).toBe(3);
    expect(reasonsOf(model)).toContain('max-depth');
  });

  test('minimum rows to split', async () => {
    const model = await fit(cells, { ...PLAIN, minSamplesSplit: 40 });
    for (const { split, samples, impurity } of nodesOf(model))
      expect(Boolean(split)).toBe(samples >= 40 && impurity > 0);
    expect(reasonsOf(model)).toContain('min-samples-split');
  });

  test('minimum gain is the gain that a node shows', async () => {
    const model = await fit(cells, { ...PLAIN, minGain: 0.04 });
    for (const { gain, stop } of nodesOf(model)) {
      if (gain !== undefined) expect(gain).toBeGreaterThanOrEqual(0.04);
      if (stop?.reason === 'min-gain') expect(stop.gain).toBeLessThan(0.04);
    }
    expect(reasonsOf(model)).toContain('min-gain');
  });

  test('maximum leaves takes the best open split each time', async () => {
    const full = (await fit(cells, PLAIN)).trees[0];
    const valueOf = (node) => (nodesOf(full)[node].gain ?? -1) * nodesOf(full)[node].samples;
    let open = [0];
    while (open.length < 9) {
      const best = open.reduce((a, b) => (valueOf(b) > valueOf(a) ? b : a));
      open = open.flatMap((node) => (node === best ? full.children(node) : node));
    }
    const model = await fit(cells, { ...PLAIN, maxLeaves: 9 });
    expect(leavesOf(model).map(({ counts }) => counts)).toEqual(
      open.map((node) => nodesOf(full)[node].counts),
    );
    expect(reasonsOf(model)).toContain('max-leaves');
  });

  test('a many-way split never passes the maximum leaves', async () => {
    for (let maxLeaves = 1; maxLeaves < 12; maxLeaves++) {
      expect(
        leavesOf(await fit(cells, { ...PLAIN, algorithm: 'id3', maxLeaves })).length,
      ).toBeLessThanOrEqual(maxLeaves);
    }
  });
});

test('cost-complexity gives the smallest tree of least cost, as dynamic programming finds it', async () => {
  for (let seed = 0; seed < 8; seed++) {
    const table = randomCells(seed, { rows: 150, classes: seed % 2 ? 3 : 0 });
    const full = (await fit(table, PLAIN)).trees[0];
    for (const ccpAlpha of [0.0011, 0.0047, 0.013, 0.11]) {
      const cheapest = (node) => {
        const { samples, impurity, split } = nodesOf(full)[node];
        const leaf = { cost: (samples / 150) * impurity + ccpAlpha, leaves: [samples] };
        const parts = full.children(node).map(cheapest);
        const cost = total(parts.map((part) => part.cost));
        return split && cost < leaf.cost ? { cost, leaves: parts.flatMap((part) => part.leaves) } : leaf;
      };
      const leaves = leavesOf(await fit(table, { ccpAlpha, score: 'none' }));
      expect(leaves.map(({ samples }) => samples)).toEqual(cheapest(0).leaves);
      for (const { stop } of leaves.filter(({ stop }) => stop.reason === 'cost-complexity')) {
        expect((stop.leafError - stop.branchError) / (stop.leaves - 1)).toBeLessThanOrEqual(ccpAlpha);
      }
    }
  }
});

test.each(['reduced-error', 'early-stop'])(
  '%s keeps just the branches that help on validation rows',
  async (prune) => {
    const { smooth, steps, tenths, y } = randomCells(2, { rows: 300, classes: 2, noise: 0.1 });
    const numeric = { smooth, steps, tenths, y };
    const model = await fit(numeric, { prune, score: 'none' });
    const { training, splitter } = planRows(tableOf(numeric), {}, model.training.settings);
    const { train: growing, test: validation } = splitForValidation(
      splitter,
      training,
      model.training.settings,
    );
    expect([growing.length, validation.length]).toEqual([200, 100]);

    const pick = (column) => Array.from(growing, (row) => column[row]);
    const full = await fit(
      { smooth: pick(smooth), steps: pick(steps), tenths: pick(tenths), y: pick(y) },
      PLAIN,
    );
    const tree = full.trees[0];
    const held = rowsByNode(
      full,
      recordsOf(numeric).filter((_, row) => validation.includes(row)),
    );
    const classes = model.columns[model.target].levels;
    const wrongAt = (node) => {
      const countOf = (label) => nodesOf(full)[node].counts[full.columns[full.target].levels.indexOf(label)];
      const answer = classes.reduce((a, b) => (countOf(b) > countOf(a) ? b : a));
      return held[node].filter((row) => row.y !== answer).length;
    };
    const expected = (node) => {
      const parts = tree.children(node).map(expected);
      const wrong = total(
        prune === 'early-stop' ? tree.children(node).map(wrongAt) : parts.map((part) => part.wrong),
      );
      return parts.length > 0 && wrong < wrongAt(node)
        ? { wrong, leaves: parts.flatMap((part) => part.leaves) }
        : { wrong: wrongAt(node), leaves: [nodesOf(full)[node].samples] };
    };
    expect(leavesOf(model).map(({ samples }) => samples)).toEqual(expected(0).leaves);
    expect(reasonsOf(model)).toContain(prune);
  },
);

test("C4.5's error estimates, by hand", () => {
  const estimate = errorEstimator(0.25);
  // With no errors, the rate p solves (1 - p)^N = 0.25.
  expect(estimate(6, 0) / 6).toBeCloseTo(0.2063, 4);
  expect(estimate(1, 0)).toBeCloseTo(0.75, 12);
  // Wilson's bound for 1.5 of 16 at z = 0.6745.
  expect(estimate(16, 1)).toBeCloseTo(2.4757, 3);
  expect(estimate(16, 0.5)).toBeCloseTo((estimate(16, 0) + estimate(16, 1)) / 2, 12);
  expect(estimate(2, 1.6)).toBe(2);
});

test('balanced classes weigh the same at the root, beside the true row counts', async () => {
  const nodes = nodesOf(
    await fit({ x: [1, 2, 3, 4], y: ['a', 'a', 'a', 'b'] }, { ...PLAIN, classWeight: 'balanced' }),
  );
  expect(nodes[0]).toMatchObject({ samples: 4, counts: [3, 1], weights: [2, 2], impurity: 0.5 });
});

test('rows without weight take no part, and a bad weight names its line', async () => {
  const table = { x: [1, 2, 3], y: ['a', 'b', 'b'] };
  const model = await fit({ ...table, w: [1, 0, 1] }, { ...PLAIN, weight: 'w' });
  expect(nodesOf(model)[0]).toMatchObject({ samples: 2, split: { threshold: 2 } });
  expect(model.warnings.map(({ code }) => code)).toEqual(['zero-weight']);
  await expect(fit({ ...table, w: [1, -2, 1] }, { weight: 'w' })).rejects.toThrow('"w" is -2 on line 3');
  await expect(fit({ ...table, w: [1, 1, null] }, { weight: 'w' })).rejects.toThrow('no number on line 4');
  await expect(fit({ ...table, w: [0, 0, 0] }, { weight: 'w' })).rejects.toThrow(
    'Every row has a weight of 0',
  );
  await expect(fit({ x: [1, 2], y: [1, Infinity] })).rejects.toThrow('"y" is Infinity on line 3');
});

test.each([
  [{ algorithm: 'c45' }, 'regression', 'predicts only classes'],
  [{ algorithm: 'c45', criterion: 'gini' }, undefined, 'C4.5 cannot split by gini'],
  [{ criterion: 'gini' }, 'regression', 'measures classes'],
  [{ criterion: 'variance' }, 'classification', 'measures numbers'],
  [{ prune: 'pessimistic' }, 'regression', 'counts wrong classes'],
  [{ classWeight: 'balanced' }, 'regression', 'need classes'],
  [{ prune: 'none', ccpAlpha: 0.1 }, undefined, 'alpha does nothing'],
  [{ prune: 'reduced-error', confidence: 0.1 }, undefined, 'confidence does nothing'],
  [{ score: 'cv', testFraction: 0.2 }, undefined, 'test fraction does nothing'],
  [{ target: 'y', weight: 'y' }, undefined, 'both the target and the weight'],
])('%j is refused for %s', (options, task, reason) => {
  expect(() => checkOptions(options, task)).toThrow(reason);
});

test.each([{ prune: 'none' }, { algorithm: 'c45', prune: 'none' }, { algorithm: 'id3' }])(
  'rows sent down together lose what they lose one at a time, with %j',
  async (options) => {
    const table = tableOf(randomCells(7, { rows: 400, classes: 3, missing: 0.2, weights: true }));
    const model = await fitModel(table, { ...options, weight: 'w', testFraction: 0.3 }, { dataPath: '' });
    const { data, test: rows } = planRows(table, model.training.options, model.training.settings);
    const tree = model.trees[0];
    const expected = nodesOf(model).map(() => 0);
    for (const row of rows) {
      for (const { leaf, share } of new Predictor(tree).predict((column) => data.values[column][row])
        .arrivals) {
        for (const node of tree.lineage(leaf)) {
          if (answerAt(tree, node).value !== data.targets[row]) expected[node] += share * data.weights[row];
        }
      }
    }
    const losses = lossesAsLeaves(tree, OBJECTIVES.errors, data, rows);
    expected.forEach((loss, node) => expect(losses[node]).toBeCloseTo(loss, 9));
  },
);
