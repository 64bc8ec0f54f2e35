import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { readTyped } from '../../../src/table/typedValue';
import { readNumber } from '../../../src/table/cells/numbers';
import { PlainNumbers } from '../../../src/table/cells/plainNumbers';
import { codesOf, contentsOf, read, readColumn, times } from './helpers';

/** More rows than the start of a file, from which types are first guessed. */
const PAST_THE_HEAD = 30_000;
const day = (text) => Date.parse(text);

describe('numbers', () => {
  it.each([
    [
      ['1,5', '20,992', '3'],
      [1.5, 20.992, 3],
    ],
    [
      ['1,234.5', '12,000', '1,23,456'],
      [1234.5, 12000, 123456],
    ],
    [
      ['1.234,5', '12.000', '7'],
      [1234.5, 12000, 7],
    ],
    [
      ['1\u00A0234,5', '12 000', "1'000"],
      [1234.5, 12000, 1000],
    ],
    [
      ['$1,200.50', '-$3', '$-4', '($5)'],
      [1200.5, -3, -4, -5],
    ],
    [
      ['12,50 €', '3 €'],
      [12.5, 3],
    ],
    [
      ['45%', '7.5 %'],
      [45, 7.5],
    ],
    [
      ['1e3', '2.5E-2', '+4', '.5', '5.'],
      [1000, 0.025, 4, 0.5, 5],
    ],
    [
      ['−3', '4-', '１２', '-0'],
      [-3, -4, 12, 0],
    ],
    [
      ['inf', '-Infinity', '1'],
      [Infinity, -Infinity, 1],
    ],
    [
      ['1', '', 'NA', 'n/a', '?', 'null', '-', '#DIV/0!', 'None', 'nan'],
      [1, ...times(9, () => null)],
    ],
    [times(8, (i) => `${i}.5 kg`), times(8, (i) => i + 0.5)],
  ])('reads %j', async (cells, values) => {
    expect(await readColumn(cells)).toMatchObject({ type: 'number', cells: values, warnings: [] });
  });

  it('reads every double exactly, in the shortcut and in the full reader', () => {
    const spellings = fc.oneof(
      fc.double({ noNaN: true, noDefaultInfinity: true }).map(String),
      fc
        .tuple(fc.double({ min: -1e9, max: 1e9, noNaN: true }), fc.nat(12))
        .map(([x, digits]) => x.toFixed(digits)),
    );
    const agrees = (text, convention) => {
      const cell = convention ? text.replace('.', ',') : text;
      const stored = new Float64Array(1);
      if (new PlainNumbers(convention).store(cell, stored, 0)) expect(stored[0]).toBe(Number(text) + 0);
      expect(readNumber(cell).values[convention]).toBe(Number(text) + 0);
    };
    fc.assert(fc.property(spellings, fc.constantFrom(0, 1), agrees), { seed: 1, numRuns: 5000 });
  });

  it('lets one late cell settle the decimal mark of the whole column', async () => {
    const { cells } = await readColumn([...times(PAST_THE_HEAD, () => '1,250'), '2,5']);
    expect([cells[0], cells.at(-1)]).toEqual([1.25, 2.5]);
  });

  it("takes the decimal mark from the file's other columns, or says that it is ambiguous", async () => {
    expect(contentsOf(await read('a;b;y\n1.250;0,5;p\n2.500;1,5;q\n')).a).toEqual([1250, 2500]);
    expect(codesOf(await read('a;y\n1.250;p\n2.500;q\n'))).toEqual(['ambiguous-number']);
    const told = await read('a;y\n1.250;p\n2.500;q\n', { decimal: 'comma' });
    expect([contentsOf(told).a, told.warnings]).toEqual([[1250, 2500], []]);
  });

  it('reports stray cells by line and stays numeric', async () => {
    const cells = times(100, (i) => (i === 40 ? 'about 7' : i === 70 ? '12k' : `${i}.5`));
    const column = await readColumn(cells);
    expect(column).toMatchObject({
      type: 'number',
      missing: 2,
      warnings: [{ code: 'stray-cells', lines: [42, 72] }],
    });
  });

  it('never mixes currencies or units', async () => {
    const column = await readColumn([...times(60, (i) => `$${i}`), '€5']);
    expect(column).toMatchObject({ unit: '$', warnings: [{ code: 'stray-cells', lines: [62] }] });
  });

  it("matches the user's marks for missing however the number is spelled", async () => {
    expect(
      (await readColumn(['-200', '-200,0', '3,5', 'gone'], { missing: ['-200', 'gone'] })).cells,
    ).toEqual([null, null, 3.5, null]);
  });
});

