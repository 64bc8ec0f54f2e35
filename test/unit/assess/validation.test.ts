import { describe, expect, test } from 'vitest';
import { seededRandom } from '../../../src/base/random';
import { splitColumns } from '../../../src/model/model';
import { evaluateFile } from '../../../src/tasks/evaluate';
import { csv, times } from '../csv/helpers';
import { dataFile, dataText, trainAndReopen } from '../engine/files';
import { nodesOf } from '../engine/tables';

async function trained(source, options = {}) {
  const opened = await trainAndReopen(
    source.includes('\n') ? csv(source) : dataFile(`scores/${source}.csv`),
    options,
  );
  const { training, warnings, columns } = opened.model;
  const asked = splitColumns(opened.model).map((column) => columns[column].name);
  return { ...opened, ...training, codes: warnings.map(({ code }) => code), asked };
}
const isChance = ({ interval: [low], baseline, value }) => low <= baseline && value < 0.7;
const day = (index) => new Date(Date.UTC(2021, 0, 1 + index)).toISOString().slice(0, 10);
const tableOf = (header, count, line) => [header, ...times(count, (row) => line(row).join())].join('\n');

/** People with a random label each, measured several times. */
function visits(header, idOf, { people = 80, each = 6 } = {}) {
  const random = seededRandom(3);
  const traits = times(people, () => [random(), random(), random() < 0.5 ? 'sick' : 'well']);
  return tableOf(`${header},height,weight,pulse,y`, people * each, (row) => {
    const [height, weight, label] = traits[row % people];
    return [
      idOf(row % people, row),
      (150 + 40 * height).toFixed(1),
      (50 + 50 * weight + 0.2 * random()).toFixed(2),
      Math.round(60 + 40 * random()),
      label,
    ];
  });
}

describe('groups', () => {
  test.each([
    {},
    { ignore: ['patient_id'] },
    { group: 'Patient ID' },
    { score: 'holdout' },
    { algorithm: 'c45' },
    { prune: 'reduced-error' },
  ])('patients with random labels score chance, with %j', async (options) => {
    const { score, asked, codes } = await trained('patients', options);
    expect(score.split).toBe('group');
    expect(isChance(score)).toBe(true);
    expect(asked).not.toContain('patient_id');
    expect(codes).toEqual(['no-better-than-baseline']);
  });

  test('the interval is as wide as 60 patients make it, on a new file too', async () => {
    const { model, score } = await trained('patients');
    const { evaluation } = await evaluateFile(dataFile('scores/patients.new.csv'), model);
    // 600 independent rows would give 0.08.
    for (const { interval } of [score, evaluation.score])
      expect(interval[1] - interval[0]).toBeGreaterThan(0.15);
  });

  test.each([
    ['a number that is named as a key', 'customerID', (person) => 1000 + 7 * person, {}],
    ['a person, with no word for a key', 'subject', (person) => person + 1, { people: 12, each: 40 }],
    ['labels of any name, whose rows are alike', 'thing', (person) => `x${person}`, {}],
    ['numbers of a cryptic name, whose rows are alike', 'pid', (person) => 31 * person, {}],
    ['a numbered thing', 'policy_number', (person) => 5000 + person, {}],
    ['few people with many rows', 'user_id', (person) => `u${person}`, { people: 25, each: 30 }],
    [
      'the person, and not only the visit',
      'visit_id,patient_id',
      (person, row) => `v${person}-${Math.floor(row / 160)},p${person}`,
      {},
    ],
  ])('finds %s', async (_, header, idOf, sizes) => {
    const { score, settings, asked } = await trained(visits(header, idOf, sizes));
    const name = header.split(',').at(-1);
    expect(settings.groups).toContain(name);
    expect(asked).not.toContain(name);
    expect(isChance(score)).toBe(true);
  });

  test.each([
    ['a key that never repeats', 'customer_id', (row) => `c${row}`],
    ['the key of a kind', 'product_type_id', (row) => row % 30],
    ['a key of few values', 'region_id', (row) => row % 6],
    ['many labels whose rows are not alike', 'city', (row) => `city ${row % 40}`],
    ['a count of people', 'visits_per_user', (row) => row % 25],
  ])('does not group by %s', async (_, name, cellOf) => {
    const random = seededRandom(1);
    const text = tableOf(`${name},a,b,y`, 400, (row) => [
      cellOf(row),
      random(),
      random(),
      random() < 0.5 ? 'p' : 'q',
    ]);
    expect((await trained(text)).score.split).toBe('shuffled');
  });

  test('finds labels that fix the target and one measurement', async () => {
    const random = seededRandom(2);
    const animals = times(40, () => [random().toFixed(3), 100 * random()]);
    const text = tableOf('tag,length,a,b,y', 600, (row) => [
      `t${row % 40}`,
      animals[row % 40][0],
      random(),
      random(),
      animals[row % 40][1] + random(),
    ]);
    const { score, settings } = await trained(text);
    expect([settings.groups, isChance(score)]).toEqual([['tag'], true]);
  });

  test('--shuffle and --include overrule the detection', async () => {
    const shuffled = await trained('patients', { shuffle: true, ignore: ['patient_id'] });
    expect(shuffled.score).toMatchObject({ split: 'shuffled', value: expect.closeTo(0.98, 1) });
    const { model, score } = await trained('patients', { include: ['patient_id'] });
    expect([model.columns[0].used, score.split]).toEqual([true, 'group']);
  });

  test('the inspector finds a grouped holdout again', async () => {
    const { model, table, inspector } = await trained('patients', { score: 'holdout' });
    const { rows } = inspector.rowsAt(model, []);
    expect([rows.length, new Set([...rows].map((row) => table.columns[0].values[row])).size]).toEqual([
      450, 45,
    ]);
  });

  test.each([
    [{ group: 'nobody' }, /no column "nobody"/],
    [{ group: 'diagnosis' }, /both the target and the group/],
    [{ time: 'patient_id' }, /cannot be the time: it is read as labels/],
    [{ group: 'patient_id', shuffle: true }, /Shuffled rows have no groups/],
    [{ weightAs: 'counts' }, /no weights to read/],
    [{ weight: 'weight', weightAs: 'counts' }, /whole number, but "weight" is 86.2 on line 2/],
  ])('refuses %j', async (options, message) => {
    await expect(trained('patients', options)).rejects.toThrow(message);
  });
});

