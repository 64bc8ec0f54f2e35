import { expect, it } from 'vitest';
import { csvOf, customers, linesWhere, opened, trained } from './data';

const PLAIN = { prune: 'none', score: 'none' };
const labelled = (test, seed = 1) =>
  customers(seed, 1500, (row) => ({ ...row, left: test(row) ? 'yes' : 'no' }));
const treeFor = (test) => trained(labelled(test), PLAIN);
const newAndMonthly = (cut) => (row) => row.plan === 'monthly' && row.tenure < cut;

function diffOf(before, after, rows?) {
  return opened(after).analyse({
    kind: 'diff',
    other: { name: 'old', model: before },
    csv: rows && csvOf(rows),
  });
}

it('finds nothing where only the order of rows, columns and labels differs', async () => {
  const rows = labelled(newAndMonthly(50), 3);
  const turned = rows
    .toSorted((a, b) => b.plan.localeCompare(a.plan) || b.left.localeCompare(a.left))
    .map((row) => Object.fromEntries(Object.entries(row).reverse()));
  for (const algorithm of ['cart', 'id3']) {
    const found = await diffOf(
      await trained(rows, { ...PLAIN, algorithm }),
      await trained(turned, { ...PLAIN, algorithm }),
      rows,
    );
    expect(found).toMatchObject({ same: true, changes: [], onFile: { changedRows: 0 } });
  }
});

it('finds a moved cut, and the rows between the two cuts', async () => {
  const rows = labelled(newAndMonthly(56), 2);
  const found = await diffOf(await treeFor(newAndMonthly(50)), await treeFor(newAndMonthly(56)), rows);
  expect(found.changes).toMatchObject([
    { kind: 'moved', rule: 'plan is monthly', sentence: 'The cut on tenure moved from 49.5 to 55.5' },
  ]);
  const between = linesWhere(rows, (row) => newAndMonthly(56)(row) && row.tenure >= 50);
  expect(found.onFile.groups).toMatchObject([
    {
      rule: 'plan is monthly and 49.5 < tenure ≤ 55.5',
      rows: between.length,
      before: 'no',
      after: 'yes',
      better: between.length,
      worse: 0,
    },
  ]);
  expect(await found.linesOf({ group: 0 })).toEqual(between);
  expect(found.onFile.scores).toMatchObject({
    before: expect.closeTo(1 - between.length / 1500, 12),
    after: 1,
    beyondLuck: true,
  });
});

it('tells added, removed, replaced and regrouped splits, and new answers', async () => {
  const [stump, deeper, other, wider, flipped] = await Promise.all(
    [
      (row) => row.plan === 'monthly',
      newAndMonthly(60),
      (row) => row.plan === 'monthly' && row.region !== 'east',
      (row) => row.plan !== 'long',
      (row) => row.plan !== 'monthly',
    ].map(treeFor),
  );
  const kinds = async (before, after) => (await diffOf(before, after)).changes.map(({ kind }) => kind);
  expect(await kinds(stump, deeper)).toEqual(['added']);
  expect(await kinds(deeper, stump)).toEqual(['removed']);
  expect(await kinds(deeper, other)).toEqual(['replaced']);
  expect(await kinds(stump, wider)).toEqual(['regrouped']);
  expect(await kinds(stump, flipped)).toEqual(['answer', 'answer']);
});

it("calls a difference luck where McNemar's test does", async () => {
  const [before, after] = [await treeFor(newAndMonthly(50)), await treeFor(newAndMonthly(56))];
  const between = (wins, losses) =>
    Array.from({ length: wins + losses }, (_, at) => ({
      plan: 'monthly',
      tenure: 52,
      left: at < wins ? 'yes' : 'no',
    }));
  // The exact two-sided chances are 0.125, 0.031, 0.099 and 0.043.
  for (const [wins, losses, beyondLuck] of [
    [4, 0, false],
    [6, 0, true],
    [20, 10, false],
    [21, 9, true],
  ])
    expect((await diffOf(before, after, between(wins, losses))).onFile.scores.beyondLuck).toBe(beyondLuck);
});

it('refuses a classifier against a regression', async () => {
  const numbers = await trained(customers(1, 100), { target: 'charge' });
  await expect(diffOf(await treeFor(newAndMonthly(50)), numbers)).rejects.toThrow('cannot be compared');
});
