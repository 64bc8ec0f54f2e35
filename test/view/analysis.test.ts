import { expect, test } from 'vitest';
import { csvOf, customers, linesWhere, trained } from '../unit/inUse/data';
import { countOf, expectAccessible, host, nodes, open, page, press, textOf } from './user';

const tree = { text: csvOf(customers(1, 1500)).source.text, options: { target: 'left', maxLeaves: 3 } };
const aside = (name) => page.getByRole('complementary', { name });
const wordsOf = (box) => expect.poll(() => box.getAttribute('aria-label'));
const finding = (name) => page.getByRole('button', { name });

test('drift marks where the rows part, leads to the rows, and goes when it is closed', async () => {
  await open(tree);
  const rows = customers(2, 400, (row) => ({ ...row, tenure: 30 * row.tenure }));
  await host.analyse({ kind: 'drift', csv: csvOf(rows, 'new.csv') });
  await wordsOf(nodes().filter({ hasText: 'rows part here' })).toMatch(/tenure.*rows [\d.]+% → [\d.]+%/);
  await finding(/^tenure drifted/).click();
  const far = linesWhere(rows, ({ tenure }) => tenure > 71);
  await textOf(aside('Drift')).toContain(`1–10 of ${far.length}`);
  await finding(`Go to line ${far[0]}`).first().click();
  await expect.poll(() => host.asked[0]).toEqual(expect.arrayContaining(['revealRow', 'new.csv']));
  await expectAccessible();
  await press('Escape');
  await countOf(aside('Drift')).toBe(0);
  await countOf(nodes().filter({ hasText: '% →' })).toBe(0);
});

test('a moved cut is marked, a click on it opens its finding, and a new tree clears it', async () => {
  await open(tree);
  const earlier = await trained(
    customers(1, 1500, (row) => ({ ...row, tenure: row.tenure + 10 })),
    tree.options,
  );
  await host.analyse({ kind: 'diff', other: { name: 'old', model: earlier } });
  const moved = nodes().filter({ hasText: 'cut moved' });
  await wordsOf(moved).toContain('was 33 or less');
  await moved.click();
  await expect.poll(() => finding(/^The cut on tenure moved/).getAttribute('aria-expanded')).toBe('true');
  await host.train({ target: 'left', maxLeaves: 2 });
  await countOf(aside('Changes')).toBe(0);
});

test('stability fades what hangs from a shaky split, and nothing above it', async () => {
  await open({ ...tree, options: { target: 'left', prune: 'none', maxLeaves: 4 } });
  await host.analyse({ kind: 'stability' });
  await textOf(aside('Stability')).toContain('2 firm, 0 likely and 1 shaky');
  await countOf(page.locator('.tree-box.is-doubtful')).toBe(2);
});

test('a tree of errors names its slices, which list their wrong rows first', async () => {
  await open(tree);
  const rows = customers(3, 1000, (row, random) => ({
    ...row,
    guess: row.region === 'east' && random() < 0.8 ? 'maybe' : row.left,
  }));
  await host.analyse({ kind: 'errors', csv: csvOf(rows), of: { actual: 'left', predicted: 'guess' } });
  await wordsOf(nodes().filter({ hasText: 'Slice 1' })).toMatch(/% wrong.*100% of all errors/);
  await finding(/^Slice 1: region is east/).click();
  await countOf(aside('Errors').getByRole('img', { name: 'wrong' })).toBe(10);
});
