import { describe, expect, test } from 'vitest';
import { fitModel } from '../../../src/assess/fitModel';
import { Inspector } from '../../../src/explain/inspector';
import { ladderOf, ladderTree, NO_SHOOTS } from '../../../src/explain/ladder';
import { traceTraining } from '../../../src/explain/trace';
import { parseModel } from '../../../src/model/file/read';
import { serializeModel } from '../../../src/model/file/write';
import { fingerprintOf } from '../../../src/model/fingerprint';
import { weightOf } from '../../../src/model/node';
import { gain, recordsOf, rowsByNode, total, twoWayDivisions } from './oracle';
import { nodesOf, PLAIN, randomCells, tableOf } from './tables';

const ALGORITHMS = ['cart', 'c45', 'id3'];
const cells = randomCells(7, { rows: 160, classes: 3, missing: 0.1, noise: 0.15 });

async function open(options, table = tableOf(cells)) {
  const model = await fitModel(table, options, { dataPath: 'data.csv' });
  return { model, table, tree: model.trees[0], inspector: new Inspector(table, model.training) };
}

/** The model reopens, and each node holds what its splits send there. */
function expectTrueCounts(model) {
  const rows = rowsByNode(parseModel(serializeModel(model)), recordsOf(cells));
  const tree = model.trees[0];
  nodesOf(model).forEach((node, index) => {
    expect(weightOf(node)).toBeCloseTo(total(rows[index].map(({ w }) => w)), 9);
    expect(Boolean(node.split)).toBe(!node.stop);
    const branches = tree.children(index).map((child) => rows[child]);
    if (node.split) expect(node.gain).toBeCloseTo(gain(model.training.settings.criterion, branches), 9);
  });
}

describe.each(ALGORITHMS)('%s', (algorithm) => {
  test("the best rival at every node is the tree's own split", async () => {
    const { model, tree, inspector } = await open(
      {
        algorithm,
        prune: algorithm === 'cart' ? 'auto' : 'none',
        score: 'none',
      },
      tableOf(randomCells(7, { rows: 400, classes: 3, missing: 0.1, noise: 0.15 })),
    );
    expect(nodesOf(model).length).toBeGreaterThan(5);
    nodesOf(model).forEach((node, index) => {
      if (!node.split) return;
      const [best] = inspector.report(model, tree.pathOf(index)).rivals;
      expect(best).toMatchObject({ standing: 'best', split: node.split, gain: node.gain });
      expect(total([...inspector.rowsAt(model, tree.pathOf(index)).shares])).toBeCloseTo(node.samples, 9);
    });
  });

  test('every edit leaves true counts, a mark, and no stale score', async () => {
    const { model, inspector } = await open({ algorithm, maxDepth: 2, prune: 'none' });
    const edits = [
      { kind: 'prune', path: [0] },
      { kind: 'grow', path: [0], fully: false },
      { kind: 'grow', path: [], fully: true },
      { kind: 'split', path: [], column: 2 },
      { kind: 'split', path: [], column: 0, threshold: 1 },
      { kind: 'resize', splits: 1 },
      { kind: 'resize', splits: 6 },
    ];
    expect(model.training.score).toBeDefined();
    edits.reduce((before, edit) => {
      const after = inspector.edit(before, edit);
      expectTrueCounts(after);
      expect(nodesOf(after)).not.toEqual(nodesOf(before));
      expect(nodesOf(after).some(({ note }) => note?.edited)).toBe(true);
      const isTrained = fingerprintOf(after.trees[0]) === fingerprintOf(model.trees[0]);
      expect([!after.training.estimate, !after.training.score]).toEqual([isTrained, !isTrained]);
      return after;
    }, model);
  });

  test('the size ladder passes through the present tree', async () => {
    const { model, tree, inspector } = await open({ algorithm, maxDepth: 2, score: 'none' });
    const ladder = ladderOf(tree, inspector.shoots(model));
    expect(nodesOf(ladderTree(ladder, ladder.current))).toEqual(nodesOf(model));
    expect(ladder.order.length).toBeGreaterThan(ladder.current);
    ladder.order.forEach((_, splits) => {
      expect(nodesOf(ladderTree(ladder, splits)).filter(({ split }) => split)).toHaveLength(splits);
    });
  });

  test('smaller sizes are the same before the tree has been grown on', async () => {
    const { model, tree, inspector } = await open({ algorithm, ...PLAIN, maxDepth: 2 });
    const [early, whole] = [NO_SHOOTS, inspector.shoots(model)].map((shoots) => ladderOf(tree, shoots));
    expect(early.order).toHaveLength(whole.current);
    for (let splits = 0; splits <= early.current; splits++) {
      expect(ladderTree(early, splits)).toEqual(ladderTree(whole, splits));
    }
  });

  test('a search stopped at any checkpoint leaves later answers as they would have been', async () => {
    const { model, table, inspector } = await open({ algorithm, ...PLAIN, maxDepth: 2 });
    for (const search of [(each) => each.report(model, [1]), (each) => each.shoots(model)]) {
      let [left, stops] = [0, 0];
      const stopped = new Inspector(table, model.training, () => {
        if (left-- === 0) throw new RangeError();
      });
      let answer;
      while (!answer) {
        try {
          answer = search(stopped);
        } catch (error) {
          expect(error).toBeInstanceOf(RangeError);
          left = ++stops;
        }
      }
      expect(stops).toBeGreaterThan(table.columns.length);
      expect(answer).toEqual(search(inspector));
    }
  });

  test('a trace ends in the model that training gives', async () => {
    const { model, table } = await open({ algorithm });
    expect(serializeModel((await traceTraining(table, { algorithm }, 'data.csv')).model)).toBe(
      serializeModel(model),
    );
  });
});

