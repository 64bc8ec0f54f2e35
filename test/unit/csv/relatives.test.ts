import { describe, expect, it } from 'vitest';
import { answerAt } from '../../../src/model/answer';
import { answerLabel, describeSupport } from '../../../src/present/explain';
import { codesOf, contentsOf, fileOf, grow, predicted, read, readColumn, times } from './helpers';

const thrice = (text) => times(3, () => text.split('|')).flat();

describe('a column of', () => {
  it.each([
    ['3.7|3.8|3.10|3.11', 'category'],
    ['1.10|1.20|1.30|2.20', 'number'],
    ['3m|6m|18m|1y|2y', 'category'],
    ['3m|45m|1h|2h|1h 30m', 'number'],
    ['Jan-05|Jan-19|Feb-02|Feb-23', 'category'],
  ])('%s is a %s', async (cells, type) => {
    expect((await readColumn(thrice(cells))).type).toBe(type);
  });

  it.each(['Nov-23|Dec-23|Jan-24', '11/2023|12/2023|01/2024'])('%s holds months', async (cells) => {
    const months = [Date.UTC(2023, 10), Date.UTC(2023, 11), Date.UTC(2024, 0)];
    expect((await readColumn(thrice(cells))).cells.slice(0, 3)).toEqual(months);
  });
});

describe('a later file', () => {
  const treeOf = async (cells) =>
    (await grow(fileOf(thrice(cells).map((cell, row) => [cell, row % 4 < 2 ? 'lo' : 'hi'])))).model;

  it('is told of a band that lies across two of training', async () => {
    const model = await treeOf('18-24|25-34|35-44|45-54');
    expect(codesOf(await predicted(model, 'a\n30-39\n'))).toEqual(['new-scale']);
    expect(codesOf(await predicted(model, 'a\n25-29\n35-44\n'))).toEqual([]);
  });

  it('has its percentages taken for shares, unless the scale is to be kept', async () => {
    const model = await treeOf('0.1|0.2|0.7|0.8');
    expect((await predicted(model, 'a\n15%\n')).answers).toEqual(['lo']);
    const kept = await predicted(model, 'a\n15%\n', { keepScale: true });
    expect([kept.answers, codesOf(kept)]).toEqual([['hi'], ['new-scale']]);
  });
});

describe('the first line, if given,', () => {
  const body = times(12, (row) => `${row}.5,${row % 3},${'pq'[+(row > 5)]}`).join('\n');

  it.each([
    ['size,,\ncm,n,kind', { firstLine: 1 }, 'size|Column 2|Column 3', 12],
    ['one,two,three\n"open\na,b,y', { firstLine: 3 }, 'a|b|y', 12],
    ['1.5,,', { firstLine: 1 }, 'Column 1|Column 2|Column 3', 13],
  ])('starts the table in %j', async (top, options, names, rows) => {
    const table = await read(`${top}\n${body}`, options);
    expect([Object.keys(contentsOf(table)).join('|'), table.rowsRead]).toEqual([names, rows]);
    expect(codesOf(table)).not.toContain('title-rows');
  });

  it('holds when the tree predicts its own file', async () => {
    const text = `a,b,y\n9,9,p\na,b,y\n${body}`;
    const { model } = await grow(text, { firstLine: 3 });
    expect((await predicted(model, text)).answers.join('')).toBe('ppppppqqqqqq');
  });

  it('must be in the file', async () => {
    await expect(read(body, { firstLine: 99 })).rejects.toThrow(/nothing from line 99/);
  });
});

it('shows the mean of a target of times as a time', async () => {
  const rows = times(12, (row) => [row, `9:${10 + 2 * row}`]);
  const { model } = await grow(fileOf(rows), { maxDepth: 0 });
  const [tree] = model.trees;
  expect(answerLabel(model, answerAt(tree, 0))).toBe('09:21');
  // Two minutes times the square root of 143 / 12.
  expect(describeSupport(model, tree, 0)).toBe('12 rows, standard deviation 6m 54.25s');
});