describe('copies', () => {
  test('oversampled noise scores chance', async () => {
    const { score, codes } = await trained('oversampled');
    expect([score.split, isChance(score), codes]).toEqual([
      'group',
      true,
      ['no-better-than-baseline', 'duplicates'],
    ]);
    expect((await trained('oversampled', { shuffle: true })).score.value).toBeGreaterThan(0.9);
  });

  test('so do copies of rows of many coarse columns, under new row numbers', async () => {
    const random = seededRandom(2);
    const rows = times(300, () => [
      ...times(12, () => 'abc'[Math.floor(3 * random())]),
      random() < 0.5 ? 'p' : 'q',
    ]);
    const text = tableOf(`id,${times(12, (column) => `c${column}`)},y`, 500, (row) => [
      row + 1,
      ...rows[row < 300 ? row : row % 50],
    ]);
    const { score } = await trained(text);
    expect([score.split, isChance(score)]).toEqual(['group', true]);
  });

  test('rows that agree because their columns are few or related are separate cases', async () => {
    const random = seededRandom(2);
    const text = tableOf('city,state,size,y', 3000, () => {
      const city = Math.floor(60 * random());
      return [`c${city}`, `s${city % 12}`, Math.floor(3 * random()), (city * 7) % 5 < 2 ? 'p' : 'q'];
    });
    expect((await trained(text)).score).toMatchObject({ split: 'shuffled', value: 1 });
  });
});

describe('time', () => {
  test.each([{}, { time: 'date' }])('a random walk is scored on later rows, with %j', async (options) => {
    const { model, score, codes } = await trained('walk', options);
    expect(score).toMatchObject({ split: 'time', shuffled: { value: expect.closeTo(0.98, 1) } });
    expect(score.value).toBeLessThan(0);
    expect(codes).toEqual(['no-better-than-baseline']);
    expect((await evaluateFile(dataFile('scores/walk.new.csv'), model)).evaluation.score.value).toBeLessThan(
      0,
    );
  });

  test('the order of the file, a holdout and a count of days make no difference to that', async () => {
    const [header, ...lines] = dataText('scores/walk.csv').trim().split('\n');
    const mixed = [header, ...lines.map((_, row) => lines[(row * 37) % lines.length])].join('\n');
    const counted = ['day,noise,price', ...lines.map((line, row) => line.replace(/^[^,]*/, row + 1))].join(
      '\n',
    );
    for (const [text, options] of [
      [mixed, {}],
      ['walk', { score: 'holdout' }],
      [counted, {}],
    ]) {
      const { score } = await trained(text, options);
      expect([score.split, score.value < 0]).toEqual(['time', true]);
    }
  });

  test('of two dates in a file that is in no order, it is the one that the target follows', async () => {
    const [header, ...lines] = dataText('scores/walk.csv').trim().split('\n');
    const mixed = lines.map((_, row) => `${day((row * 101) % 700)},${lines[(row * 337) % lines.length]}`);
    expect((await trained([`joined,${header}`, ...mixed].join('\n'))).settings.time).toBe('date');
  });

  test('R² is measured within each period, so a trend earns nothing', async () => {
    // The last value before each period of 20 is known. Pooled, that would explain most of the variance.
    const { score } = await trained(
      tableOf('date,y', 200, (row) => [day(row), row + 0.5]),
      { prune: 'none', time: 'date' },
    );
    const squares = times(20, (step) => (step + 1) ** 2).reduce((a, b) => a + b) / 20;
    expect(score.value).toBeCloseTo(1 - squares / ((20 ** 2 - 1) / 12), 9);
  });

  test('a rule that keeps changing is found by a date that is left out, and sizes the tree', async () => {
    const random = seededRandom(5);
    const text = tableOf('date,season,x,y', 1500, (row) => {
      const [season, x] = [Math.floor(row / 50), random()];
      return [day(row), season + 0.5, x.toFixed(3), x > 0.5 === Math.sin(season * season) > -0.3 ? 'p' : 'q'];
    });
    const [later, shuffled] = [
      await trained(text, { ignore: ['date'] }),
      await trained(text, { ignore: ['date'], shuffle: true }),
    ];
    expect([later.score.split, later.score.value < 0.8, shuffled.score.value > 0.9]).toEqual([
      'time',
      true,
      true,
    ]);
    expect(later.tree.leaves[0]).toBeLessThan(shuffled.tree.leaves[0]);
    expect(nodesOf((await trained(text, { ignore: ['date'], score: 'none' })).model)).toEqual(
      nodesOf(later.model),
    );
  });

  test.each([1, 2, 3, 4, 5, 6])('a harmless date changes nothing (seed %i)', async (seed) => {
    const random = seededRandom(seed);
    const text = tableOf('date,a,b,y', 500, (row) => {
      const [a, b] = [random(), random()];
      const y = a + b * b + 0.4 * random();
      return [day(row), a.toFixed(3), b.toFixed(3), seed % 2 ? y.toFixed(3) : y > 1 ? 'p' : 'q'];
    });
    const [found, shuffled] = [await trained(text), await trained(text, { shuffle: true })];
    expect([found.score, nodesOf(found.model), found.codes]).toEqual([
      shuffled.score,
      nodesOf(shuffled.model),
      [],
    ]);
  });

  test('monthly rows of the same people are not taken for a forecast that works', async () => {
    const text = visits('month,patient_id', (person, row) => `${day(31 * Math.floor(row / 80))},p${person}`);
    for (const options of [{}, { time: 'month', group: 'patient_id' }])
      expect(isChance((await trained(text, options)).score)).toBe(true);
  });
});

