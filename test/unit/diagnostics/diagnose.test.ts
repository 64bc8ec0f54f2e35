import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { firstEqualRows } from '../../../src/assess/equalRows';
import { seededRandom } from '../../../src/base/random';
import { grow, times } from '../csv/helpers';

async function warningsOn(text, options = {}) {
  const { model, table } = await grow(text, { prune: 'auto', score: 'auto', ...options });
  return model.warnings.filter((warning) => !table.warnings.includes(warning));
}

/** Two honest, noisy predictors of y, and a column `extra` made from the row's class. */
function table(extra, { rows = 600, rate = 0.3, label = (isPositive) => (isPositive ? 'yes' : 'no') } = {}) {
  const random = seededRandom(1);
  const lines = times(rows, (row) => {
    const isPositive = random() < rate;
    const noisy = () => (random() + (isPositive ? 0.5 : 0)).toFixed(4);
    return [noisy(), noisy(), extra(isPositive, random, row), label(isPositive, row)].join();
  });
  return ['a,b,extra,y', ...lines].join('\n');
}
const noise = (_, random) => Math.round(20 + 50 * random());

it('is silent on ordinary data, balanced or not', async () => {
  expect(await warningsOn(table(noise))).toEqual([]);
  expect(await warningsOn(table(noise, { rows: 3000, rate: 0.02 }))).toEqual([]);
});

describe('leakage', () => {
  it.each([
    ['a number', (yes, random) => (yes ? 1 + 50 * random() : 0), /"extra" alone/],
    [
      'a category',
      (yes, random) => (yes ? 'closed' : ['open', 'new'][Math.round(random())]),
      /"extra" alone.*recoding/,
    ],
    ['being blank', (yes, random) => (yes ? random() : ''), /Whether "extra" is blank/],
    [
      'being blank, with some exceptions',
      (yes, random) => (yes !== random() < 0.02 ? random() : ''),
      /is blank/,
    ],
  ])('finds a column that tells the class by %s', async (_, extra, message) => {
    expect(await warningsOn(table(extra))).toEqual([
      { code: 'leakage', column: 'extra', message: expect.stringMatching(message) },
    ]);
  });

  it('finds the leak of a rare class in a table too long to look at whole', async () => {
    const text = table((yes) => Number(yes), { rows: 30_000, rate: 0.003 });
    expect(await warningsOn(text, { score: 'none', prune: 'none' })).toMatchObject([{ code: 'leakage' }]);
  });

  it("finds a regression's target in another unit", async () => {
    const text = table((_, __, row) => ((row * 37) % 601) * 1.08, {
      label: (_, row) => ((row * 37) % 601) + 0.5,
    });
    expect(await warningsOn(text)).toMatchObject([{ code: 'leakage', column: 'extra' }]);
  });

  it('is not raised by an identifier, or by good measurements', async () => {
    const keyed = await warningsOn(
      table((_, __, row) => `k${row}`),
      { include: ['extra'] },
    );
    expect(keyed.map(({ code }) => code)).not.toContain('leakage');
    for (const name of ['iris-train', 'iris-test']) {
      expect(await warningsOn(readFileSync(`test/data/textbook/${name}.csv`, 'utf8'))).toEqual([]);
    }
  });
});

describe('repeated rows', () => {
  it('names the lines of equal rows with different labels', async () => {
    expect(await warningsOn(readFileSync('test/data/textbook/fruit.csv', 'utf8'))).toMatchObject([
      { code: 'conflicting-rows', lines: [3, 6] },
    ]);
  });

  it('reports copies only when there is a score to flatter', async () => {
    const lines = table(noise).split('\n');
    const text = [...lines, ...lines.slice(1, 101)].join('\n');
    expect(await warningsOn(text)).toMatchObject([
      { code: 'duplicates', message: expect.stringContaining('100 rows'), lines: times(10, (i) => 602 + i) },
    ]);
    expect(await warningsOn(text, { score: 'none' })).toEqual([]);
  });

  it('does not call rows copies when a few coarse columns make them equal by chance', async () => {
    const rows = times(300, (i) => `${i % 3},${i % 4},${(i % 3) + (i % 4) > 2 ? 'p' : 'q'}`);
    expect(await warningsOn(['a,b,y', ...rows].join('\n'))).toEqual([]);
  });

  it('groups rows as a search by brute force does', () => {
    const cell = fc.constantFrom(0, 1, 0.5, NaN, 1e300);
    const agrees = (rows) => {
      const columns = [0, 1].map((column) => Float64Array.from(rows, (row) => row[column]));
      const firsts = rows.map((row) => rows.findIndex((other) => String(other) === String(row)));
      expect([...firstEqualRows(columns, rows.length)]).toEqual(firsts);
    };
    fc.assert(fc.property(fc.array(fc.tuple(cell, cell), { minLength: 1, maxLength: 70 }), agrees), {
      seed: 2,
    });
  });
});

describe('placeholders', () => {
  const withValue = (value) => table((yes, random, row) => (row % 200 === 5 ? value : noise(yes, random)));

  it.each([-999, 9999, -200])('finds %d far from the other values', async (value) => {
    expect(await warningsOn(withValue(value))).toMatchObject([
      { code: 'placeholder', column: 'extra', lines: [7, 207, 407] },
    ]);
  });

  it('leaves a 99 that is near them, and one that is already a mark for missing', async () => {
    expect(await warningsOn(withValue(99))).toEqual([]);
    expect(await warningsOn(withValue(-999), { missing: ['-999'] })).toEqual([]);
  });
});

describe('the target', () => {
  it('names a class too rare to learn, and its lines', async () => {
    const text = table(noise, { label: (yes, row) => (row % 300 === 0 ? 'mabye' : yes ? 'yes' : 'no') });
    expect(await warningsOn(text)).toMatchObject([
      { code: 'rare-class', message: expect.stringContaining('"mabye"'), lines: [2, 302] },
    ]);
  });

  it('says that there is only one class', async () => {
    expect(await warningsOn(table(noise, { label: () => 'same' }))).toMatchObject([
      { code: 'constant-target' },
    ]);
  });

  it.each([
    ['classes', (random) => (random() < 0.5 ? 'p' : 'q')],
    ['numbers', (random) => random()],
  ])('says that a tree for random %s is no better than the baseline', async (_, draw) => {
    const random = seededRandom(7);
    expect(await warningsOn(table(noise, { label: () => draw(random) }))).toMatchObject([
      { code: 'no-better-than-baseline' },
    ]);
  });
});