describe('types by whole column', () => {
  it.each([
    ['codes with leading zeros', ['007', '012', '007', '120']],
    ['numbers beside a word that recurs', ['2', '3', '5more', '2', '5more', '4']],
    ['versions', ['1.2.10', '1.3.11', '1.2.10', '2.1.10']],
  ])('keeps %s as categories', async (_, cells) => {
    expect(await readColumn(cells)).toMatchObject({ type: 'category', cells });
  });

  it("revises the first rows' guess in every direction", async () => {
    const later = (first, rest) =>
      readColumn([...times(PAST_THE_HEAD, first), ...times(PAST_THE_HEAD, rest)]);
    expect(
      (
        await later(
          (i) => i % 4,
          (i) => 'abcd'[i % 4],
        )
      ).levels,
    ).toEqual([...'0123abcd']);
    expect(
      (
        await later(
          () => '',
          (i) => `2024-01-1${i % 9}`,
        )
      ).type,
    ).toBe('date');
    expect(
      (
        await later(
          () => 'pending',
          (i) => i / 8,
        )
      ).type,
    ).toBe('number');
    expect(
      (
        await later(
          (i) => 10001 + (i % 2),
          () => '02134',
        )
      ).levels,
    ).toEqual(['10001', '10002', '02134']);
  });

  it('obeys a given type', async () => {
    expect((await readColumn(['007', '012'], { numeric: ['a'] })).cells).toEqual([7, 12]);
    expect((await readColumn(['3', '1', '3.0'], { categorical: ['a'] })).cells).toEqual(['3', '1', '3']);
  });
});

describe('dates', () => {
  it.each([
    ['2024-03-31', '2024-03-31'],
    ['2024/3/31', '2024-03-31'],
    ['31/03/2024', '2024-03-31'],
    ['3/31/24', '2024-03-31'],
    ['31.03.2024 14:05', '2024-03-31T14:05Z'],
    ['31 Mar 2024', '2024-03-31'],
    ['31-Mar-99', '1999-03-31'],
    ['Sunday, March 31st, 2024 12:30 AM', '2024-03-31T00:30Z'],
    ['2024-03-31T14:05:06.5+02:00', '2024-03-31T12:05:06.500Z'],
    ['2024-03', '2024-03-01'],
  ])('reads %s', async (cell, iso) => {
    expect(await readColumn([cell, cell])).toMatchObject({ type: 'date', cells: [day(iso), day(iso)] });
  });

  it('lets one late date settle the order', async () => {
    const column = await readColumn([...times(PAST_THE_HEAD, () => '01/02/2024'), '01/13/2024']);
    expect([column.cells[0], column.dateOrder]).toEqual([day('2024-01-02'), 'mdy']);
  });

  it('never guesses the order', async () => {
    const cells = ['01/02/2024', '03/04/2024'];
    expect(await readColumn(cells)).toMatchObject({ used: false, warnings: [{ code: 'ambiguous-date' }] });
    await expect(readColumn(cells, { include: ['a'] })).rejects.toThrow(/ambiguous.*--date-order/);
    expect((await readColumn(cells, { dateOrder: 'dmy' })).cells).toEqual([
      day('2024-02-01'),
      day('2024-04-03'),
    ]);
  });

  it('reports a day that does not exist', async () => {
    const column = await readColumn([...times(5, (i) => `2023-02-2${i}`), '2023-02-29']);
    expect(column.warnings).toMatchObject([{ code: 'stray-cells', lines: [7] }]);
  });
});

describe('labels', () => {
  it('merges case, padding and accent forms under the commonest spelling, and says so', async () => {
    const column = await readColumn(['café', 'Café', 'Cafe\u0301 ', 'Café', 'tea', 'tea']);
    expect(column.levels).toEqual(['Café', 'tea']);
    expect(column.warnings).toMatchObject([{ code: 'merged-labels', lines: [2, 4] }]);
  });

  it('merges booleans in any spelling, but not letters that are codes', async () => {
    expect((await readColumn(['Yes', 'no', 'Y', 'TRUE', '0', 'Yes', 'no'])).levels).toEqual(['Yes', 'no']);
    expect((await readColumn(['t', 'f', 'n', 't'])).levels).toEqual(['t', 'f', 'n']);
  });

  it.each([
    [['NA', 'male', 'male'], {}, true],
    [['NA', 'EU', 'EU'], {}, false],
    [['NA', '', 'Europe'], {}, false],
    [['NA', 'EU', 'EU'], { missing: ['NA'] }, true],
    [['NA', 'male', 'male'], { notMissing: ['NA'] }, false],
  ])('reads NA in %j with %j, and records how', async (cells, options, missing) => {
    const column = await readColumn(cells, options);
    expect([column.cells[0], column.missingMarks]).toEqual(missing ? [null, ['NA']] : ['NA', undefined]);
  });
});

describe('a single typed value', () => {
  const column = (schema) => ({ name: 'a', type: 'number', used: true, missing: 0, ...schema });

  it.each([
    ['1,234.5', {}, 1234.5],
    ['2,5', {}, 2.5],
    ['$3', { unit: '$' }, 3],
    ['3 kg', {}, undefined],
    [' ', {}, NaN],
    ['01/02/2024', { type: 'date' }, undefined],
    ['01/02/2024', { type: 'date', dateOrder: 'dmy' }, day('2024-02-01')],
    [' RED', { type: 'category', levels: ['blue', 'red'] }, 1],
    ['green', { type: 'category', levels: ['blue', 'red'] }, 2],
  ])('reads %j for %j', (text, schema, value) => {
    expect(readTyped(column(schema), text)).toBe(value);
  });
});
