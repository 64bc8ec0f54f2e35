import { expect, test } from 'vitest';
import { sum } from '../../../src/base/arrays';
import { parseModel } from '../../../src/model/file/read';
import { serializeModel } from '../../../src/model/file/write';
import { sizingWords } from '../../../src/present/sizing';
import { localApi } from '../../../src/tasks/api/local';
import { predictRows } from '../../../src/tasks/predictRows';
import { dataFile, dataText } from './files';
import { nodesOf } from './tables';

function expectWhole(
  model,
  { nodes, task, target, columns, warnings, sizing, data, options, settings, score, sizeCurve },
) {
  const [tree] = model.trees;
  const asFormat1 = ({ note, ...node }, index) => ({ ...node, ...note, heldOut: tree.heldOutAt(index) });
  expect(nodesOf(model).map(asFormat1)).toEqual(nodes);
  expect(model).toMatchObject({ task, target, warnings, training: { data, options, settings, score } });
  expect(model.training.sizeCurve).toEqual(sizeCurve);
  expect(model.columns.map(({ name, type, used }) => [name, type, used])).toEqual(
    columns.map(({ name, type, used }) => [name, type, used]),
  );
  expect(sizingWords(model)).toBe(sizing);
}

async function expectPredictions(model, name) {
  const { rows } = await predictRows(dataFile('models/1/penguins.csv'), model, { lines: [[1, Infinity]] });
  expect(rows.map(({ prediction }) => prediction)).toEqual(
    JSON.parse(dataText(`models/${name}.predictions.json`)),
  );
}

/** The tree finds its training file unchanged, and its rows are where its counts say. */
async function expectLinked(model) {
  const source = dataFile('models/1/penguins.csv');
  const api = localApi({ links: { stampOf: async () => 'penguins', sourceOf: async () => source } });
  await api.setModel(model);
  const samples = sum((await api.inspect([])).rivals[0].branches.map((branch) => branch.samples));
  expect(samples).toBeCloseTo(model.trees[0].stats.samples[0], 9);
}

test.each(['cart', 'c45', 'id3', 'regression', 'edited'])(
  'format 1, %s, opens whole and predicts as it did',
  async (name) => {
    const text = dataText(`models/1/${name}.dtree.json`);
    const model = parseModel(text);
    expectWhole(model, JSON.parse(text));
    expectWhole(parseModel(serializeModel(model)), JSON.parse(text));
    await expectPredictions(model, `1/${name}`);
    await expectLinked(model);
  },
);

test.each(['cart', 'c45', 'id3', 'regression', 'edited'])(
  'format 2, %s, opens whole and predicts as it did',
  async (name) => {
    const text = dataText(`models/2/${name}.dtree.json`);
    const model = parseModel(text);
    expect(JSON.parse(serializeModel(model))).toEqual(JSON.parse(text));
    await expectPredictions(model, `2/${name}`);
    await expectLinked(model);
  },
);
