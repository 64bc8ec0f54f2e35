import { expect, test } from 'vitest';
import { seededRandom } from '../../../src/base/random';
import { grow, times } from '../csv/helpers';
import { dataText } from '../engine/files';

async function leaksIn(text, options = {}) {
  const { model } = await grow(text, { prune: 'auto', ...options });
  return model.warnings
    .filter(({ code }) => code === 'leakage')
    .map(({ message }) => message.split(/\. If/)[0]);
}

const [IRIS_HEADER, ...IRIS] = dataText('textbook/iris-train.csv').trim().split(/\r?\n/);
const SPECIES = [...new Set(IRIS.map((line) => line.split(',').at(-1)))];

test.each([
  ['a copy', (species) => species, /"extra" is a copy/],
  ['a code', (species) => 7 * SPECIES.indexOf(species), /"extra" alone.*recoding/],
  ['finer labels', (species, row) => `${species.length}${species[1]}${row % 2}`, /"extra" alone.*recoding/],
  ['a copy with blanks', (species, row) => (row % 9 === 0 ? '' : species), /"extra" is a copy/],
])('finds %s of the class among good measurements, in 20 rows too', async (_, extra, message) => {
  for (const lines of [IRIS, IRIS.filter((_, row) => row % 5 === 0).slice(0, 20)]) {
    const rows = lines.map((line, row) => `${extra(line.split(',').at(-1), row)},${line}`);
    expect(await leaksIn([`extra,${IRIS_HEADER}`, ...rows].join('\n'))).toEqual([
      expect.stringMatching(message),
    ]);
  }
});

/** Two amounts, a column of noise, and whatever `make` adds. */
function amounts(header, make, rows = 300) {
  const random = seededRandom(1);
  const line = () => {
    const [a, b] = [(5 + 95 * random()).toFixed(2), (1 + 40 * random()).toFixed(1)];
    return [a, random().toFixed(3), b, ...make(Number(a), Number(b), random)].join();
  };
  return [`a,noise,b,${header}`, ...times(rows, line)].join('\n');
}

test.each([
  ['its logarithm', (y) => Math.log(y).toFixed(3), 15],
  ['its negative, rounded', (y) => -Math.round(y), 15],
  ['bands of it', (y) => (y < 50 ? 'low' : y < 90 ? 'middle' : 'high'), 100],
])('finds a number again as %s', async (_, recode, rows) => {
  const make = (a, b, random) => [a + 30 * random()].flatMap((y) => [recode(y), y.toFixed(2)]);
  expect(await leaksIn(amounts('extra,y', make, rows))).toEqual([expect.stringMatching(/"extra".*recoding/)]);
});

test.each([
  [(a, b) => (a + b).toFixed(2), '"y" is "a" plus "b"'],
  [(a, b) => (b - a).toFixed(2), '"y" is "b" minus "a"'],
  [(a, b) => Math.round(a * b), '"y" is "a" times "b"'],
  [(a, b) => (a / b).toFixed(2), '"y" is "a" divided by "b"'],
  [(a, b) => ((100 * b) / a).toFixed(1), '"y" is "b" divided by "a", up to a constant factor'],
  [(a, b, random) => (a + b + (random() < 0.03 ? 20 : 0)).toFixed(2), '"y" is "a" plus "b"'],
])('finds formula %#, and names both columns', async (target, finding) => {
  for (const rows of [25, 300])
    expect(await leaksIn(amounts('y', (...cells) => [target(...cells)], rows))).toEqual([finding, finding]);
});

test('a strong but noisy relation is no leak, nor are kinds that lie far apart', async () => {
  expect(await leaksIn(amounts('y', (a, b, random) => [(a + b + 6 * (random() - 0.5)).toFixed(2)]))).toEqual(
    [],
  );
  const kinds = (a, b) => [a > 50 ? 'whale' : 'seal', ((a > 50 ? 200 : 100) + b).toFixed(1)];
  expect(await leaksIn(amounts('kind,y', kinds))).toEqual([]);
});

test('small tables of noise raise no alarm', async () => {
  const random = seededRandom(9);
  for (let trial = 0; trial < 60; trial++) {
    const line = () =>
      [
        ...times(4, () => Math.floor(3 * random())),
        trial % 2 ? 'pq'[Math.floor(2 * random())] : random(),
      ].join();
    expect(
      await leaksIn(['a,b,c,d,y', ...times(6 + (trial % 10), line)].join('\n'), { header: true }),
    ).toEqual([]);
  }
});
