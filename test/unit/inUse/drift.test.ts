import { readFileSync } from 'node:fs';
import { beforeAll, describe, expect, it } from 'vitest';
import { chanceBar, gStatistic } from '../../../src/assess/inUse/chance';
import { csvOf, customers, linesWhere, opened, seeds, trained } from './data';

const training = customers(1, 3000);
let text: string;
beforeAll(async () => void (text = await trained(training)));

async function driftOf(rows, model = text) {
  const found = await opened(model).analyse({ kind: 'drift', csv: csvOf(rows, 'new.csv') });
  const named = found.columns.map((each) => [found.model.columns[each.column].name, each]);
  const signs = Object.fromEntries(
    named.flatMap(([name, each]) => (each.signs.length > 0 ? [[name, each.signs]] : [])),
  );
  return { ...found, by: Object.fromEntries(named), signs };
}

const unlabelled = (rows) => rows.map((row) => Object.fromEntries(Object.entries(row).slice(0, -1)));

describe('planted drift', () => {
  it('finds tenure in days without labels or the training file, and where the rows part', async () => {
    const rows = unlabelled(customers(2, 800, (row) => ({ ...row, tenure: 30 * row.tenure })));
    const found = await driftOf(rows);
    expect(found.signs).toEqual({ tenure: ['range', 'spread'] });
    expect(Object.keys(found.by).slice(0, 2).sort()).toEqual(['plan', 'tenure']);
    const { column } = found.by.tenure;
    expect(await found.linesOf({ column, part: 'strangers' })).toEqual(
      linesWhere(rows, ({ tenure }) => tenure > 71),
    );
    const [tree] = found.model.trees;
    expect(found.partings.map((node) => tree.column[node])).toEqual([column]);
    const monthly = linesWhere(rows, ({ plan }) => plan === 'monthly');
    expect(await found.linesOf({ node: found.partings[0] })).toEqual(monthly);
    expect(found.shares[found.partings[0]]).toBe(monthly.length / 800);
    expect(found.rates).toBeUndefined();
    expect(found.words.verdict).toContain('tenure has shifted');
  });

  it('gives the index of the deciles, as worked out from the two files', async () => {
    const rows = customers(3, 500, (row) => ({ ...row, charge: 1.2 * row.charge }));
    const { bins, psi } = (await driftOf(rows)).by.charge;
    const terms = bins.map(({ low = -Infinity, high = Infinity }) => {
      const [then, now] = [training, rows].map(
        (some) => some.filter(({ charge }) => charge > low && charge <= high).length / some.length,
      );
      expect(then).toBeCloseTo(0.1, 2);
      return ((now || 1e-4) - then) * Math.log((now || 1e-4) / then);
    });
    expect(psi).toBeCloseTo(
      terms.reduce((a, b) => a + b),
      12,
    );
  });

  it('finds new categories and new gaps, in columns that the tree does not ask about too', async () => {
    const rows = customers(4, 2000, (row, random) => ({
      ...row,
      region: random() < 0.05 ? 'abroad' : row.region,
      charge: random() < 0.05 ? '' : row.charge,
    }));
    const found = await driftOf(rows);
    expect([found.signs.region[0], found.signs.charge[0], Object.keys(found.signs).length]).toEqual([
      'categories',
      'gaps',
      2,
    ]);
    expect(found.by.region.newLabels).toEqual(['abroad']);
    expect(await found.linesOf({ column: found.by.charge.column, part: 'missing' })).toEqual(
      linesWhere(rows, ({ charge }) => charge === ''),
    );
  });

  it('finds a change between two columns that leaves each as it was', async () => {
    const rows = unlabelled(
      customers(5, 2000, (row) => ({
        ...row,
        plan: row.tenure < 36 ? 'monthly' : row.tenure % 2 ? 'yearly' : 'long',
      })),
    );
    expect(await driftOf(rows)).toMatchObject({ drifted: true, signs: {}, partings: { length: 1 } });
  });

  it('names only the segment whose rate moved', async () => {
    const isHit = ({ plan, tenure }) => plan === 'monthly' && tenure >= 24;
    const rows = customers(6, 3000, (row, random) =>
      isHit(row) ? { ...row, left: random() < 0.45 ? 'yes' : 'no' } : row,
    );
    const found = await driftOf(rows);
    const [moved, ...others] = found.rates.filter((rate) => rate.moved);
    expect(others).toEqual([]);
    expect(await found.linesOf({ node: moved.node })).toEqual(linesWhere(rows, isHit));
    expect(moved.after).toBe(
      rows.filter((row) => isHit(row) && row.left === 'yes').length / rows.filter(isHit).length,
    );
  });

  it('weighs a table of counts by its counts', async () => {
    const table = (monthly) =>
      ['monthly', 'yearly'].flatMap((plan) =>
        ['yes', 'no'].map((left) => ({
          plan,
          left,
          n: (plan === 'monthly' ? monthly : 100) * ((plan === 'monthly') === (left === 'yes') ? 4 : 1),
        })),
      );
    const model = await trained(table(100), { weight: 'n' });
    expect((await driftOf(table(100), model)).drifted).toBe(false);
    expect(await driftOf(table(400), model)).toMatchObject({
      drifted: true,
      by: { plan: { signs: ['spread'] } },
    });
  });

  it('reads a model of format 1 by its histograms', async () => {
    const model = readFileSync('test/data/models/1/cart.dtree.json', 'utf8');
    const [header, ...lines] = readFileSync('test/data/models/1/penguins.csv', 'utf8')
      .trim()
      .split(/\r?\n/)
      .map((line) => line.split(','));
    const scaled = (factor) =>
      lines.map((cells) =>
        Object.fromEntries(cells.map((cell, at) => [header[at], at === 2 ? cell * factor : cell])),
      );
    expect((await driftOf(scaled(1), model)).drifted).toBe(false);
    expect(Object.keys((await driftOf(scaled(10), model)).signs)).toEqual([header[2]]);
  });
});

