import { describe, expect, it } from 'vitest';
import { PYTHON } from '../../../src/formats/code/program/python';
import { toProgram } from '../../../src/formats/code/program/toProgram';
import { toSql } from '../../../src/formats/code/sql/toSql';
import { classesOf } from '../../../src/model/model';
import { exportTree } from '../../../src/tasks/export';
import { FIXTURES, modelOf as fixtureModel, toleranceOf } from '../libraries/fixtures';
import { chainCase, column, modelOf, nodesOf } from './randomModels';
import { expectRows, TARGETS, useRunners } from './runners';

useRunners();

// One of each way to combine trees, and of each way to hold categories and missing values.
// prettier-ignore
const NAMES = [
  'tree-best-first', 'forest', 'forest-dummies', 'forest-regressor', 'boosting', 'boosting-classes', 'hist-categories',
  'hist-codes', 'pipeline', 'xgboost-categories', 'xgboost-logistic', 'xgboost-poisson', 'lightgbm-categories',
  'lightgbm-forest', 'lightgbm-zero-missing',
];
const fixtures = NAMES.map((name) =>
  FIXTURES.find((one) => one.name === name && one.id.startsWith('newest/')),
);

/** Each tree has every leaf at this depth, and adds 1 for x = 0. */
function fullTrees(count, depth, name = 'x') {
  const grow = (low, size) =>
    size === 1
      ? { samples: 1, mean: low + 1 }
      : [
          { column: 0, threshold: low + size / 2 - 0.5, otherwise: 0 },
          grow(low, size / 2),
          grow(low + size / 2, size / 2),
        ];
  const model = modelOf([column(name, 'number')], undefined, nodesOf(grow(0, 2 ** depth)));
  return {
    ...model,
    trees: Array(count).fill(model.trees[0]),
    combine: { by: 'sum', base: [0.5], link: 'identity' },
  };
}

describe.each(TARGETS)('$name', ({ run, ways }) => {
  it.each(ways.length > 0 ? fixtures : [])("gives the library's own answers for $name", async (fixture) => {
    const model = await fixtureModel(fixture);
    const classes = classesOf(model);
    const extras = classes.length > 0 ? ['probabilities'] : [];
    const rows = await run({ model, extras, csv: fixture.csv, delimiter: ',', way: ways[0] });
    const expected = fixture.outputs.map((outputs, row) =>
      classes.length > 0 ? [String(fixture.predictions[row]), ...outputs] : outputs,
    );
    expectRows(rows, expected, fixture.id, toleranceOf(fixture));
  });

  it('adds up 3,000 trees, and the bushiest that SQL takes', async () => {
    const data = { columns: [column('x', 'number')], rows: [['0'], ['1']] };
    expectRows(await run({ ...data, model: fullTrees(3000, 1) }), [[3000.5], [6000.5]]);
    expectRows(await run({ ...data, model: fullTrees(2, 11) }), [[2.5], [4.5]]);
  });
});

it.each(['svg', 'rules', 'html'])('does not pass off one tree of an ensemble as its %s', (format) =>
  expect(exportTree(fullTrees(2, 1), { format }, '.')).rejects.toThrow(/one tree/),
);

it('refuses an ensemble past its limits, and says why', () => {
  expect(() => toProgram(fullTrees(1000, 8), PYTHON)).toThrow(/511,000 nodes, and code takes up to 500,000/);
  expect(() => toSql(fullTrees(2, 12), 'standard')).toThrow(/nest deeper/);
  expect(() => toSql(fullTrees(300, 6, 'long'.repeat(300)), 'standard')).toThrow(/20 MB/);
  expect(() => toSql(fullTrees(2, 1), 'standard', ['segment'])).toThrow(/one tree/);
  const spreading = {
    ...chainCase(2, 'spread').model,
    combine: { by: 'mean', base: [0, 0], link: 'identity' },
  };
  expect(() => toProgram(spreading, PYTHON)).toThrow(/spread/);
});
