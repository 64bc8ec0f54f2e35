import { describe, expect, test } from 'vitest';
import { Inspector } from '../../../src/explain/inspector';
import { answersFor } from '../../../src/model/ensemble';
import { parseModel } from '../../../src/model/file/read';
import { serializeModel } from '../../../src/model/file/write';
import { Tree } from '../../../src/model/tree';
import { fit, nodesOf, PLAIN, randomCells, tableOf } from './tables';

const small = await fit(
  { x: [1, 2, 3, 4, 5, 6], kind: ['p', 'p', 'p', 'q', 'p', 'q'], y: ['a', 'a', 'b', 'c', 'b', 'c'] },
  PLAIN,
);
const text = serializeModel(small);

function changed(change) {
  const file = JSON.parse(text);
  const lines = file.trees[0];
  const [cut, subsets] = ['x', 'kind'].map((name) => lines.find(({ column }) => column === name));
  change({ file, lines, cut, subsets, figures: file.figures[0] });
  return JSON.stringify(file);
}

test.each([
  [{}, 2],
  [{ algorithm: 'c45', weight: 'w' }, 3],
  [{ algorithm: 'id3', score: 'holdout' }, 2],
  [{ prune: 'early-stop' }, 2],
  [{ ...PLAIN, weight: 'w' }, 0],
])('a model trained with %j opens whole', async (options, classes) => {
  const model = await fit(randomCells(1, { rows: 5000, classes, missing: 0.1, weights: true }), options);
  const saved = serializeModel(model);
  const opened = parseModel(saved);
  expect(nodesOf(opened)).toEqual(nodesOf(model));
  expect(opened.trees[0].heldOut).toEqual(model.trees[0].heldOut);
  expect(opened.training).toEqual(model.training);
  expect(serializeModel(opened)).toBe(saved);
});

test('each node is an indented line that names its column, categories or class', () => {
  expect(text.split('\n').slice(6, 11)).toEqual([
    '      {"column":"x","upTo":2.5,"otherwise":1},',
    '        {"leaf":"a"},',
    '        {"column":"kind","groups":[["p"],["q"]],"otherwise":1},',
    '          {"leaf":"b"},',
    '          {"leaf":"c"}',
  ]);
});

test('a retraining that moves one cut changes one line of the tree', async () => {
  const rows = Array.from({ length: 64 }, (_, row) => row);
  const cells = { x: rows, y: rows.map((row) => `c${row >> 3}`) };
  const treeLines = async (table) =>
    serializeModel(await fit(table, { ...PLAIN, criterion: 'entropy' }))
      .split('"columns"')[0]
      .split('\n');
  const before = await treeLines(cells);
  const after = await treeLines({ x: [...cells.x, ...cells.x, 31.4], y: [...cells.y, ...cells.y, 'c3'] });
  expect(after.filter((line, at) => line !== before[at])).toEqual([expect.stringContaining('"upTo":31.7')]);
});

test('labels that no split asks about stay out of the file, and come back from the table for an edit', async () => {
  const cells = { x: [1, 2, 3, 4], mail: ['ann@a', 'bo@b', 'ann@a', 'cy@c'], y: ['a', 'a', 'b', 'b'] };
  const saved = serializeModel(await fit(cells, PLAIN));
  expect(saved).not.toContain('@');
  const model = parseModel(saved);
  const inspector = new Inspector(tableOf(cells), model.training);
  expect(inspector.report(model, []).levels).toEqual({ 1: ['ann@a', 'bo@b', 'cy@c'] });
  expect(serializeModel(inspector.edit(model, { kind: 'split', path: [], column: 1 }))).toMatch(
    /"groups":\[\["ann@a"/,
  );
});

test('a model of several trees opens whole, and adds them up', () => {
  const node = (value, split?) => ({ samples: NaN, impurity: NaN, value: [value], split });
  const stump = (threshold, low, high) =>
    Tree.of([node(0, { column: 0, threshold, otherwise: 0 }), node(low), node(high)]);
  const boosted = {
    ...small,
    columns: small.columns.with(2, { ...small.columns[2], levels: ['a', 'b'] }),
    trees: [stump(2, -1, 1), stump(4, -0.25, 0.5)],
    combine: { by: 'sum', base: [0.5], link: 'logistic' },
    training: undefined,
  };
  const opened = parseModel(serializeModel(boosted));
  expect(opened.trees.map(nodesOf)).toEqual(boosted.trees.map(nodesOf));
  const chance = 1 / (1 + Math.exp(-1.25));
  expect(answersFor(opened, [Float64Array.of(3)])(0)).toEqual({
    value: 1,
    probabilities: [1 - chance, chance],
  });
});

describe('a damaged file', () => {
  test.each([
    ['it is empty', ''],
    ['not valid JSON', text.slice(0, 200)],
    ['no formatVersion', '[]'],
    ['newer version (format 3', changed(({ file }) => (file.formatVersion = 3))],
    ['samples.1', changed(({ figures }) => (figures.samples[1] = 'many'))],
    ['-1 for "samples"', changed(({ figures }) => (figures.samples[1] = -1))],
    ['null for "impurity"', changed(({ figures }) => (figures.impurity[1] = null))],
    ['not one of its columns', changed(({ file }) => (file.target = 'z'))],
    ['leads to no node', changed(({ lines }) => lines.pop())],
    ['belongs to no branch', changed(({ lines }) => lines.push(lines[1]))],
    ['14 numbers for "counts", and need 15', changed(({ figures }) => figures.counts.pop())],
    ['answers "b", which its figures do not', changed(({ lines }) => (lines[1].leaf = 'b'))],
    ['does not use', changed(({ cut }) => (cut.column = 'y'))],
    ['does not fit the type of "kind"', changed(({ cut }) => (cut.column = 'kind'))],
    [
      'has a cut that is no date',
      changed(({ file, cut }) => ((file.columns[0].type = 'date'), (cut.upTo = 1e17))),
    ],
    ['branch that does not exist', changed(({ cut }) => (cut.otherwise = 2))],
    ['fewer than two branches', changed(({ cut }) => delete cut.upTo)],
    ['category that does not exist', changed(({ subsets }) => (subsets.groups = [['p'], ['r']]))],
    ['down two branches', changed(({ subsets }) => (subsets.groups = [['p'], ['p']]))],
  ])('is refused: %s', (cause, damaged) => {
    expect(() => parseModel(damaged)).toThrow(cause);
  });
});
