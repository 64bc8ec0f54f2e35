import { createHash } from 'node:crypto';
import { describe, expect, it } from 'vitest';
import { surveyColumns } from '../../../src/tasks/survey';
import { contentsOf, csv, read, readColumn, times } from './helpers';

describe('identifiers', () => {
  const scattered = (i) => (i * 7919) % 10007;

  it.each([
    ['instant', times(30, (i) => i + 1), /row number/],
    ['customerId', times(30, scattered), /identifier/],
    ['', times(30, scattered), /identifier/],
    ['zip code', times(200, (i) => 10000 + scattered(i % 80)), /code/],
    ['who', times(30, (i) => `person${i}`), /identifier/],
    ['said', times(30, (i) => `it was ${i} times as good`), /free text/],
    ['key', times(60_000, (i) => `k${i}`), /more than 50,000/],
  ])('leaves out %j without storing its labels, and puts it back when asked', async (name, cells, reason) => {
    const column = await readColumn(cells, {}, name);
    expect(column).toMatchObject({ used: false, reason: expect.stringMatching(reason) });
    expect([column.levels, column.histogram?.labels]).toEqual([undefined, undefined]);
    expect((await readColumn(cells, { include: [column.name] }, name)).cells).toEqual(cells);
  });

  it.each([
    ['income', times(100, scattered)],
    ['dose', times(100, (i) => i + 0.5)],
    ['year', times(40, (i) => 1980 + i)],
    ['age', times(40, (i) => i + 1)],
    ['x', times(8, (i) => i + 1)],
    ['when', times(28, (i) => `2024-02-${i + 1}`)],
    ['depot', times(120, (i) => `d${i % 60}`)],
  ])('keeps the measurement %s', async (name, cells) => {
    expect((await readColumn(cells, {}, name)).used).toBe(true);
  });

  it('keeps the only usable column', async () => {
    const table = await read(`id,x,y\n${times(30, (i) => `k${i},${i},${'pq'[i % 2]}`).join('\n')}`);
    expect(table.columns.map(({ schema }) => schema.used)).toEqual([false, true, false]);
  });
});

describe('the target', () => {
  const taskOf = async (name, values, options = {}) => {
    const table = await read(
      `a,${name}\n${values.map((value, row) => `${row % 3},${value}`).join('\n')}`,
      options,
    );
    return table.columns[1].schema.levels ? 'classification' : 'regression';
  };

  it.each([
    ['y', times(20, (i) => i % 2), {}, 'classification'],
    ['y', times(100, (i) => i % 10), {}, 'classification'],
    ['class', times(100, (i) => 100 + (i % 30)), {}, 'classification'],
    ['y', times(300, (i) => (i === 150 ? 'other' : i % 3)), {}, 'classification'],
    ['y', times(100, (i) => i % 28), {}, 'regression'],
    ['y', times(20, (i) => (i % 2) + 0.5), {}, 'regression'],
    ['area', times(100, (i) => (i < 97 ? 0 : i * i)), {}, 'regression'],
    ['rating', times(100, (i) => 1 + (i % 5)), {}, 'regression'],
    ['home_goals', times(100, (i) => i % 6), {}, 'regression'],
    ['children', times(100, (i) => i % 6), {}, 'regression'],
    ['claims', times(100, (i) => i % 2), {}, 'classification'],
    ['labels', times(100, (i) => i % 6), {}, 'classification'],
    ['diagnosis', times(100, (i) => i % 6), {}, 'classification'],
    ['rating', times(100, (i) => 1 + (i % 5)), { algorithm: 'c45' }, 'classification'],
    ['y', times(100, (i) => i % 28), { task: 'classification' }, 'classification'],
    ['y', times(20, (i) => i % 2), { task: 'regression' }, 'regression'],
  ])('infers the task of %s (case %#)', async (name, values, options, task) => {
    expect(await taskOf(name, values, options)).toBe(task);
  });

  it.each([
    ['a,Survived,c,d', 'Survived'],
    ['label,b,c,d', 'label'],
    ['price,x,y,z', 'price'],
    ['a,b,c,d', 'd'],
  ])('picks the same from %s in the survey and in training', async (header, name) => {
    const text = `${header}\n1,0,5,2\n0,1,3,8\n1,1,4,6\n`;
    const [table, survey] = [await read(text), await surveyColumns(csv(text))];
    expect([table.columns[table.target].schema.name, survey.target]).toEqual([name, table.target]);
  });

  it.each([
    ['name', (i) => `car ${i}`],
    ['id', (i) => i + 1],
    ['comment', (i) => `a few words about car ${i % 9}`],
  ])('offers another before a last column such as %s, and warns of training on that', async (name, cell) => {
    const text = `a,b,when,${name}\n${times(30, (i) => `${i % 4},${i % 3},2024-01-1${i % 9},${cell(i)}`).join('\n')}`;
    expect((await surveyColumns(csv(text))).target).toBe(1);
    expect(await read(text)).toMatchObject({ target: 3, warnings: [{ code: 'identifier-target' }] });
    expect((await read(text, { target: name })).warnings).toEqual([]);
  });

  it('skips and counts rows without one, and orders levels by the rows that remain', async () => {
    const text = 'a,y\nblue,\nred,q\ngreen,?\nblue,p\n';
    const table = await read(text);
    expect(table).toMatchObject({
      rowsRead: 4,
      rowCount: 2,
      warnings: [{ code: 'no-target', lines: [2, 4] }],
    });
    expect([[...table.lines], table.columns[0].schema.levels]).toEqual([
      [3, 5],
      ['red', 'blue'],
    ]);
    expect(table.hash).toBe(createHash('sha256').update(text).digest('hex'));
  });
});

