import { spawnSync } from 'node:child_process';
import { mkdtemp, readdir, readFile, rm, symlink, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { evaluateFile } from '../../../src/tasks/evaluate';
import { predictFile, preparePredictions } from '../../../src/tasks/predictFile';
import { missingColumns, predictRows } from '../../../src/tasks/predictRows';
import { writeWhole } from '../../../src/tasks/writeWhole';
import { codesOf, csv, grow, times } from '../csv/helpers';

// y is "big" where the amount is over 1,500 and the member flag is set; `spare` is never split on.
const TRAINING = `Amount,is member,spare,y
900.5,yes,0,small
1000,yes,0,small
2000,yes,0,big
2500,yes,0,big
2000,no,0,small
2500,no,0,small
`;
const ALL = { lines: [[1, Infinity]] } as const;

let model;
let folder;
beforeAll(async () => {
  ({ model } = await grow(TRAINING));
  folder = await mkdtemp(join(tmpdir(), 'dtree-'));
});
afterAll(() => rm(folder, { recursive: true }));

const answers = async (text, tree = model, selection = ALL) =>
  (await predictRows(csv(text), tree, selection)).rows.map(({ prediction }) => prediction);

describe('blank rows of a file to predict', () => {
  const predicted = async (text) => {
    const { model: tree } = await grow('x,y\n1,p\n2,p\n8,q\n9,q\n,r\n');
    const predictions = await preparePredictions(csv(text), tree);
    let output = '';
    for await (const piece of predictions.csvText()) output += piece;
    const labels = JSON.parse([...predictions.json()].join('')).map(({ prediction }) => prediction);
    expect(output.match(/(?<=,)[pqr](?=,)/g)).toEqual(labels.filter(Boolean));
    return { labels: labels.join(''), warnings: predictions.warnings };
  };

  it.each([
    ['in a lone column', 'x\n1\n\n9\n', 'prq', [3]],
    ['first and last in it', 'x\r\n\r\n1\r\n9\r\n\r\n', 'rpqr', [2, 5]],
    ['quoted, as pandas writes them', 'x\n1\n""\n9\n""\n', 'prqr', [3, 5]],
    ['without a header', '\n1\n \n9\n', 'rprq', [1, 3]],
    ['of several empty cells', 'x,z\n,\n1,0\n,\n9,0\n', 'rprq', [2, 4]],
  ])('keep their place %s', async (_, text, labels, lines) => {
    const result = await predicted(text);
    expect(result.labels).toBe(labels);
    expect(result.warnings).toContainEqual(expect.objectContaining({ code: 'blank-rows', lines }));
  });

  it('do not make a title of the header above them', async () => {
    const { model: tree } = await grow('x,y\nred,p\nred,p\nblue,q\nblue,q\n,r\n');
    expect(await answers('x\n\nblue\nred\nred\nred\n', tree)).toEqual([...'rqppp']);
  });

  it('keep their place throughout a long file', async () => {
    const { labels } = await predicted(`x\n${'1.25\n\n\n9.25\n'.repeat(30_000)}`);
    expect(labels).toBe('prrq'.repeat(30_000));
  });

  it('are not the empty lines in a wider table, and get no answer below it', async () => {
    const { labels, warnings } = await predicted('x,z\n1,0\n\n9,0\n2,0\n12,Total\n,\n');
    expect([labels, warnings]).toMatchObject(['pqp', [{ code: 'not-data', lines: [6, 7] }]]);
  });
});

describe('a prediction file spelled differently', () => {
  it.each([
    ['as in training', 'Amount,is member\n1200.5,yes\n2400,yes\n2400,no\n'],
    ['reordered, in other case, with extras', 'note,IS_MEMBER,amount\na,YES,1200.5\nb,Yes,2400\nc,No,2400\n'],
    ['with decimal commas', 'Amount;is member\n1.200,5;yes\n2.400;yes\n2.400;no\n'],
    [
      'with thousands points that only the training range settles',
      'Amount;is member\n1.200;yes\n2.400;yes\n2.400;no\n',
    ],
    ['with currency and other booleans', 'Amount\tis member\n$1,200.50\tTRUE\n$2,400\t1\n$2,400\tfalse\n'],
    ['under a title', 'Next month\n\nAmount,is member\n1200.5,yes\n2400,yes\n2400,no\n'],
    ['without a header or a target', '1200.5,yes,0\n2400,yes,0\n2400,no,0\n'],
  ])('gives the same answers %s', async (_, text) => {
    expect(await answers(text)).toEqual(['small', 'big', 'small']);
  });

  it('reads a lone column with decimal commas', async () => {
    const { model: tree } = await grow('x,y\n1.2,p\n1.4,p\n1.8,q\n');
    expect(await answers('x\n1,3\n1,9\n', tree)).toEqual(['p', 'q']);
  });

  it('expects no header where training had none, unless the types show one', async () => {
    const words = (await grow('hot,p\nhot,p\ncold,q\n', { header: false })).model;
    expect(await answers('cold\nhot\n', words)).toEqual(['q', 'p']);
    expect(await answers('x\n1\n9\n', (await grow('2,p\n8,q\n1,p\n')).model)).toEqual(['p', 'q']);
  });

  it('matches percentages with shares, either way round', async () => {
    const [shares, percents] = ['r,y\n0.07,p\n0.57,q\n', 'r,y\n7%,p\n57%,q\n'];
    expect(await answers(percents, (await grow(shares)).model)).toEqual(['p', 'q']);
    expect(await answers(shares, (await grow(percents)).model)).toEqual(['p', 'q']);
  });

  it("matches codes that lost their zeros, and keeps training's marks and delimiter", async () => {
    const { model: tree } = await grow('code:y\n007:p\n007:p\n012:q\nXX:r\n', {
      missing: ['XX'],
      delimiter: ':',
    });
    expect(await answers('code:other\n12:a\n7:a\nXX:a\n', tree)).toEqual(['q', 'p', 'r']);
  });

  it('reads dates by the whole file, else as in training, and never by a guess', async () => {
    const dayFirst = (await grow('when,y\n15/01/2024,early\n15/05/2024,late\n')).model;
    const monthFirst = `when\n${times(20_000, () => '02/06/2024\n').join('')}12/31/2024\n`;
    expect(await answers(monthFirst, dayFirst, { lines: [[2, 2]] })).toEqual(['early']);
    const alone = await predictRows(csv('when\n02/06/2024\n'), dayFirst, ALL);
    expect([alone.rows[0].prediction, codesOf(alone)]).toEqual(['late', ['ambiguous-date']]);
    const iso = (await grow('when,y\n2024-01-15,early\n2024-05-15,late\n')).model;
    await expect(answers('when\n02/06/2024\n', iso)).rejects.toThrow(/ambiguous/);
  });

  it('names a missing column, and a column that no longer holds numbers', async () => {
    expect(await missingColumns(csv('Amount,y\n1,p\n'), model)).toEqual(['is member']);
    await expect(answers('Amount,y\n1,p\n')).rejects.toThrow(/lacks the column "is member"/);
    await expect(answers('Amount,is member\nlow,yes\nhigh,no\nlow,no\n')).rejects.toThrow(
      /"Amount" held numbers/,
    );
  });
});

describe('selected rows', () => {
  const text =
    'Amount,is member,note,y\n2400,yes,"one\ntwo\nthree",small\n\n2400,maybe,,\nlots,yes,,big\n900,no,,small\n';
  const select = async (...lines) => (await predictRows(csv(text), model, { lines })).rows;

  it('widens any line of a record to all of it', async () => {
    expect(await select([3, 3])).toMatchObject([
      { row: 1, line: 2, lastLine: 4, prediction: 'big', confidence: 1, actual: 'small', wrong: true },
    ]);
    expect((await select([8, 9], [1, 2], [4, 5])).map(({ line }) => line)).toEqual([2, 8]);
  });

  it('notes unseen and unreadable values, and marks no row wrong for having no label', async () => {
    const [unseen, unreadable] = await select([6, 7]);
    expect(unseen).toMatchObject({
      actual: undefined,
      wrong: false,
      notes: [expect.stringContaining('"maybe", unseen')],
    });
    expect(unreadable.notes[0]).toContain('"lots"');
  });

  it('refuses a selection without rows', async () => {
    await expect(select([1, 1], [5, 5])).rejects.toThrow(/no row of data/);
    await expect(select([20, 30])).rejects.toThrow(/no row of data/);
  });
});

describe('a file of predictions', () => {
  const written = async (source, tree = model, options = {}) => {
    await predictFile(source, tree, join(folder, 'out.csv'), options);
    return readFile(join(folder, 'out.csv'));
  };

  it("keeps the input's dialect and cells", async () => {
    const tree = (await grow('a,y\n1,1\n1,2\n5,7\n', { task: 'regression' })).model;
    const input = '\uFEFFsep=;\r\na;prediction\r\n1,5;"x;y"\r\n5;"two\nlines"\r\n';
    expect(String(await written(csv(input), tree))).toBe(
      '\uFEFFsep=;\r\na;prediction;prediction (2)\r\n1,5;"x;y";1,5\r\n5;"two\nlines";7\r\n',
    );
    const bytes = Buffer.from('\uFEFFa\tb\n5\té\n', 'utf16le');
    expect((await written({ name: 'in', bytes }, tree, { encoding: 'utf16le' })).toString('utf16le')).toBe(
      '\uFEFFa\tb\tprediction\n5\té\t7\n',
    );
  });

  it('defuses formulas in cells, headers and labels, and leaves numbers alone', async () => {
    const tree = (await grow('a,y\n-9,=evil()\n9,ok\n')).model;
    const output = await written(csv('a,@b\n-5,+1+cmd\n-1e3,"=1\n+2"\n7,-2+3\n8,-$4.50\n'), tree);
    expect(String(output).split(/(?<=,1|confidence)\n/)).toEqual([
      `a,"'@b",prediction,confidence`,
      `-5,"'+1+cmd","'=evil()",1`,
      `-1e3,"'=1\n+2","'=evil()",1`,
      `7,"'-2+3",ok,1`,
      '8,-$4.50,ok,1',
      '',
    ]);
  });

  it('keeps each prediction beside its row through a long file', async () => {
    const rows = times(30_000, (i) => `${i % 3000},yes,${i % 5000 === 4999 ? '"a,b"' : 'c'}`);
    const lines = String(await written(csv(['Amount,is member,note', ...rows].join('\n')))).split('\n');
    expect(lines.slice(1, -1)).toEqual(rows.map((row, i) => `${row},${i % 3000 > 1500 ? 'big' : 'small'},1`));
  });

  it('never replaces its input, under any name', async () => {
    const path = join(folder, 'in.csv');
    await writeFile(path, TRAINING);
    await symlink(path, join(folder, 'link.csv'));
    await expect(predictFile({ name: 'in.csv', path }, model, join(folder, 'link.csv'))).rejects.toThrow(
      /input/,
    );
    expect(await readFile(path, 'utf8')).toBe(TRAINING);
  });

  it('leaves the old file, and nothing else, when writing fails', async () => {
    const own = await mkdtemp(join(folder, 'failure-'));
    await writeFile(join(own, 'out.csv'), 'old');
    function* failing() {
      yield 'new';
      throw new Error('stopped');
    }
    await expect(writeWhole(join(own, 'out.csv'), failing())).rejects.toThrow('stopped');
    expect([await readdir(own), await readFile(join(own, 'out.csv'), 'utf8')]).toEqual([['out.csv'], 'old']);
  });

  // On Windows, process.kill ends a process without a signal.
  it.skipIf(process.platform === 'win32').each(['SIGINT', 'SIGTERM'])(
    'leaves nothing when %s ends the process in mid-write',
    async (signal) => {
      const own = await mkdtemp(join(folder, 'signal-'));
      const script = `
    function* pieces() {
      yield 'new';
      process.kill(process.pid, '${signal}');
      for (let piece = 0; piece < 100_000; piece++) yield 'more';
    }
    require('./src/tasks/writeWhole.ts').writeWhole(process.argv[1], pieces());`;
      const ended = spawnSync(process.execPath, ['--require', 'tsx/cjs', '-e', script, join(own, 'out.csv')]);
      expect([ended.signal, await readdir(own)]).toEqual([signal, []]);
    },
  );
});

describe('evaluation', () => {
  it('matches labels loosely, counts a new class as wrong and skips rows without one', async () => {
    const text = 'Amount,is member,Y\n2400,yes,BIG\n900,no,small.\n900,no,huge\n900,no,\n';
    const { evaluation, warnings } = await evaluateFile(csv(text), model);
    expect(evaluation).toMatchObject({ skipped: 1, score: { rows: 3, value: 2 / 3 } });
    expect(warnings).toMatchObject([{ code: 'similar-labels' }, { code: 'unseen', column: 'y', lines: [4] }]);
  });

  it('needs the target', async () => {
    await expect(evaluateFile(csv('Amount,is member\n1,no\n'), model)).rejects.toThrow(
      /lacks the column "y"/,
    );
  });
});
