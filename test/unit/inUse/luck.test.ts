import { describe, expect, it } from 'vitest';
import { Cancelled } from '../../../src/tasks/api/caller';
import { csvOf, customers, opened, seeds, trained } from './data';

async function analyse(rows, options, request, caller?) {
  return opened(await trained(rows, options), csvOf(rows), caller).analyse(request);
}

const coinToss = (row, random) => ({ ...row, left: random() < 0.5 ? 'yes' : 'no' });
const STABILITY = { kind: 'stability' };
const UNPRUNED = { prune: 'none', maxLeaves: 12, score: 'none' };

describe('stability', () => {
  it('finds the planted splits firm, with the cut in its place, and the others shaky', async () => {
    const { splits, model } = await analyse(customers(1, 3000), UNPRUNED, STABILITY);
    const [firm, rest] = [
      splits.filter(({ share }) => share > 0.9),
      splits.filter(({ share }) => share <= 0.9),
    ];
    expect(firm.map(({ node }) => model.columns[model.trees[0].column[node]].name)).toEqual([
      'plan',
      'tenure',
    ]);
    expect(firm[1].cuts.every((cut) => Math.abs(cut - 23.5) <= 1)).toBe(true);
    expect(rest.filter(({ share }) => share > 0.5).length).toBeLessThanOrEqual(1);
  });

  it('names the twin of a column as its rival', async () => {
    const rows = customers(2, 2000, (row, random) => {
      const [a, b] = seeds(2).map(() => row.tenure + 10 * random());
      return { a, b, left: row.tenure < 36 ? 'yes' : 'no' };
    });
    const [root] = (await analyse(rows, {}, STABILITY)).splits;
    expect(root.share + root.rivals[0].share).toBe(1);
    expect(root.rivals[0].share).toBeGreaterThan(0.1);
  });

  it('does not call noise firm for being the only column', async () => {
    const rows = customers(3, 1000, coinToss).map(({ charge, left }) => ({ charge, left }));
    expect((await analyse(rows, UNPRUNED, STABILITY)).splits[0].share).toBeLessThan(0.5);
  });

  it("draws whole groups, so that a customer's many rows prove nothing", async () => {
    const rows = customers(4, 100, coinToss).flatMap((row, index) =>
      seeds(20).map((month) => ({ customer_id: `c${index}`, month, ...row })),
    );
    const rootShare = async (options) =>
      (await analyse(rows, { ...UNPRUNED, ...options }, STABILITY)).splits[0].share;
    expect(await rootShare({})).toBeLessThan(0.5);
    expect(await rootShare({ shuffle: true, ignore: ['customer_id'] })).toBeGreaterThan(0.9);
  });
});

describe('permutation importance', () => {
  const byName = ({ columns, model }) =>
    Object.fromEntries(columns.map((each) => [model.columns[each.column].name, each]));

  it('gives nothing to the noise that impurity favours', async () => {
    const { charge, plan, tenure } = byName(
      await analyse(customers(5, 3000), { prune: 'none' }, { kind: 'importance' }),
    );
    expect(charge.impurityShare).toBeGreaterThan(plan.impurityShare);
    expect([charge.matters, plan.matters, tenure.matters]).toEqual([false, true, true]);
    expect(Math.min(plan.interval[0], tenure.interval[0])).toBeGreaterThan(0.05);
  });

  it('covers the loss that can be worked out, on a new file', async () => {
    const rule = (row) => ({ ...row, left: row.tenure < 18 ? 'yes' : 'no' });
    const found = await analyse(
      customers(6, 500, rule),
      {},
      { kind: 'importance', csv: csvOf(customers(7, 4000, rule), 'new.csv') },
    );
    const { tenure, region } = byName(found);
    // A shuffled tenure falls on the other side with the chance 2 × 1/4 × 3/4.
    expect(tenure.interval[0]).toBeLessThan(0.375);
    expect(tenure.interval[1]).toBeGreaterThan(0.375);
    expect(tenure.interval[1] - tenure.interval[0]).toBeLessThan(0.04);
    expect([region.loss, found.refits]).toEqual([0, 0]);
  });

  it('leaves out the rows of a file that the tree learned from', async () => {
    const rows = customers(10, 600, coinToss);
    const csv = csvOf([...customers(11, 400, coinToss), ...rows.slice(100)], 'mixed.csv');
    expect(await analyse(rows, { prune: 'none' }, { kind: 'importance', csv })).toMatchObject({
      rows: 400,
      learned: 500,
    });
  });

  it('does not take the training file for unseen rows', async () => {
    const rows = customers(8, 600, coinToss);
    const found = await analyse(rows, { prune: 'none' }, { kind: 'importance', csv: csvOf(rows) });
    expect(found.refits).toBe(5);
    expect(found.columns[0].loss).toBeLessThan(0.05);
  });
});

it.each(['stability', 'importance'])(
  '%s reports its progress, and stops when it is cancelled',
  async (kind) => {
    const fractions = [];
    const caller = {
      onProgress: ({ message, fraction }) => message !== 'Reading' && fractions.push(fraction),
      checkpoint() {
        if (fractions.length === 3) throw new Cancelled();
      },
    };
    await expect(analyse(customers(9, 500), {}, { kind }, caller)).rejects.toThrow(Cancelled);
    expect(fractions[2]).toBeGreaterThan(fractions[0]);
  },
);
