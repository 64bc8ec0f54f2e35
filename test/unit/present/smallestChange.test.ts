import { expect, it } from 'vitest';
import { applyChanges, smallestChange } from '../../../src/explain/counterfactual';
import { Predictor } from '../../../src/model/predictor';
import { describeChange } from '../../../src/present/explainChange';
import {
  chainCase,
  column,
  modelOf,
  nodesOf,
  randomModel,
  randomRows,
  tellingValues,
} from '../export/randomModels';

function words(model, row) {
  const found = smallestChange(model, new Predictor(model.trees[0]), (index) => row[index]);
  return found && describeChange(model, found);
}

/** Every value worth trying in a column, with its cost. */
function choices(model, index, own) {
  const { levels, histogram = { min: 0, max: 1 } } = model.columns[index];
  const asNumbers = { ...model, columns: model.columns.with(index, column('', 'number')) };
  const values = levels ? [...levels.keys()] : tellingValues(asNumbers, index);
  const distance = (value) => Math.min(Math.abs(value - own) / (histogram.max - histogram.min), 1e9);
  const others = values
    .filter((value) => value !== own)
    .map((value) => [value, levels || Number.isNaN(own) ? 1 : distance(value)]);
  const hasBlankBranch = model.trees[0]
    .questions()
    .some(
      (split) =>
        split.column === index &&
        split.missing === (split.groups?.length ?? (split.threshold === undefined ? 1 : 2)),
    );
  return [[own, 0], ...others, ...(hasBlankBranch && !Number.isNaN(own) ? [[NaN, 2]] : [])];
}

function bruteForce(model, predictor, row) {
  const present = predictor.predict((index) => row[index]).value;
  const rows = row.reduce(
    (partial, own, index) =>
      choices(model, index, own).flatMap((choice) => partial.map((start) => [...start, choice])),
    [[]],
  );
  return rows
    .filter((other) => predictor.predict((index) => other[index][0]).value !== present)
    .map((other) => ({
      columns: other.filter(([value], index) => !Object.is(value, row[index])).length,
      cost: other.reduce((sum, [, cost]) => sum + cost, 0),
    }))
    .sort((a, b) => a.columns - b.columns || a.cost - b.cost)[0];
}

it('alters the prediction when applied, and is as small as brute force finds', () => {
  const sizes = new Set();
  for (let seed = 0; seed < 60; seed++) {
    const model = randomModel(seed, { depth: 3 });
    const predictor = new Predictor(model.trees[0]);
    for (const row of randomRows(model, seed, 4)) {
      const values = (index) => row[index];
      const found = smallestChange(model, predictor, values);
      const best = bruteForce(model, predictor, row);
      expect(found?.changes.length, `seed ${seed}`).toBe(best?.columns);
      sizes.add(best?.columns);
      if (!found) continue;
      expect(found.changes.reduce((sum, { cost }) => sum + cost, 0)).toBeCloseTo(best.cost, 5);
      const after = predictor.predict(applyChanges(values, found.changes)).value;
      expect(after).toBe(found.prediction.value);
      expect(after).not.toBe(predictor.predict(values).value);
    }
  }
  expect([...sizes]).toEqual(expect.arrayContaining([undefined, 1, 2]));
});

it('says the change in words', () => {
  const cut = (index, threshold) => ({ column: index, threshold, otherwise: 0 });
  const petals = [column('length', 'number'), column('width', 'number')];
  const iris = modelOf(
    petals,
    ['setosa', 'versicolor', 'virginica'],
    nodesOf([cut(0, 2.45), [5, 0, 0], [cut(1, 1.75), [0, 5, 0], [0, 0, 5]]]),
  );
  expect(words(iris, [4.7, 1.4])).toBe('width above 1.75 makes it virginica');
  expect(words(iris, [2.5, 1.4])).toBe('length at or below 2.45 makes it setosa');
  const both = modelOf(petals, ['no', 'yes'], nodesOf([cut(0, 1), [1, 0], [cut(1, 2), [1, 0], [0, 1]]]));
  expect(words(both, [0, 0])).toBe('length above 1 and width above 2 make it yes');
  const blank = modelOf(
    petals,
    ['no', 'yes'],
    nodesOf([{ column: 0, missing: 1, otherwise: 0 }, [1, 0], [0, 1]]),
  );
  expect(words(blank, [3, 0])).toBe('length left blank makes it yes');
});

it('works on a tree of depth 11,999', () => {
  expect(words(chainCase(11_999).model, [6000.2])).toBe(
    'x above 6000.5 (but at or below 6001.5) makes it odd',
  );
});