describe('no drift', () => {
  it.each([1, 3, 10, 30, 100, 3000])('raises no alarm on %i new rows', async (count) => {
    for (const seed of seeds(count > 100 ? 3 : 15))
      expect((await driftOf(customers(100 + seed, count))).drifted).toBe(false);
  });

  it.each([{ target: 'left' }, { target: 'charge' }])(
    'allows for a tree that has memorised its rows: %o',
    async (options) => {
      const model = await trained(training, { ...options, prune: 'none', score: 'none' });
      expect((await driftOf(customers(7, 10_000), model)).drifted).toBe(false);
    },
  );

  it('counts the rows of one customer as one, and still sees a real shift', async () => {
    const monthly = (rows, from) =>
      rows.flatMap((row, index) =>
        seeds(12).map((month) => ({ customer_id: `c${from + index}`, month, ...row })),
      );
    const model = await trained(monthly(customers(8, 300), 0));
    for (const seed of seeds(8))
      expect((await driftOf(monthly(customers(200 + seed, 20), 1000), model)).drifted).toBe(false);
    const days = customers(9, 40, (row) => ({ ...row, tenure: 30 * row.tenure }));
    expect(Object.keys((await driftOf(monthly(days, 1000), model)).signs)).toEqual(['tenure']);
  });

  it('judges every row of a file that has far fewer labels than training had', async () => {
    const blanked = (rows, isBlank) => rows.map((row, at) => (isBlank(at) ? { ...row, left: '' } : row));
    const model = await trained(blanked(training, (at) => at % 30 === 0));
    const rows = customers(2, 400).map((row, at) => (at < 5 ? row : { ...row, charge: 3 * row.charge }));
    expect(
      (
        await driftOf(
          blanked(rows, (at) => at >= 5),
          model,
        )
      ).signs.charge,
    ).toContain('spread');
  });

  it('skips rows without a target where training did', async () => {
    const holed = (row, random) => (random() < 0.1 ? { ...row, charge: '', left: '' } : row);
    const model = await trained(customers(13, 1500, holed));
    expect((await driftOf(customers(14, 1500, holed), model)).drifted).toBe(false);
  });

  it('takes later dates for granted, where the tree does not ask for them', async () => {
    const dated = (year) => (row, random) => ({
      ...row,
      joined: `${year}-0${1 + Math.floor(9 * random())}-15`,
    });
    const model = await trained(customers(10, 1500, dated(2023)), { maxLeaves: 3 });
    expect((await driftOf(customers(11, 1500, dated(2024)), model)).drifted).toBe(false);
  });
});

it('keeps no label of a column of many that it does not ask about, and still sees its gaps', async () => {
  const town = JSON.parse(text).columns.find(({ name }) => name === 'town');
  expect([town.profile, text.match(/"t\d+"/g)]).toEqual([undefined, null]);
  const rows = customers(15, 500, (row, random) => ({ ...row, town: random() < 0.2 ? '' : row.town }));
  expect((await driftOf(rows)).signs).toEqual({ town: ['gaps', 'spread'] });
});

it('agrees with tables of chi-square, and with a G test by hand', () => {
  expect(chanceBar(0.001)).toBeCloseTo(10.828, 2);
  expect(Math.abs(chanceBar(0.001, 9) / 27.877 - 1)).toBeLessThan(0.01);
  const g = 2 * 2 * (30 * Math.log(30 / 20) + 10 * Math.log(10 / 20));
  expect(gStatistic([30, 10], [10, 30])).toBeCloseTo(g / (1 + 9 / 480), 12);
});

it('says that a file or a row is far from training when it predicts, and only then', async () => {
  const { api } = opened(text);
  const codesFor = async (rows) => (await api.predictions(csvOf(rows))).warnings.map(({ code }) => code);
  expect(await codesFor(customers(12, 300))).toEqual([]);
  const older = customers(12, 300, (row) => ({ ...row, tenure: 3 * row.tenure }));
  expect(await codesFor(older)).toEqual(['drift']);
  expect((await api.labelRows(csvOf(older), [{ first: 2, last: 2 }])).warnings).toEqual([
    expect.stringContaining('far from the training data in "tenure"'),
  ]);

  const few = csvOf([60, 80, 900].map((tenure) => ({ tenure, plan: 'monthly' })));
  const notes = JSON.parse([...(await api.predictions(few)).json()].join('')).map((row) => row.notes);
  expect(notes).toEqual([[], [], ["tenure is 900, far from training's 0 to 71."]]);
});
