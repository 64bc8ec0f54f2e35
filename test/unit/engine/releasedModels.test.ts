import { expect, test } from 'vitest';
import { parseModel } from '../../../src/model/file';
import { predictRows } from '../../../src/tasks/predictRows';
import { dataFile, dataText } from './files';

test.each(['cart', 'c45', 'id3', 'regression'])(
  'format 1, %s, opens whole and predicts as it did',
  async (name) => {
    const text = dataText(`models/1/${name}.dtree.json`);
    const model = parseModel(text);
    expect(model).toEqual(JSON.parse(text));
    const { rows } = await predictRows(dataFile('models/1/penguins.csv'), model, { lines: [[1, Infinity]] });
    expect(rows.map(({ prediction }) => prediction)).toEqual(
      JSON.parse(dataText(`models/1/${name}.predictions.json`)),
    );
  },
);
