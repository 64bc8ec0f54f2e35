import { expect, test } from 'vitest';
import { answerAt, decide } from '../../../src/model/answer';
import { defaultFocus } from '../../../src/model/decision';
import { parseModel } from '../../../src/model/file/read';
import { serializeModel } from '../../../src/model/file/write';
import { Predictor } from '../../../src/model/predictor';
import { segmentName } from '../../../src/model/segmentNames';
import { Tree } from '../../../src/model/tree';
import { fit, PLAIN } from '../engine/tables';

const node = (counts, more = {}) => ({ samples: counts[0] + counts[1], counts, impurity: 0, ...more });
const spreading = Tree.of([
  node([70, 30], { split: { column: 0, threshold: 0, otherwise: 'spread' } }),
  node([54, 6]),
  node([16, 24]),
]);

test.each([
  [{}, [0.8, 0.2], 0],
  [{ costs: [1, 5] }, [0.8, 0.2], 1],
  [{ costs: [1, 5] }, [0.84, 0.16], 0],
  [{ costs: [1e-20, 5e-20] }, [0.8, 0.2], 1],
  [{ focus: 1, cutoff: 0.3 }, [0.7, 0.1 + 0.2 - 1e-16], 1],
  [{ focus: 1, cutoff: 0.7, costs: [1, 5] }, [0.4, 0.6], 0],
  [{ focus: 0, cutoff: 0.6, costs: [1, 1, 3] }, [0.5, 0.3, 0.2], 2],
])('%j decides rates of %j as class %i', (decision, rates, expected) => {
  expect(decide(decision, rates)).toBe(expected);
});

test('weights that only steer decide the class, and leave the rate true', () => {
  const tree = Tree.of([node([24, 19], { weight: 119, weights: [24, 95] })]);
  expect(answerAt(tree.deciding({ ratesByRows: true }), 0)).toEqual({
    value: 1,
    probabilities: [24 / 43, 19 / 43],
  });
});

test('a spread row is decided by its blended rate, unless its segment is overruled', () => {
  const predict = (tree) => new Predictor(tree).predict(() => NaN).value;
  const cut = spreading.deciding({ focus: 1, cutoff: 0.3 });
  expect([spreading, cut].map(predict)).toEqual([0, 1]);
  expect([1, 2].map((leaf) => predict(cut.noted([leaf], { decides: 0 })))).toEqual([0, 1]);
});

test.each([
  [['No', 'Yes'], [0.3, 0.7], undefined, 1],
  [['1', '0'], [0.9, 0.1], undefined, 0],
  [['bad', 'good'], [0.3, 0.7], undefined, 0],
  [['T', 'U'], [0.7, 0.3], undefined, 1],
  [['a', 'b', 'c'], [0.1, 0.2, 0.7], undefined, undefined],
  [['a', 'b', 'c'], [0.1, 0.2, 0.7], [1, 4, 1], 1],
])('the class of interest among %j', (classes, rates, costs, expected) => {
  expect(defaultFocus(classes, rates, costs)).toBe(expected);
});

test('the rule, names and overruled leaves are saved, and outlast pruning elsewhere', async () => {
  const model = await fit({ x: [1, 2, 3, 4], y: ['a', 'a', 'b', 'a'] }, PLAIN);
  const decision = { focus: 1, costs: [1, 5], cutoff: 0.25 };
  const tree = model.trees[0].deciding(decision).noted([1], { segment: 'Low', decides: 1 });
  const [opened] = parseModel(serializeModel({ ...model, trees: [tree] })).trees;
  const pruned = opened.collapse((index) => (index > 0 ? { reason: 'by-hand' } : undefined));
  expect(pruned.decision).toEqual(decision);
  expect([1, 2].map((leaf) => [segmentName(pruned, leaf), answerAt(pruned, leaf).value])).toEqual([
    ['Low', 1],
    ['S2', 1],
  ]);
});
