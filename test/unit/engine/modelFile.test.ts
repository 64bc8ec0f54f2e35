import { expect, test } from 'vitest';
import { parseModel, serializeModel } from '../../../src/model/file';
import { fit, PLAIN, randomCells } from './tables';

const text = serializeModel(
  await fit({ x: [1, 2, 3, 4], kind: ['p', 'q', 'p', 'q'], y: ['a', 'a', 'b', 'c'] }, PLAIN),
);

function changed(change) {
  const model = JSON.parse(text);
  change(model);
  return JSON.stringify(model);
}

test.each([
  {},
  { algorithm: 'c45', weight: 'w' },
  { algorithm: 'id3', score: 'holdout' },
  { prune: 'early-stop' },
])('a model trained with %j opens whole', async (options) => {
  const saved = serializeModel(
    await fit(randomCells(1, { rows: 200, missing: 0.1, weights: true }), options),
  );
  expect(parseModel(saved)).toEqual(JSON.parse(saved));
});

test.each([
  ['', 'it is empty'],
  [text.slice(0, 200), 'not valid JSON'],
  ['[]', 'no formatVersion'],
  [changed((model) => (model.formatVersion = 2)), 'newer version (format 2'],
  [changed((model) => (model.nodes[1].samples = 'many')), 'nodes.1.samples'],
  [changed((model) => (model.target = 9)), 'not one of its columns'],
  [changed((model) => model.nodes.pop()), 'leads to no node'],
  [changed((model) => model.nodes.push(model.nodes[1])), 'belongs to no branch'],
  [changed((model) => model.nodes[1].counts.pop()), 'one count for each class'],
  [changed((model) => (model.nodes[0].split.column = 2)), 'does not use'],
  [changed((model) => (model.nodes[0].split.column = 1)), 'does not fit the type of "kind"'],
  [changed((model) => (model.nodes[0].split.otherwise = 2)), 'branch that does not exist'],
  [changed((model) => delete model.nodes[0].split.threshold), 'fewer than two branches'],
  [
    changed((model) => (model.nodes[0].split = { column: 1, groups: [[0], [5]], otherwise: 0 })),
    'category that does not exist',
  ],
  [
    changed((model) => (model.nodes[0].split = { column: 1, groups: [[0], [0]], otherwise: 0 })),
    'down two branches',
  ],
])('damaged file %#', (damaged, cause) => {
  expect(() => parseModel(damaged)).toThrow(cause);
});

test('a tree that is written in several pieces keeps a line for each node', async () => {
  const model = await fit(randomCells(1, { rows: 1000, classes: 0 }), PLAIN);
  const lines = serializeModel(model).split('\n');
  const written = lines.slice(lines.indexOf('  "nodes": [') + 1, -3);
  expect(model.nodes.length).toBeGreaterThan(1000);
  expect(written.map((line) => JSON.parse(line.replace(/,$/, '')))).toEqual(model.nodes);
});
