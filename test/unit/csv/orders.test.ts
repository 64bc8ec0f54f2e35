import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { branchCondition } from '../../../src/present/conditions';
import { formatValue } from '../../../src/present/numbers';
import { readDate } from '../../../src/table/cells/dates';
import { readTyped } from '../../../src/table/typedValue';
import { codesOf, fileOf, grow, predicted, read, readColumn, times } from './helpers';

/** A tree that parts the first half of some values from the second. */
const halves = async (cells, options = {}) =>
  (
    await grow(
      fileOf(
        times(12 * cells.length, (row) => [
          cells[row % cells.length],
          row % cells.length < cells.length / 2 ? 'lo' : 'hi',
        ]),
      ),
      options,
    )
  ).model;
const sidesOf = (model) =>
  [0, 1].map((branch) => branchCondition(model, model.trees[0].split(0), branch)).join(' | ');

describe('values with an order', () => {
  it.each([
    [['Under 18', '18-24', '25–34', '35 to 44', '45-64', '65+'], 'a ≤ 25–34 | a ≥ 35 to 44'],
    [
      ['Less than $10,000', '$10,000 to $19,999', '$20,000 or more'],
      'a ≤ $10,000 to $19,999 | a is $20,000 or more',
    ],
    [['<$10k', '$10k-$20k', '$20-50k', '$50k+'], 'a ≤ $10k-$20k | a ≥ $20-50k'],
    [['10+', '1,000+', '10,000+', '1,000,000+'], 'a ≤ 1,000+ | a ≥ 10,000+'],
    [['(0, 10]', '(10, 20]', '(20, 30]', '(30, 40]'], 'a ≤ (10, 20] | a ≥ (20, 30]'],
    [['-10--5', '-5-0', '0-5', '5-10'], 'a ≤ -5-0 | a ≥ 0-5'],
    [['2018-19', '2019-20'], 'a is 2018-19 | a is 2019-20'],
    [['2', '3', '3+', '9+'], 'a ≤ 3 | a ≥ 3+'],
    [['1st', '2nd', '3rd', '11th'], 'a ≤ 2nd | a > 2nd'],
    [['1 day', '3 days', '2 weeks', '1 month'], 'a ≤ 3 days | a ≥ 2 weeks'],
    [['900', '1.2K', '3M', '1B'], 'a ≤ 1,500,600 | a > 1,500,600'],
    [['8:15', '09:00', '26:00', '100:30:15'], 'a ≤ 17:30 | a > 17:30'],
    [['12:30 AM', '11 am', '1:00 PM', '9:15 p.m.'], 'a ≤ 12:00 PM | a > 12:00 PM'],
    [['45:10', '59:30', '1:00:30', '1:20:00'], 'a ≤ 1:00:00 | a > 1:00:00'],
    [['0 days 23:00:00', 'PT24H', '1 day, 2:00:00', '1d 3h'], 'a ≤ PT24H | a ≥ 1 day, 2:00:00'],
    [[...times(12, () => '<0.01'), ...times(12, (i) => `${(i + 1) / 100}`)], 'a < 0.01 | a ≥ 0.01'],
  ])('in %j are cut in two, and shown as written', async (cells, sides) => {
    const model = await halves(cells);
    expect([model.trees[0].size, sidesOf(model)]).toEqual([3, sides]);
    const [column] = model.columns;
    const values = cells.map((cell) => readTyped(column, cell));
    expect(values.map((value) => readTyped(column, formatValue(column, value)))).toEqual(values);
  });

  it.each([
    ['scores', ['1-0', '2-1', '1-2', '0-3']],
    ['bands that overlap', ['0-1', '0-2', '1-3', '2-3']],
    ['ranks beside a word', ['1st', '2nd', '3rd', 'Crew']],
    [
      'numbers beside many words',
      [...times(20, (i) => `${i}.5`), ...times(5, () => 'low'), ...times(5, () => 'high')],
    ],
    ['a few numbers beside unknown', ['1', '2', 'unknown', '1', '2', 'unknown']],
    ['lists of choices', ['1', '1,2,3', '2', '3,1', '1', '2']],
    ['versions', ['3.8', '3.9', '3.10', '3.11', '3.9']],
  ])('are not found in %s', async (_, cells) => {
    expect(await readColumn(cells, { include: ['a'] })).toMatchObject({ type: 'category', cells });
  });

  it('take a plain number where its band went', async () => {
    const model = await halves(['0-17', '18-24', '25-64', '65+']);
    expect((await predicted(model, 'a\n24\n25\n80-89\n')).answers).toEqual(['lo', 'hi', 'hi']);
  });

  it('do so in a file with too many numbers to list', async () => {
    const model = await halves(['0-17', '18-24', '25-64', '65+']);
    const { answers } = await predicted(model, `a\n${times(60_000, (i) => 25 + i / 1e4).join('\n')}`);
    expect(new Set(answers)).toEqual(new Set(['hi']));
  });

  it('are an amount in a target of many values, and classes as written in one of few', async () => {
    const targetOf = async (cells) =>
      (await read(fileOf(cells.map((cell, row) => [row % 3, cell])))).columns[1];
    const many = await targetOf(['<5', ...times(20, (i) => i + 6.5), '>85']);
    expect([many.schema.type, many.values.length, many.values[0] < 5]).toEqual(['number', 22, true]);
    expect((await targetOf(['<=50K', '>50K', '<=50K'])).schema.levels).toEqual(['<=50K', '>50K']);
  });

  it('can be given', async () => {
    const options = { ordered: ['A=low,"mid, or so",high,top'] };
    const model = await halves(['Low', 'mid, or so', 'high', 'top'], options);
    expect([sidesOf(model), model.training.options.ordered]).toEqual([
      'a ≤ mid, or so | a ≥ high',
      ['a=low,"mid, or so",high,top'],
    ]);
    expect(codesOf(await predicted(model, 'a\nHIGH\nhuge\n'))).toEqual(['stray-cells']);
    await expect(halves(['low', 'huge'], options)).rejects.toThrow('leaves out "huge"');
    await expect(halves(['low', 'top'], { ordered: ['a=low'] })).rejects.toThrow('each label once');
  });
});

