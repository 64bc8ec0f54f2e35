import { expect, test } from 'vitest';
import { csvOf, loans } from '../unit/rates/loans';
import {
  countOf,
  expectAccessible,
  host,
  nodes,
  open,
  openPanel,
  page,
  panel,
  section,
  textOf,
} from './user';

const tree = (options = {}) => ({ text: csvOf(loans()), options: { prune: 'none', ...options } });
const button = (name) => page.getByRole('button', { name, exact: true });
const segments = () => panel().locator('.p-segments tbody');
const leaf = (rate) => nodes('.tree-leaf').filter({ hasText: `bad: ${rate}` });

test('one click changes the class of interest, and three classes have none until then', async () => {
  await open(tree());
  await textOf(page.locator('.view-footer')).toContain('Rate of bad 5%');
  await button('Show good').click();
  await countOf(nodes().filter({ hasText: 'good: 95% · 1.3×' })).toBe(1);

  await open({ text: 'x,y\n1,setosa\n2,versicolor\n3,virginica\n' });
  expect([await page.locator('.tree-lead').count(), await button('Segments').count()]).toEqual([0, 0]);
  await button('virginica').click();
  await countOf(nodes().filter({ hasText: 'virginica: 33.3%' })).toBe(1);
  await button('Show all classes').click();
  await countOf(page.locator('.tree-lead')).toBe(0);
});

test('the table sorts, is linked both ways with the picture, and names and overrules a segment', async () => {
  await openPanel(tree(), 'Segments');
  await textOf(segments().first()).toMatch(/good 200 40% 33.5–46.9% 1.6× 53.3% ≈40% grade is c/);
  await button('Segment').click();
  await textOf(segments().first()).toContain('grade is a');
  await leaf('30%').click();
  await textOf(panel().locator('.p-picked')).toContain('grade is b');
  await button('S1').click();
  await expect.poll(() => leaf('5%').getAttribute('aria-selected')).toBe('true');
  await expectAccessible();

  await panel().getByLabel('Name').fill('Prime');
  await page.keyboard.press('Enter');
  await countOf(nodes().filter({ hasText: 'Prime → good' })).toBe(1);
  await panel().getByLabel('Predicts').selectOption('always bad');
  await countOf(nodes().filter({ hasText: /Prime → bad.*overruled/ })).toBe(1);
  await host.undo();
  await countOf(nodes().filter({ hasText: 'Prime → good' })).toBe(1);
});

test('the slider shows what a cut-off does, and the score follows when it is used', async () => {
  await openPanel(tree({ cost: ['bad=5'] }), 'Segments');
  await textOf(section('Cut-off')).toMatch(
    /cheapest: 17%.*2 of 3 segments.*Flagged 66.7% Precision 35% Recall 93.3% Cost per row 0.517/,
  );
  await page.getByRole('slider', { name: 'Cut-off' }).fill('35');
  await textOf(section('Cut-off')).toMatch(
    /35%: 1 of 3 segments.*Flagged 33.3% Precision 40% Recall 53.3% Cost per row 0.783/,
  );
  await button('Use this cut-off').click();
  await textOf(page.getByRole('banner')).toContain('cost per row 0.783');
  await countOf(nodes().filter({ hasText: '→ bad' })).toBe(1);
  await countOf(section('On unseen rows').getByRole('img')).toBe(3);
});

test('the node panel moves a category, and adds a band', async () => {
  await open(tree({ maxLeaves: 2 }));
  await nodes().first().click();
  await button('Move a category').click();
  await panel().getByLabel('Category', { exact: true }).selectOption('b');
  await button('Move').click();
  await countOf(leaf('17.5%')).toBe(1);

  await open({ text: 'age,y\n20,bad\n21,bad\n30,good\n40,good\n50,good\n' });
  await nodes().first().click();
  await button('Add a band').click();
  await panel().getByLabel('Also cut at').fill('45');
  await page.keyboard.press('Enter');
  await countOf(nodes('.tree-leaf')).toBe(3);
});

test('a column is made monotone in the Columns panel', async () => {
  const { grade, y } = loans({ 1: 0.1, 2: 0.5, 3: 0.3 });
  await openPanel({ text: csvOf({ grade, y }), options: { prune: 'none' } }, 'Columns');
  await panel().getByLabel('Direction with grade').selectOption('never falls');
  await panel()
    .getByRole('button', { name: /^Retrain/ })
    .click();
  await countOf(nodes('.tree-leaf')).toBe(2);
  await countOf(leaf('40%')).toBe(1);
});
