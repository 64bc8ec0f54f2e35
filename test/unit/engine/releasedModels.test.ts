import { expect, test } from 'vitest';
import { parseModel } from '../../../src/model/file/read';
import { serializeModel } from '../../../src/model/file/write';
import { sizingWords } from '../../../src/present/sizing';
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

test.each(['cart', 'c45', 'id3', 'regression'])(
  'format 1, %s, opens whole and predicts as it did',
  async (name) => {
    const text = dataText(`models/1/${name}.dtree.json`);
    const model = parseModel(text);
    expectWhole(model, JSON.parse(text));
    expectWhole(parseModel(serializeModel(model)), JSON.parse(text));
    const { rows } = await predictRows(dataFile('models/1/penguins.csv'), model, { lines: [[1, Infinity]] });
    expect(rows.map(({ prediction }) => prediction)).toEqual(
      JSON.parse(dataText(`models/1/${name}.predictions.json`)),
    );
  },
);