describe('dates', () => {
  it.each([
    ['05MAR2024:14:05:06', '2024-03-05T14:05:06Z'],
    ['05MAR24', '2024-03-05'],
    ['Tue Mar 05 2024 14:05:06 GMT+0100 (Central European Standard Time)', '2024-03-05T13:05:06Z'],
    ['Tue, 5 Mar 2024 14:05:06 -0800 (PST)', '2024-03-05T22:05:06Z'],
    ['Tue, 05 Mar 2024 14:05:06 EST', '2024-03-05T19:05:06Z'],
    ['Tue Mar  5 14:05:06 +0000 2024', '2024-03-05T14:05:06Z'],
    ['05/Mar/2024:14:05:06 +0100', '2024-03-05T13:05:06Z'],
    ['March 5, 2024 at 2:05 PM', '2024-03-05T14:05Z'],
  ])('are read from %s', async (cell, iso) => {
    expect((await readColumn([cell, cell])).cells[0]).toBe(Date.parse(iso));
  });

  it('are read back from the ways that JavaScript writes them', () => {
    const dates = fc.date({ min: new Date('1900-01-01'), max: new Date('2200-01-01'), noInvalidDate: true });
    const agrees = (date) => {
      const iso = date.toJSON();
      for (const text of [iso, iso.slice(0, 10), `${iso.slice(0, 19)}Z`, date.toUTCString()])
        expect(readDate(text).values[0]).toBe(Date.parse(text));
    };
    fc.assert(fc.property(dates, agrees), { seed: 2 });
  });

  it.each([
    ['hired', ['55', '70', '99', '15'], {}, [1955, 1970, 1999, 2015]],
    ['due', ['28', '31', '39'], {}, [2028, 2031, 2039]],
    ['date_of_birth', ['99', '05'], {}, [1999, 2005]],
    ['hired', ['28', '31'], { firstYear: 1900 }, [1928, 1931]],
  ])('in %s have the years %j in one span', async (name, years, options, expected) => {
    const { cells } = await readColumn(
      years.map((year) => `03/15/${year}`),
      options,
      name,
    );
    expect(cells.map((time) => new Date(time).getUTCFullYear())).toEqual(expected);
  });
});
