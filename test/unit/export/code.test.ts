import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import ts from 'typescript';
import { describe, expect, it, onTestFinished } from 'vitest';
import { toProgram } from '../../../src/formats/code/program';
import { PYTHON } from '../../../src/formats/code/python';
import { toSql } from '../../../src/formats/code/sql';
import { TYPESCRIPT } from '../../../src/formats/code/typescript';
import { caseOf, chainCase, column, modelOf, nodesOf, randomCases } from './randomModels';
import { runPython, runSqlJs, runSystemSqlite, runTypeScript } from './runners';

const cases = randomCases(48, 150);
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

describe.each([
  ['Python', runPython],
  ['TypeScript', runTypeScript],
  ['SQL in sql.js', runSqlJs],
  ["SQL in Python's SQLite", runSystemSqlite],
])('%s', (name, run) => {
  const isSql = name.startsWith('SQL');
  async function expectAgreement(some) {
    const answers = await run(some);
    some.forEach(({ expected, model }, index) => {
      // SQL adds up a spread row's leaves in another order.
      const blended =
        isSql &&
        model.task === 'regression' &&
        model.trees[0].questions().some((split) => split.otherwise === 'spread');
      expect(answers[index], `case ${index}`).toEqual(
        blended ? expected.map((mean) => expect.closeTo(mean, 10)) : expected,
      );
    });
  }

  it('agrees with the model on random trees with awkward names', () => expectAgreement(cases));

  it('runs a tree of depth 11,999', () => expectAgreement([chainCase(11_999)]));

  it('runs the bushiest trees that SQL takes', () =>
    expectAgreement([fullCase(13, 0), fullCase(11, 'spread')]));

  it('spreads a row down a deep tree', () => expectAgreement([chainCase(isSql ? 58 : 3000, 'spread')]));

  it('runs a single leaf', () => expectAgreement([caseOf(modelOf(x, ['only'], nodesOf([3])), [[1]])]));

  it('gives a tie that rounding would break to the first class', async () => {
    const split = { column: 0, threshold: 0, otherwise: 'spread' };
    const tied = caseOf(modelOf(x, ['a', 'b'], nodesOf([split, [0.3, 0.1], [0, 0.2]])), [[NaN]]);
    expect(await run([tied])).toEqual([['a']]);
  });
});

it('ignores the letter case and padding of labels in Python and TypeScript, as the reader does', () => {
  const split = { column: 0, groups: [[0], [1]], otherwise: 1 };
  const model = modelOf(
    [column('c', 'category', { levels: ['Été', 'Hiver'] })],
    ['a', 'b'],
    nodesOf([split, [1, 0], [0, 1]]),
  );
  const padded = [{ ...caseOf(model, []), rows: [[' éTÉ '], ['ete']] }];
  expect([runPython(padded), runTypeScript(padded)]).toEqual([[['a', 'b']], [['a', 'b']]]);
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
  const files = [...cases.slice(0, 16), chainCase(499), chainCase(3000)].map(({ model }, index) => {
    const file = join(folder, `tree${index}.ts`);
    writeFileSync(file, toProgram(model, TYPESCRIPT));
    return file;
  });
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
