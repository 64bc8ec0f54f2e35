import { describe, expect, test } from 'vitest';
import { cheapestOf, cutoffCurve } from '../../../src/assess/rates/cutoffs';
import { Inspector } from '../../../src/explain/inspector';
import { answerAt } from '../../../src/model/answer';
import { fit, PLAIN, tableOf } from '../engine/tables';
import { loans } from './loans';

const cells = loans();
const answers = ({ trees: [tree], columns, target }) =>
  tree.indices().flatMap((node) => {
    const { value, probabilities } = answerAt(tree, node);
    const { levels } = columns[target];
    return tree.isLeaf(node) ? [[levels[value], probabilities[levels.indexOf('bad')]]] : [];
  });

test('costs change the decisions and keep the split that pays, and rates stay true', async () => {
  const model = await fit(cells, { cost: ['bad=5'] });
  expect(answers(model)).toEqual([
    ['good', 0.05],
    ['bad', 0.35],
  ]);
  // By hand: 10 bad loans are missed and 260 good ones refused, of 600. Refusing all refuses 450 good ones.
  const { cost, costInterval, baselineCost } = model.training.score;
  expect([cost, baselineCost]).toEqual([(10 * 5 + 260) / 600, 450 / 600]);
  expect(costInterval[0] < cost && cost < costInterval[1] && costInterval[1] < baselineCost).toBe(true);
  expect(model.warnings.map(({ code }) => code)).not.toContain('no-better-than-baseline');
});

test.each([[{ classWeight: 'balanced' }], [{ weight: 'w' }]])(
  'under %j, rates stay true',
  async (options) => {
    const weighted = { ...cells, w: cells.y.map((label) => (label === 'bad' ? 5 : 1)) };
    expect(answers(await fit(weighted, { ...PLAIN, ...options }))).toEqual([
      ['good', 0.05],
      ['bad', 0.3],
      ['bad', 0.4],
    ]);
  },
);

test('a cut-off decides the leaves and the score, and the slider foretells that score', async () => {
  const options = { prune: 'none', cost: ['bad=5'] };
  const { training, columns, target } = await fit(cells, options);
  const bad = columns[target].levels.indexOf('bad');
  const curve = cutoffCurve(training.score.rankings[bad], [5, 1]);
  expect(cheapestOf(curve, [5, 1]).cutoff).toBe(0.17);
  for (const cutoff of [0, 0.05, 0.3, 0.35]) {
    const model = await fit(cells, { ...options, cutoff });
    expect(answers(model).map(([label, rate]) => (label === 'bad') === rate >= cutoff)).not.toContain(false);
    const { cost, classes } = model.training.score;
    const { precision, recall } = classes[bad];
    expect(curve.find((point) => point.cutoff === cutoff)).toMatchObject({ cost, precision, recall });
  }
});

test('an edited tree has an estimate of its cost', async () => {
  const model = await fit(cells, { cost: ['bad=5'] });
  const inspector = new Inspector(tableOf(cells), model.training);
  const { estimate } = (await inspector.edit(model, { kind: 'prune', path: [] })).training;
  expect(estimate.cost).toBeCloseTo(450 / 600, 6);
});

describe('refuses', () => {
  test.each([
    [{ cost: ['bad'] }, /CLASS=N/],
    [{ cost: ['bad=0'] }, /above 0/],
    [{ cost: ['worse=2'] }, /no class "worse". It has/],
    [{ cost: ['bad=2', 'BAD=3'] }, /two costs/],
    [{ cost: ['bad=2'], classWeight: 'balanced' }, /Clear one/],
    [{ focus: 'ugly' }, /no class "ugly"/],
    [{ cutoff: 1.5 }, /from 0 to 1/],
  ])('%j', (options, message) => expect(fit(cells, options)).rejects.toThrow(message));

  test('a cut-off among three classes with none named, and costs of numbers', async () => {
    await expect(fit({ x: [1, 2, 3], y: ['a', 'b', 'c'] }, { cutoff: 0.2 })).rejects.toThrow(/Name one/);
    await expect(fit({ x: [1, 2], y: [1, 2] }, { cost: ['1=2'] })).rejects.toThrow(/read as numbers/);
  });
});

test.each([[{ cost: ['bad=5'] }], [{ classWeight: 'balanced' }]])(
  'vast counts keep their rates under %j',
  async (options) => {
    const counted = {
      grade: ['a', 'a', 'b', 'b'],
      y: ['bad', 'good', 'bad', 'good'],
      w: [1, 999_999, 300_001, 699_999],
    };
    const rates = answers(await fit(counted, { ...PLAIN, weight: 'w', ...options })).map(([, rate]) => rate);
    expect(rates).toEqual([expect.closeTo(1e-6, 12), expect.closeTo(0.300001, 9)]);
  },
);
