import { describe, expect, it } from 'vitest';
import { readTyped } from '../../../src/table/typedValue';
import { parseModel } from '../../../src/model/file/read';
import { serializeModel } from '../../../src/model/file/write';
import { predictRows } from '../../../src/tasks/predictRows';
import { TreeState } from '../../../src/tasks/api/treeState';
import { codesOf, csv, grow, readColumn, times } from './helpers';

const MARCH = times(9, (i) => `24-03-1${i}`);
const TRAINING = `a,y\n${MARCH.map((date, i) => `${date},${i < 5 ? 'p' : 'q'}`).join('\n')}`;

describe('training', () => {
  it.each([
    ['days', MARCH],
    ['days with times', MARCH.map((date) => `${date.replaceAll('-', '/')} 09:30`)],
    ['first days of months', times(9, (i) => `${15 + i}-03-01`)],
    ['last days of months', times(9, (i) => `${15 + i}-06-30`)],
    [
      'days that vary only late in the file',
      times(400, (i) => `${23 + (i % 2)}-03-${i < 390 ? 10 : i - 380}`),
    ],
  ])('leaves out %s whose year may come first', async (_, cells) => {
    expect(await readColumn(cells)).toMatchObject({
      used: false,
      warnings: [{ code: 'ambiguous-date', message: expect.stringContaining('--date-order ymd') }],
    });
  });

  it.each([
    [times(9, (i) => `1${i}-03-24`), '2024-03-10'],
    [['25/03/24', '25/04/24'], '2024-03-25'],
    [['24-03-10', '24-03-11', '24-03-99'], '2010-03-24'],
    [['03/25/24', '03/26/24'], '2024-03-25'],
  ])('reads the year last in %j', async (cells, first) => {
    const column = await readColumn(cells);
    expect([column.cells[0], column.warnings]).toEqual([Date.parse(first), []]);
  });

  it.each([
    [MARCH, 'ymd', '2024-03-10'],
    [['98-03-01', '99-12-31', '00-01-01'], 'ymd', '1998-03-01'],
    [MARCH, 'dmy', '2010-03-24'],
  ])('reads %j as %s when told to', async (cells, dateOrder, first) => {
    const column = await readColumn(cells, { dateOrder });
    expect([column.cells[0], column.dateOrder, column.warnings]).toEqual([Date.parse(first), dateOrder, []]);
  });
});

describe('a saved tree', () => {
  const predict = async (model, cells, options = {}) => {
    const result = await predictRows(
      csv(`a\n${cells.join('\n')}`),
      model,
      { lines: [[1, Infinity]] },
      options,
    );
    return [result.rows.map(({ prediction }) => prediction).join(''), ...codesOf(result)];
  };

  it('keeps the year first if it learned so', async () => {
    const model = parseModel(serializeModel((await grow(TRAINING, { dateOrder: 'ymd' })).model));
    expect(await predict(model, ['24-03-01', '24-03-30'])).toEqual(['pq']);
    expect(await predict(model, ['2024-03-01', '2024-03-30'])).toEqual(['pq']);
    expect(await predict(model, ['23/03/24', '25/03/24'])).toEqual(['pq', 'short-year']);
    await expect(predict(model, ['01/02/2024'])).rejects.toThrow('day first or month first');
    expect(readTyped(model.columns[0], '24-03-30')).toBe(Date.parse('2024-03-30'));
  });

  it('refuses to guess after training on years of four digits, unless it is told', async () => {
    const { model } = await grow(TRAINING.replaceAll('24-', '2024-'));
    await expect(predict(model, ['24-03-01', '24-03-20'])).rejects.toThrow('first or last');
    expect(await predict(model, ['13/03/24', '20/03/24'])).toEqual(['pq']);
    expect(await predict(model, ['24-03-01', '24-03-20'], { dateOrder: 'ymd' })).toEqual(['pq']);
  });

  it('can be inspected if it uses such dates without an option for them', async () => {
    const { model, table } = await grow(TRAINING, { dateOrder: 'dmy' });
    const state = new TreeState();
    state.setModel(
      serializeModel({
        ...model,
        training: { ...model.training, options: { ...model.training.options, dateOrder: undefined } },
      }),
    );
    const data = await state.data(
      state.current.model,
      '',
      async () => csv(TRAINING),
      () => undefined,
    );
    expect(data.table.columns[0].values).toEqual(table.columns[0].values);
  });
});