describe('options that name columns', () => {
  const text = 'a,w,kind,y\n1,2,u,p\n2,0.5,v,q\n3,1,u,p\n';

  it('reads the weight without using it, and finds names loosely', async () => {
    const table = await read(text, { weight: 'W', ignore: ['KIND'] });
    expect(contentsOf(table)).toMatchObject({ w: [2, 0.5, 1], kind: [0, 1, 0] });
    expect(table.columns.map(({ schema }) => schema.used)).toEqual([true, false, false, false]);
  });

  it.each([
    [{ target: 'nope' }, /no column "nope". It has "a", "w"/],
    [{ target: 'y', ignore: ['y'] }, /both the target and left out/],
    [{ numeric: ['a'], categorical: ['a'] }, /both numbers and categories/],
    [{ task: 'regression' }, /"y" holds text/],
    [{ weight: 'kind' }, /weight "kind" .* line 2/],
    [{ ignore: ['a', 'w', 'kind'] }, /no column to split on/],
    [{ delimiter: ';;' }, /one character/],
  ])('refuses %j', async (options, message) => {
    await expect(read(text, options)).rejects.toThrow(message);
  });
});

it('surveys names, types, examples and tasks', async () => {
  const rows = times(6, (i) => `k${i},${i % 2 ? 'NA' : `$${i}.50`},2024-01-0${i + 1},${i % 2}`);
  const { columns } = await surveyColumns(csv(['who,paid,when,y', ...rows].join('\n')));
  expect(columns).toMatchObject([
    { name: 'who', type: 'text', reason: expect.stringContaining('identifier') },
    { name: 'paid', type: 'number', task: 'regression', examples: ['$0.50', '$2.50', '$4.50'] },
    { name: 'when', type: 'date', task: undefined },
    { name: 'y', type: 'number', task: 'classification', examples: ['0', '1'] },
  ]);
});

it('summarises each column for the Columns panel', async () => {
  expect(await readColumn(['1', '3', '3', '', 'inf'])).toMatchObject({
    missing: 1,
    histogram: { min: 1, max: 3 },
  });
  expect((await readColumn(['1', '3', '3', ''])).histogram.counts).toEqual([1, 0, 2]);
  expect((await readColumn(['u', 'v', 'v', ''])).histogram).toEqual({ counts: [2, 1], labels: ['v', 'u'] });
});
