import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import ts from 'typescript';
import { describe, expect, it, onTestFinished } from 'vitest';
import { PYTHON } from '../../../src/formats/code/program/python';
import { toProgram } from '../../../src/formats/code/program/toProgram';
import { TYPESCRIPT } from '../../../src/formats/code/program/typescript';
import { toSql } from '../../../src/formats/code/sql/toSql';
import { Tree } from '../../../src/model/tree';
import {
  caseOf,
  chainCase,
  column,
  dice,
  modelOf,
  nodesOf,
  randomCases,
  randomModel,
  randomRows,
} from './randomModels';
import { READINGS } from './readings';
import { expectRows, TARGETS, useRunners } from './runners';

useRunners();

const cases = randomCases(36, 100);
const x = [column('x', 'number')];

/** Every leaf is at the same depth, which makes blocks nest as deep as they can. */
function fullCase(depth, otherwise) {
  const grow = (low, size) =>
    size === 1
      ? [low % 2, 1 - (low % 2)]
      : [
          { column: 0, threshold: low + size / 2 - 0.5, otherwise },
          grow(low, size / 2),
          grow(low + size / 2, size / 2),
        ];
  return caseOf(modelOf(x, ['odd', 'even'], nodesOf(grow(0, 2 ** depth))), [[0], [1], [NaN], [2 ** depth]]);
}

/** Trees with costs, a cut-off, weights, and named and overruled leaves, that also give segments and probabilities. */
const decisions = Array.from({ length: 18 }, (_, seed) => {
  const { below, pick } = dice(seed);
  const regression = seed % 9 > 6;
  const model = randomModel(seed, { depth: 3, regression, spread: seed % 2 === 0 });
  const nodes = model.trees[0].indices().map((index) => {
    const node = model.trees[0].node(index);
    const weights = node.counts?.map((count, label) => count * (1 + 2 * label));
    const notes =
      node.split || below(4) > 0
        ? {}
        : { segment: `"it's" ${index}`, ...(weights && seed % 4 < 2 && { decides: below(3) }) };
    return { ...node, ...notes, ...(weights && { weights, weight: weights.reduce((a, b) => a + b) }) };
  });
  const rules = [
    { costs: [5, 1, 2] },
    { focus: below(3), cutoff: pick([0.25, 0.5]), ratesByRows: true },
    { focus: 1, cutoff: 0.4, costs: [1, 1, 3] },
  ];
  model.trees = [new Tree({ ...Tree.of(nodes).arrays, decision: regression ? {} : rules[seed % 3] })];
  return caseOf(model, randomRows(model, seed, 80), regression ? ['segment'] : ['segment', 'probabilities']);
});

describe.each(TARGETS)('$name', ({ run, dialect }) => {
  async function expectAgreement(some) {
    for (const [index, { expected, ...job }] of some.entries()) {
      // SQL adds up a spread row's leaves in another order.
      const blended =
        dialect && job.model.trees[0].questions().some(({ otherwise }) => otherwise === 'spread');
      expectRows(await run(job), expected, `case ${index}`, blended ? 1e-12 : 0);
    }
  }

  it('agrees with the model on random trees with awkward names', () => expectAgreement(cases));

  it('follows the decision rule, and gives segments and probabilities', () => expectAgreement(decisions));

  it('runs a tree of depth 11,999', () => expectAgreement([chainCase(11_999)]));

  // Spark's default driver has too little memory for these.
  it.skipIf(dialect === 'spark')('runs the bushiest trees that SQL takes', () =>
    expectAgreement([fullCase(13, 0), fullCase(11, 'spread')]),
  );

  it('spreads a row down a deep tree', () => expectAgreement([chainCase(dialect ? 58 : 3000, 'spread')]));

  it('runs a single leaf', () => expectAgreement([caseOf(modelOf(x, ['only'], nodesOf([3])), [[1]])]));

  it('gives a tie that rounding would break to the first class', async () => {
    const split = { column: 0, threshold: 0, otherwise: 'spread' };
    const tied = caseOf(modelOf(x, ['a', 'b'], nodesOf([split, [0.3, 0.1], [0, 0.2]])), [[NaN]]);
    expect(await run(tied)).toEqual([['a']]);
  });

  it.each(['text_1', 'blanks', 'cells', 'total_0'])('takes a column named %s', (name) => {
    const { trees } = chainCase(3, 'spread').model;
    return expectAgreement([
      caseOf({ ...modelOf([column(name, 'number')], ['a', 'b'], nodesOf([1, 0])), trees }, [[0], [1], [NaN]]),
    ]);
  });
});

it('takes dates in Python as objects or text, with or without a zone', () => {
  const split = { column: 0, threshold: Date.UTC(2024, 2, 5, 12), otherwise: 0 };
  const code = toProgram(
    modelOf([column('d', 'date')], ['old', 'new'], nodesOf([split, [1, 0], [0, 1]])),
    PYTHON,
  );
  const calls = `
from datetime import date
print(*(predict({"d": d}) for d in [date(2024, 3, 5), date(2024, 3, 6), "2024-03-05T13:00:00+02:00", "2024-03-05T13:00:00Z"]))`;
  expect(execFileSync('python3', ['-c', code + calls], { encoding: 'utf8' }).trim()).toBe('old new old new');
});

it('writes TypeScript that passes a strict type check', () => {
  const folder = mkdtempSync(join(tmpdir(), 'dtree-export-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const files = [...cases.slice(0, 16), ...decisions, ...READINGS, chainCase(499), chainCase(3000)].map(
    ({ model, extras }, index) => {
      const file = join(folder, `tree${index}.ts`);
      writeFileSync(file, toProgram(model, TYPESCRIPT, extras));
      return file;
    },
  );
  const program = ts.createProgram(files, {
    strict: true,
    noUnusedLocals: true,
    lib: ['lib.es2015.d.ts'],
    types: [],
  });
  expect(ts.getPreEmitDiagnostics(program).map(({ messageText }) => messageText)).toEqual([]);
});

it('refuses SQL that a database would not take, and says why', () => {
  expect(() => toSql(chainCase(200, 'spread').model, 'standard')).toThrow(/blend .* would nest deeper/);
  expect(() => toSql(fullCase(14, 0).model, 'standard')).toThrow(/CASEs would nest deeper/);
  const named = (name) =>
    modelOf(
      [column(name, 'number')],
      ['a', 'b'],
      nodesOf([{ column: 0, threshold: 0.5, otherwise: 0 }, [1, 0], [0, 1]]),
    );
  expect(() => toSql(named('a\0b'), 'standard')).toThrow(/NUL/);
  expect(() => toSql(named('${x}'), 'spark')).toThrow(/variable/);
});

it('refuses what a model cannot give', () => {
  expect(() => toProgram(cases[3].model, PYTHON, ['probabilities'])).toThrow(/predicts a number/);
});
