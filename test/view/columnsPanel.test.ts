import { describe, test } from 'vitest';
import { button, rival, tree } from './panels';
import { expectAccessible, openPanel, page, panel, textOf } from './user';

const rows = Array.from(
  { length: 30 },
  (_, at) => `${['large', 'small', 'medium'][at % 3]},${at % 2 ? 'mW' : 'MW'},${at % 3 ? 'p' : 'q'}`,
);
const messy = { text: ['size,unit,y', ...rows].join('\n'), options: {} };

describe('the columns panel', () => {
  const column = (name) => panel().getByRole('listitem', { name, exact: true });

  test('an identifier is put back, and then fools ID3', async () => {
    await openPanel(tree('day'), 'Columns');
    await textOf(column('Day')).toMatch(/identifier/);
    await panel().getByLabel('Use Day').check();
    await panel().getByLabel('Use Wind').uncheck();
    await expectAccessible();
    await button('Retrain with 2 changes').click();
    await textOf(column('Wind')).toContain('You left it out');
    await page.getByRole('tab', { name: 'Node' }).click();
    await textOf(rival('Day')).toContain('in use 0.985');
  });

  test('a type is changed, and ambiguous dates are settled', async () => {
    await openPanel(tree('unsure'), 'Columns');
    await panel().getByLabel('Type of size').selectOption('category');
    await panel().getByLabel('Date order of when').selectOption('day first');
    await button('Retrain with 2 changes').click();
    await textOf(column('size')).toContain('5 categories');
    await textOf(column('when')).toContain('2024-01-01 to 2024-04-03');
  });

  test('a line that was skipped as a title becomes the header', async () => {
    await openPanel({ ...messy, text: `kind,,\n${messy.text}` }, 'Columns');
    await panel().getByLabel('First line of the table').fill('1');
    await panel().getByLabel('First line of the table').blur();
    await expectAccessible();
    await button('Retrain with 1 change').click();
    await textOf(column('kind')).toContain('3 categories');
  });

  test('a decimal mark is changed, and changed back', async () => {
    await openPanel(tree('grouped'), 'Columns');
    await textOf(column('amount')).toContain('1200 to 2100');
    await panel().getByLabel('Decimal mark of amount').selectOption('comma');
    await expectAccessible();
    await button('Retrain with 1 change').click();
    await textOf(column('amount')).toContain('1.2 to 2.1');
    await panel().getByLabel('Decimal mark of amount').selectOption('point');
    await button('Retrain with 1 change').click();
    await textOf(column('amount')).toContain('1200 to 2100');
  });

  test('labels are put in order and spellings merged, and the changes wait through an edit', async () => {
    await openPanel(messy, 'Columns');
    await panel().getByLabel('Type of size').selectOption('ordered');
    await panel().getByLabel('Order of size').fill('small,medium,large');
    await panel().getByLabel('Spellings of unit').selectOption('all merged');
    await expectAccessible();
    await page.getByRole('tab', { name: 'Node' }).click();
    await button(/^Prune/).click();
    await page.getByRole('tab', { name: 'Columns' }).click();
    await button('Retrain with 3 changes').click();
    await textOf(column('size')).toContain('small to large');
    await textOf(column('unit')).toContain('1 category');
    await textOf(panel()).not.toContain('Retrain with');
  });

  test('NA is read as missing on request', async () => {
    await openPanel(tree('marks'), 'Columns');
    await textOf(column('region')).toContain('2 missing');
    await panel().getByLabel('Meaning of NA in region').selectOption('missing');
    await button('Retrain with 1 change').click();
    await textOf(column('region')).toContain('4 missing');
    await panel().getByLabel('Meaning of NA in region').selectOption('a value');
    await button('Retrain with 1 change').click();
    await textOf(column('region')).toContain('2 missing');
  });
});
