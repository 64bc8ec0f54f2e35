import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { bind, type Binding } from '../../../src/formats/libraries/bind';
import { glimpse } from '../../../src/formats/libraries/glimpse';
import { readModel } from '../../../src/formats/libraries/readModel';
import { classesOf } from '../../../src/model/model';
import { questionOf } from '../../../src/present/conditions';
import { plainCut } from '../../../src/present/libraries/cuts';
import { preparePredictions } from '../../../src/tasks/predictFile';
import { fixture, FIXTURES, modelOf, toleranceOf } from './fixtures';

async function bound(id: string, text: string, binding: Binding = {}, needsTarget = false) {
  const model = readModel(readFileSync(fixture(id).path));
  return bind(model, await glimpse({ name: 'rows.csv', text }, model, {}), binding, needsTarget);
}

test.each(FIXTURES.filter(({ id }) => id.startsWith('newest')))(
  '$id predicts its CSV as its library does',
  async (each) => {
    const predictions = await preparePredictions({ name: 'rows.csv', text: each.csv }, await modelOf(each));
    const rows = JSON.parse([...predictions.json()].join(''));
    expect(rows).toHaveLength(each.outputs.length);
    each.outputs.forEach((outputs, row) => {
      const { prediction, probabilities } = rows[row];
      const ours = each.classes.length > 0 ? each.classes.map((label) => probabilities[label]) : [prediction];
      const errors = outputs.map((output, at) => Math.abs(ours[at] - output) / Math.max(1, output));
      expect(Math.max(...errors), each.csv.split('\n')[row + 1]).toBeLessThan(toleranceOf(each));
    });
  },
);

test('a model without names takes the columns in order only where that leaves no doubt', async () => {
  const id = 'newest/tree-unnamed.4.pkl';
  const names = async (text: string, binding?: Binding) =>
    (await bound(id, text, binding)).columns.map(({ name }) => name).join();
  expect(await names('a,b,c,d\n1,2,3,4\n')).toBe('a,b,c,d,target');
  expect(await names('y,a,b,c,d\n0,1,2,3,4\n', { target: 'y' })).toBe('a,b,c,d,y');
  expect(await names('id,d,c,b,a,y\n0,1,2,3,4,5\n', { columns: [...'abcd'] })).toBe('a,b,c,d,target');
  const rows = fixture(id).csv.trim().split('\n');
  expect(await names(rows.join('\n'))).toBe('tenure,charge,ratio,support,target');
  const targetFirst = rows.map((row) => row.replace(/(.*),(.*)/, '$2,$1')).join('\n');
  await expect(names(targetFirst)).rejects.toThrow('List them with --columns');
  await expect(names('id,a,b,c,d,y\n0,1,2,3,4,5\n')).rejects.toThrow('List them with --columns');
  await expect(names('a,b,c,d\n1,2,3,4\n', { columns: [...'aabc'] })).rejects.toThrow('--columns gives 3');
});

test('dummies are put back into their column, whether it is given as labels or as booleans', async () => {
  const { csv } = fixture('newest/forest-dummies.zlib.joblib');
  const model = await bound('newest/forest-dummies.zlib.joblib', csv);
  expect(model.columns.find(({ name }) => name === 'contract')?.levels).toEqual([
    'Month-to-month',
    'One year',
    'Two year',
  ]);

  const { columns } = readModel(readFileSync(fixture('newest/forest-dummies.zlib.joblib').path));
  const names = columns.slice(0, -1).map(({ name }) => name);
  const answers = async (no: string, yes: string) => {
    const rows = names.map((_, set) => names.map((_, at) => (at < 4 ? 2 * set : at === set ? yes : no)));
    const text = [names, ...rows].join('\n');
    const predictions = await preparePredictions(
      { name: 'rows.csv', text },
      await bound('newest/forest-dummies.zlib.joblib', text),
    );
    return JSON.parse([...predictions.json()].join('')).map((row) => row.probabilities);
  };
  expect(await answers('False', 'True')).toEqual(await answers('0', '1'));
});

test('the target is the one spare column that fits, and numbered classes take its labels in sorted order', async () => {
  const id = 'newest/xgboost-classes.booster.ubj';
  const csv = (extra: string, ...cells: string[]) =>
    `tenure,charge,ratio,support,usage,${extra}\n${cells.map((cell) => `1,2,3,4,5,${cell}\n`).join('')}`;
  const model = await bound(id, csv('id,tier', '7,mid', '8,high', '9,low', '10,low'), {}, true);
  expect([model.columns[model.target].name, classesOf(model)]).toEqual(['tier', ['high', 'low', 'mid']]);
  expect(model.warnings.map(({ code }) => code)).toEqual(['numbered-classes']);
  await expect(bound(id, csv('a,b', '0,1', '2,2'), {}, true)).rejects.toThrow('It could be "a", "b"');
  await expect(bound(id, csv('a', 'x', 'y'), { target: 'a' })).rejects.toThrow('answers with "0", "1", "2"');
  await expect(bound(id, csv('a', '1'), { target: 'charge' })).rejects.toThrow("one of the model's inputs");
});

test('labels are refused where the model has only their codes', async () => {
  const { csv } = fixture('newest/xgboost-categories.booster.json');
  await expect(bound('middle/xgboost-categories.booster.json', csv)).rejects.toThrow('only as codes');
});

test("cuts are shown without their library's rounding, and on the right side of it", async () => {
  const model = await modelOf(fixture('newest/xgboost-categories.booster.json'));
  const questions = model.trees[0]
    .indices()
    .flatMap((node) => model.trees[0].split(node) ?? [])
    .map((split) => questionOf(model, split));
  expect(questions).toEqual(expect.arrayContaining(['usage < -1?', 'tenure < 25?', 'charge < 47.28?']));
  expect(plainCut(31.500000000000004)).toEqual({ at: 31.5, strict: false });
  expect(plainCut(-1.0000000180025096e-35)).toEqual({ at: 0, strict: true });
  expect(plainCut(1_600_000_063.9)).toEqual({ at: 1_600_000_063.9, strict: false });
});
