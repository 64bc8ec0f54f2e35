import { describe, expect, it } from 'vitest';
import { parseModel } from '../../../src/model/file/read';
import { serializeModel } from '../../../src/model/file/write';
import { ruleTo } from '../../../src/present/rule';
import { csvOf, customers, linesWhere, opened, seeds, trained } from './data';

const isHard = ({ region, tenure }) => region === 'east' && tenure >= 48;
const opposite = (label) => (label === 'yes' ? 'no' : 'yes');
const guessing = (rateOf) => (row, random) => ({
  ...row,
  guess: random() < rateOf(row) ? opposite(row.left) : row.left,
});
const planted = customers(
  1,
  4000,
  guessing((row) => (isHard(row) ? 0.6 : 0.08)),
);

function errorsIn(rows, request = {}) {
  return opened().analyse({
    kind: 'errors',
    csv: csvOf(rows),
    of: { actual: 'left', predicted: 'guess' },
    ...request,
  });
}

const rulesOf = ({ model, slices }) => slices.map(({ node }) => ruleTo(model, model.trees[0], node));

describe('planted errors', () => {
  it('finds the slice, with figures that hold on the file, and its wrong rows first', async () => {
    const found = await errorsIn(planted);
    expect(rulesOf(found)).toEqual(['region is east and tenure > 47.5']);
    const wrong = planted.filter((row) => row.guess !== row.left);
    const [rows, errors] = [planted.filter(isHard).length, wrong.filter(isHard).length];
    expect(found.rate).toBe(wrong.length / 4000);
    expect(found.slices[0]).toMatchObject({
      rows,
      rate: errors / rows,
      share: expect.closeTo(errors / wrong.length, 12),
    });
    const lines = await found.linesOf({ node: found.slices[0].node });
    expect(lines.slice(0, errors)).toEqual(
      linesWhere(planted, (row) => isHard(row) && row.guess !== row.left),
    );
    expect(lines).toHaveLength(rows);
    expect(parseModel(serializeModel(found.model)).trees[0].size).toBe(found.model.trees[0].size);
  });

  it.each([
    ['other spellings', (guess) => (guess === 'yes' ? 'TRUE' : 'FALSE')],
    ['0 and 1', (guess) => Number(guess === 'yes')],
    ['probabilities', (guess) => (guess === 'yes' ? 0.7 : 0.2)],
    ['probabilities of the other class', (guess) => (guess === 'yes' ? 0.3 : 0.8)],
    ['percentages', (guess) => (guess === 'yes' ? '70%' : '20%')],
  ])('reads predictions as %s', async (_, write) => {
    const found = await errorsIn(
      planted.map((row) => ({ ...row, guess: write(row.guess), confidence: Number(row.guess === row.left) })),
    );
    expect(rulesOf(found)).toEqual(['region is east and tenure > 47.5']);
    expect(found.rate).toBe(planted.filter((row) => row.guess !== row.left).length / 4000);
  });

  it('looks at false alarms and misses apart', async () => {
    const rows = customers(
      2,
      6000,
      guessing(({ left, region }) => (region === (left === 'yes' ? 'north' : 'south') ? 0.5 : 0.05)),
    );
    const [misses, alarms] = [
      await errorsIn(rows, { only: 'misses' }),
      await errorsIn(rows, { only: 'false-alarms' }),
    ];
    expect([rulesOf(misses), rulesOf(alarms)]).toEqual([['region is north'], ['region is south']]);
    expect(misses.rows).toBe(rows.filter(({ left }) => left === 'yes').length);
    expect(rulesOf(await errorsIn(rows, { only: 'misses', focus: 'no' }))).toEqual(['region is south']);
  });

  it('takes the size of the error for numbers, and orders slices by their excess', async () => {
    const spread = ({ region, plan }) => (plan === 'long' ? 6 : region === 'west' ? 4.5 : 1);
    const rows = customers(3, 4000, (row, random) => ({
      ...row,
      guess: row.charge + spread(row) * (random() - 0.5),
    }));
    const found = await errorsIn(rows, { of: { actual: 'charge', predicted: 'guess' } });
    expect(rulesOf(found)).toEqual(['plan is long', expect.stringContaining('region is west')]);
    expect(found.rate).toBeCloseTo(
      rows.reduce((total, row) => total + Math.abs(row.guess - row.charge), 0) / 4000,
      10,
    );
  });

  it('judges a model on a labelled file, by columns that it never had too', async () => {
    const model = await trained(
      customers(4, 2000, (row) => ({ ...row, left: row.tenure < 24 ? 'yes' : 'no' })),
    );
    const rows = customers(5, 1000, (row, random, index) => {
      const shop = random() < 0.2 ? 'web' : 'street';
      return {
        shop,
        ...row,
        left: index % 50 === 0 ? '' : row.tenure < 24 !== (shop === 'web') ? 'yes' : 'no',
      };
    });
    const found = await errorsIn(rows, { of: { name: 'tree', model } });
    expect([rulesOf(found), found.rows, found.slices[0].rate, found.slices[0].share]).toEqual([
      ['shop is web'],
      980,
      1,
      1,
    ]);
  });
});

describe('evenly spread errors', () => {
  it('have no slice', async () => {
    for (const seed of seeds(20)) {
      const found = await errorsIn(
        customers(
          seed,
          100 * seed,
          guessing(() => 0.2),
        ),
      );
      expect([found.slices, found.model.trees[0].size]).toEqual([[], 1]);
      expect(found.words.verdict).toContain('No slice errs more');
    }
  });

  it('have none where each customer errs on every one of their rows', async () => {
    for (const seed of seeds(5)) {
      const rows = customers(
        seed,
        200,
        guessing(() => 0.2),
      ).flatMap((row, index) => seeds(10).map((month) => ({ customer_id: `c${index}`, month, ...row })));
      expect(await errorsIn(rows)).toMatchObject({ slices: [], byGroup: true });
    }
  });

  it('have none in numbers with heavy tails', async () => {
    for (const seed of seeds(10)) {
      const rows = customers(seed, 1000, (row, random) => ({ ...row, guess: row.charge + random() ** -0.6 }));
      expect((await errorsIn(rows, { of: { actual: 'charge', predicted: 'guess' } })).slices).toEqual([]);
    }
  });
});

it.each([
  [{ of: { actual: 'left', predicted: 'gues' } }, 'has no column "gues"'],
  [{ of: { actual: 'left', predicted: 'LEFT' } }, 'cannot be both'],
  [{ of: { actual: 'left', predicted: 'region' } }, 'do not fit the true values'],
  [{ of: { actual: 'left', predicted: 'charge' } }, 'do not fit the true values'],
  [{ of: { actual: 'charge', predicted: 'tenure' }, only: 'misses' }, 'no class of interest'],
  [{ only: 'misses', focus: 'maybe' }, 'has no class "maybe"'],
  [{ cutoff: 0.3 }, 'A cut-off needs probabilities'],
  [{ csv: csvOf(planted.slice(0, 12)) }, 'takes 20 rows or more'],
])('refuses bad request %#', async (request, message) => {
  await expect(errorsIn(planted.slice(0, 200), request)).rejects.toThrow(message);
});
