import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readModel } from '../../../src/formats/libraries/readModel';
import { answersFor } from '../../../src/model/ensemble';
import { parseModel } from '../../../src/model/file/read';
import { serializeModel } from '../../../src/model/file/write';
import { classesOf } from '../../../src/model/model';
import { ruleTo } from '../../../src/present/rule';
import { fixture, FIXTURES, modelOf, REFUSED, toleranceOf, valuesOf } from './fixtures';

test.each(FIXTURES)("$id gives its library's answers", async (each) => {
  const model = await modelOf(each);
  expect(classesOf(model)).toEqual(each.classes);
  const answer = answersFor(model, valuesOf(each, model));
  each.outputs.forEach((outputs, row) => {
    const { value, probabilities } = answer(row);
    const errors = outputs.map(
      (output, at) => Math.abs((probabilities[at] ?? value) - output) / Math.max(1, output),
    );
    expect(Math.max(...errors), each.csv.split('\n')[row + 1]).toBeLessThan(toleranceOf(each));
    if (each.classes.length > 0) expect(each.classes[value]).toBe(String(each.predictions[row]));
  });
});

test.each(REFUSED)('$id is refused by name', ({ path, refusal }) => {
  expect(() => readModel(readFileSync(path))).toThrow(refusal);
});

test("a pipeline's splits are in the user's columns and units", async () => {
  const model = await modelOf(fixture('newest/pipeline.zlib.joblib'));
  expect(model.columns.map(({ name }) => name).join()).toBe(
    'tenure,charge,ratio,support,usage,contract,region,target',
  );
  const rules = model.trees
    .flatMap((tree) => tree.indices().map((node) => ruleTo(model, tree, node)))
    .join('\n');
  expect(rules).toMatch(/contract is Month-to-month/);
  expect(rules).toMatch(/charge > [3-9]\d\./);
});

test.each([
  'newest/pipeline-rare.zlib.joblib',
  'newest/xgboost-classes.booster.ubj',
  'newest/forest.zlib.joblib',
])('%s survives our own format', async (id) => {
  const text = serializeModel(await modelOf(fixture(id)));
  expect(serializeModel(parseModel(text))).toBe(text);
});
