import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { formatCut } from '../../../src/present/numbers';
import { readCut } from '../../../src/webview/panels/node/typedCut';

const number = { type: 'number' };
const date = { type: 'date' };
const time = { type: 'date', hasTime: true };

describe('a typed cut', () => {
  it.each([
    [' 2.5 ', 2.5],
    ['-.5', -0.5],
    ['2,5', 2.5],
    ['12,000.25', 12000.25],
    ['4.5e-9', 4.5e-9],
  ])('reads %j as %d', (text, cut) => {
    expect(readCut(number, text)).toBe(cut);
  });

  it.each(['', '0x10', 'Infinity', '1e999', '3 apples'])('refuses %j', (text) => {
    expect(readCut(number, text)).toBeUndefined();
  });

  it.each([
    [{ decimal: 'comma' }, '2,100', 2.1],
    [{ decimal: 'comma', histogram: { min: 1, max: 5 } }, '2.125', 2.125],
    [{ decimal: 'comma', histogram: { min: 1000, max: 5000 } }, '2.125', 2125],
    [{ missingMarks: ['-999'] }, '-999', undefined],
    [{ notation: 'clock' }, '9:30 pm', 77_400],
    [
      {
        notation: 'order',
        steps: [
          ['low', 1],
          ['mid', 2],
        ],
      },
      'Mid',
      2,
    ],
  ])('follows the reading %j', (reading, text, cut) => {
    expect(readCut({ ...number, ...reading }, text)).toBe(cut);
  });

  it('reads back whatever the panel shows, with its unit', () => {
    const cuts = fc.double({ noNaN: true, min: -1e300, max: 1e300 }).filter((cut) => cut !== 0);
    fc.assert(
      fc.property(cuts, fc.constantFrom(undefined, '$', '%'), (cut, unit) => {
        const column = { ...number, unit };
        expect(readCut(column, formatCut(column, cut, 'exact'))).toBe(cut);
      }),
      { seed: 6 },
    );
  });

  it('reads dates and times in UTC', () => {
    expect(readCut(date, '2024-02-29')).toBe(Date.UTC(2024, 1, 29));
    expect(readCut(time, '2024-02-29 14:30')).toBe(Date.UTC(2024, 1, 29, 14, 30));
  });

  it('puts the whole of a day on the lower side when rows have times', () => {
    expect(readCut(time, '2024-02-29')).toBe(Date.UTC(2024, 2, 1) - 1);
  });

  it.each(['2023-02-29', '2024-13-01', '01/02/2024', '2024', '2024-01-01 25:00'])(
    'refuses the date %j',
    (text) => {
      expect(readCut(date, text)).toBeUndefined();
    },
  );
});
