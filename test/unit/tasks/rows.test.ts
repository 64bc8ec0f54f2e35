import { expect, it } from 'vitest';
import { Inspector } from '../../../src/explain/inspector';
import { evaluateFile } from '../../../src/tasks/evaluate';
import { rowPage, rowsAsCsv, rowsSelectedBy } from '../../../src/tasks/rows';
import { csv, grow, times } from '../csv/helpers';

const TEXT = 'Title\na;note;y\n1,5;"x\ny";p\n2;;\n9;b;q\n2,5;=c;q\n1;d;p\n3;e;p\n8;f;q\n9;g;q\n';

async function trained(text, options) {
  const { model, table } = await grow(text, options);
  const inspector = new Inspector(table, model.training);
  const data = { source: csv(text), options: model.training.options, table };
  return { model, data, select: (selection) => rowsSelectedBy(model, selection, table, inspector) };
}

it("pages through a node's rows as the file has them", async () => {
  const { model, data, select } = await trained(TEXT, { maxDepth: 1, ignore: ['note'] });
  const all = await select({ kind: 'node', path: [0], onlyWrong: false });
  expect(await rowPage(data, model, all, 0, 2)).toEqual({
    total: 4,
    header: ['a', 'note', 'y'],
    rows: [
      { line: 3, cells: ['1,5', 'x\ny', 'p'], prediction: 'p', wrong: false, share: 1 },
      { line: 7, cells: ['2,5', '=c', 'q'], prediction: 'p', wrong: true, share: 1 },
    ],
  });
  expect((await rowPage(data, model, all, 3, 2)).rows.map(({ line }) => line)).toEqual([9]);
  const wrong = await select({ kind: 'node', path: [], onlyWrong: true });
  expect(await rowsAsCsv(data, wrong)).toBe(`a;note;y\n2,5;"'=c";q\n`);
});

it("lists a regression node's rows worst first, on pages and as CSV", async () => {
  // The mean is 10, so the errors are 1, 7, 10 and 2.
  const { model, data, select } = await trained('a,y\n1,9\n2,3\n3,20\n4,8\n', { maxDepth: 0 });
  const rows = await select({ kind: 'node', path: [], onlyWrong: false, worstFirst: true });
  expect((await rowPage(data, model, rows, 0, 3)).rows).toMatchObject([
    { line: 4, cells: ['3', '20'] },
    { line: 3, cells: ['2', '3'] },
    { line: 5, cells: ['4', '8'] },
  ]);
  expect(await rowsAsCsv(data, rows)).toBe('a,y\n3,20\n2,3\n4,8\n1,9\n');
});

it("lists as many rows for each cell of the score's confusion matrix as the cell counts", async () => {
  const text = `a,y\n${times(120, (i) => `${i % 40},${(i * i) % 7 < 2 ? 'p' : 'q'}`).join('\n')}`;
  const { model, select } = await trained(text, { score: 'cv' });
  for (const [actual, counts] of model.training.score.confusion.entries()) {
    for (const [predicted, count] of counts.entries()) {
      expect((await select({ kind: 'confusion', actual, predicted })).rows).toHaveLength(count);
    }
  }
});

it("lists an evaluated file's rows, also for a class that training never saw", async () => {
  const { model } = await trained(TEXT, { maxDepth: 1, ignore: ['note'] });
  const source = csv('y,a\np,1\nnew,9\nq,9\n');
  const { table } = await evaluateFile(source, model);
  const selected = await rowsSelectedBy(
    model,
    { kind: 'confusion', link: 'data.csv', actual: 2, predicted: 1 },
    table,
  );
  expect((await rowPage({ source, options: {}, table }, model, selected, 0, 10)).rows).toEqual([
    { line: 3, cells: ['new', '9'], prediction: 'q', wrong: true, share: 1 },
  ]);
});
