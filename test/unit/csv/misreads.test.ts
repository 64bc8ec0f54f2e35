import { describe, expect, it } from 'vitest';
import { predictRows } from '../../../src/tasks/predictRows';
import { cellsOf, codesOf, csv, grow, read, readColumn, times } from './helpers';

const predict = async (training, text, options = {}) =>
  predictRows(csv(text), (await grow(training, options)).model, { lines: [[1, Infinity]] });

describe('whole numbers too long for a double', () => {
  const long = (offset) => String(1234567890123456789n + BigInt(offset));

  it.each([
    ['neighbours', times(8, (i) => long(i % 4))],
    ['codes far apart', times(8, (i) => long((i % 4) * 1e6))],
    ['neighbours late in the file', times(400, (i) => (i < 398 ? String(i % 5) : long(i)))],
  ])('keeps every digit of %s', async (_, cells) => {
    expect(await readColumn(cells)).toMatchObject({ type: 'category', cells });
  });

  it('keeps them apart as classes', async () => {
    const table = await read(`a,class\n${times(8, (i) => `${i % 3},${long(i % 2)}`).join('\n')}`);
    expect(cellsOf(table.columns[1])).toEqual(times(8, (i) => long(i % 2)));
  });

  it.each([
    ['nanoseconds', times(30, (i) => long(i * 1e9))],
    ['round amounts', times(30, (i) => `${1 + (i % 3)}000000000000000000`)],
  ])('reads %s as numbers', async (_, cells) => {
    expect(await readColumn(cells)).toMatchObject({ type: 'number', used: true });
  });

  it('does not take a new code for its neighbour', async () => {
    const training = `a,y\n${times(4, (i) => `${long((i % 2) * 1e6)},${'pq'[i % 2]}`).join('\n')}`;
    expect((await predict(training, `a\n${long(1)}\n`)).rows[0].notes[0]).toContain('unseen');
  });
});

describe('numbers on two scales', () => {
  it.each([
    ['k', '0', 0],
    ['%', '0.3', null],
    ['%', '30', 30],
    [' kg', '900', 900],
  ])('beside numbers in %j, reads %s as %s', async (unit, cell, value) => {
    const column = await readColumn([...times(20, (i) => `${i + 1}${unit}`), cell]);
    expect(column.cells).toEqual([...times(20, (i) => i + 1), value]);
    expect(codesOf(column)).toEqual(value === null ? ['stray-cells'] : []);
  });

  it('refuses thousands where training had ones, and reports the reverse', async () => {
    const training = (unit) => `a,y\n${times(12, (i) => `${i}${unit},${'pq'[+(i > 5)]}`).join('\n')}`;
    await expect(predict(training(''), 'a\n5k\n6k\n7k\n')).rejects.toThrow(/held numbers in training/);
    expect(codesOf(await predict(training('k'), 'a\n5000\n6000\n7000\n'))).toEqual(['new-scale']);
    expect((await predict(training(' m'), 'a\n2\n9\n')).rows.map(({ prediction }) => prediction)).toEqual([
      'p',
      'q',
    ]);
  });
});

it.each([
  ['St.', '"a" has "St.", which training never saw, read as "St".'],
  ['1.10', '"a" has "1.10", which training never saw, read as "1.1".'],
  [' ST', undefined],
])('says so if it takes %j for a label that it only resembles', async (cell, message) => {
  const { rows, warnings } = await predict('a,y\nSt,p\nSt,p\n1.1,p\nAve,q\n', `a,b\n${cell},0\n`);
  expect([rows[0].notes, warnings.at(0)?.message]).toEqual([[], message]);
});

describe('dates and numbers that could be read another way', () => {
  it.each([
    [
      ['25/03/2024', '26/03/2024', '27/03/2024', '01/03/2024', '03/28/2024'],
      /month first, so .* 01\/03\/2024/,
    ],
    [['1.5', '2.5', '3.5', '4.5', '5,5'], /mixes decimal points and decimal commas\.$/],
    [['1.5', '2.5', '3.5', '4.5', 'oops'], /on line 6\.$/],
  ])('names the cause of the stray in %j', async (cells, message) => {
    expect((await readColumn(cells)).warnings[0].message).toMatch(message);
  });
});

it.each([
  [['1,234', '2,345'], {}, 'point'],
  [['1,234', '2,345'], { decimal: 'comma' }, 'comma'],
  [['1,234', '2,5'], {}, 'comma'],
  [['1.234', '2.5'], {}, undefined],
  [['12', '34'], { decimal: 'comma' }, undefined],
])('records the decimal mark of %j with %j where it is not plain', async (cells, options, decimal) => {
  expect((await readColumn(cells, options)).decimal).toBe(decimal);
});

it('says why a column that was to be read as numbers has none', async () => {
  expect(await readColumn(['u', 'v'], { numeric: ['a'] })).toMatchObject({
    used: false,
    warnings: [{ code: 'stray-cells' }],
  });
});