describe('weights', () => {
  const repeated = (text) =>
    text
      .trim()
      .split('\n')
      .flatMap((line, at) =>
        Array(at === 0 ? 1 : Number(line.split(',').at(-1))).fill(line.replace(/,[^,]*$/, '')),
      )
      .join('\n');
  const figures = ({ score, model }) => [{ ...score, method: '' }, nodesOf(model)];

  test('counts give the tree and the score of the repeated rows, and say so', async () => {
    const counted = await trained('counts', { target: 'y', weight: 'n' });
    expect(figures(counted)).toEqual(figures(await trained(repeated(dataText('scores/counts.csv')))));
    expect([counted.asked, counted.codes, counted.score.value]).toEqual([
      ['plan'],
      [],
      expect.closeTo(0.8, 2),
    ]);
    expect(counted.score.method).toContain('"n" was read as counts');
    const { rows, shares } = counted.inspector.rowsAt(counted.model, [0]);
    expect([rows.length, new Set(shares)]).toEqual([40, new Set([1])]);
  });

  test('counts on rows of noise do not flatter the score', async () => {
    const random = seededRandom(4);
    const text = tableOf('a,b,y,n', 200, () => [
      random(),
      random(),
      random() < 0.5 ? 'p' : 'q',
      Math.floor(6 * random()),
    ]);
    const counted = await trained(text, { target: 'y', weight: 'n' });
    expect(isChance(counted.score)).toBe(true);
    expect(counted.score.value).toBe((await trained(repeated(text))).score.value);
  });

  test('counts in the millions are scored whole, without as many rows', async () => {
    const text = 'plan,y,n\nA,yes,80000000\nA,no,20000000\nB,yes,10000000\nB,no,90000000\nC,no,1';
    const { score, tree } = await trained(text, { target: 'y', weight: 'n' });
    expect(score).toMatchObject({ value: expect.closeTo(0.85, 2), baseline: expect.closeTo(0.55, 3) });
    expect(tree.weight(0)).toBeCloseTo(200_000_001, 2);
  });

  test.each([
    ['fractions', (random) => 0.5 + random(), {}],
    ['the weights of a survey', (random) => Math.round(1e5 * (1 + random())), {}],
    ['a weight for each class', (_, y) => (y === 'p' ? 5 : 1), {}],
    ['whole numbers, when asked', (random) => Math.ceil(3 * random()), { weightAs: 'importance' }],
  ])('%s are importance', async (_, weightOf, options) => {
    const random = seededRandom(4);
    const text = tableOf('a,y,w', 100, (row) => [random(), 'pq'[row % 2], weightOf(random, 'pq'[row % 2])]);
    const { score } = await trained(text, { target: 'y', weight: 'w', ...options });
    expect(score).toMatchObject({ rows: 100, method: expect.stringContaining('"w" was read as importance') });
  });

  test('the baseline is the commonest class, whatever the class weights', async () => {
    expect((await trained('imbalanced_noise', { classWeight: 'balanced' })).score.baseline).toBe(0.909);
  });
});