test("each rival's gain, and the top of its curve, are what brute force finds", async () => {
  const { model, inspector } = await open({ ...PLAIN, maxDepth: 2 });
  const rows = rowsByNode(model, recordsOf(cells))[1];
  for (const rival of inspector.report(model, [0]).rivals) {
    const divisions = twoWayDivisions(rows, model.columns[rival.column].name);
    expect(rival.gain).toBeCloseTo(Math.max(...divisions.map((branches) => gain('gini', branches))), 10);
    const picture = inspector.picture(model, [0], rival.column);
    const bars = [...(picture.bins ?? picture.bars), picture.missing];
    expect(total(bars.flatMap(({ counts }) => counts))).toBe(rows.length);
    if (rival.split?.threshold === undefined) continue;
    expect(picture.curve.find(([cut]) => cut === rival.split.threshold)[1]).toBeCloseTo(rival.gain, 10);
    expect(Math.max(...picture.curve.map(([, height]) => height))).toBeCloseTo(rival.gain, 10);
  }
});

test('moving a cut keeps the questions below it, on their new rows', async () => {
  const { smooth, steps, tenths, y } = randomCells(3, { rows: 300, classes: 3, levels: 1 });
  const numeric = { smooth, steps, tenths, y };
  const { model, inspector } = await open({ ...PLAIN, maxDepth: 2 }, tableOf(numeric));
  const { column, threshold } = nodesOf(model)[0].split;
  const questionsOf = (edited) =>
    nodesOf(edited)
      .slice(1)
      .map(({ split }) => split && [split.column, split.threshold]);
  const moved = inspector.edit(model, { kind: 'split', path: [], column, threshold: threshold + 0.3 });
  expect(questionsOf(moved)).toEqual(questionsOf(model));
  expect(nodesOf(moved)[1].samples).toBeGreaterThan(nodesOf(model)[1].samples);
  expect(nodesOf(moved).map(({ samples }) => samples)).toEqual(
    rowsByNode(moved, recordsOf(numeric)).map((rows) => rows.length),
  );
  // Far enough, and a question below on the same column has nothing left to part.
  const far = inspector.edit(model, { kind: 'split', path: [], column, threshold: 4.95 });
  expect(nodesOf(far).every(({ samples }) => samples > 0)).toBe(true);
  expect(nodesOf(far).length).toBeLessThan(nodesOf(model).length);
});

test('a branch of next to no weight has a gain ratio of 0', async () => {
  const table = tableOf({
    kind: ['p', 'p', 'q', 'q'],
    y: ['a', 'b', 'a', 'a'],
    w: [2 ** 30, 2 ** 30, 1e-12, 1e-12],
  });
  const { model, inspector } = await open({ algorithm: 'c45', weight: 'w' }, table);
  expect(inspector.report(model, []).rivals[0].ratio.gainRatio).toBe(0);
});

test('a holdout is scored again after an edit', async () => {
  const { model, inspector } = await open({ score: 'holdout', prune: 'none' });
  const stump = inspector.edit(model, { kind: 'prune', path: [] });
  expect(stump.training.score.value).toBe(model.training.score.baseline);
  expect(stump.trees[0].heldOutAt(0)).toEqual({
    samples: 40,
    error: expect.closeTo(1 - stump.training.score.value, 12),
  });
});

test.each(['cv', 'holdout'])('the rows behind a %s score give its confusion matrix', async (score) => {
  const { model, table, inspector } = await open({ score });
  for (const [actual, counts] of model.training.score.confusion.entries()) {
    for (const [predicted, count] of counts.entries()) {
      const rows = await inspector.scoredRows(model, actual, predicted);
      expect([...rows].map((row) => table.columns[table.target].values[row])).toEqual(
        Array(count).fill(actual),
      );
    }
  }
});

test('an edit that cannot be made says why', async () => {
  const { model, inspector } = await open(
    PLAIN,
    tableOf({ x: [1, 2, 3, 4], same: [0, 0, 0, 0], y: ['a', 'a', 'b', 'b'] }),
  );
  const attempt = (edit) => () => inspector.edit(model, edit);
  expect(attempt({ kind: 'grow', path: [0], fully: true })).toThrow('all have the same answer');
  expect(attempt({ kind: 'split', path: [], column: 0, threshold: 4 })).toThrow('would split nothing');
  expect(attempt({ kind: 'split', path: [], column: 1 })).toThrow('"same" offers no split');
  expect(attempt({ kind: 'prune', path: [0, 1] })).toThrow('no longer has that node');
});
