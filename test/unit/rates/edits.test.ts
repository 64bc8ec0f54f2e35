import { describe, expect, test } from 'vitest';
import { segmentRecords } from '../../../src/formats/segmentTable';
import { parseModel } from '../../../src/model/file/read';
import { segmentTable } from '../../../src/present/segments';
import { localApi } from '../../../src/tasks/api/local';
import { csvOf, loans } from './loans';

const PLAIN = { prune: 'none', score: 'none' };
const source = (cells) => ({ name: 'loans.csv', text: csvOf(cells) });

/** A trained tree, edited as a document is. */
async function open(cells, options) {
  const files = { 'loans.csv': cells };
  const api = localApi({
    links: { stampOf: async (link) => link, sourceOf: async (link) => source(files[link]) },
  });
  await api.train(source(cells), options, { link: 'loans.csv' });
  const model = async () => parseModel(await api.modelText());
  return {
    api,
    model,
    edit: async (edit) => api.setModel(await api.edit(edit)),
    async refresh(others) {
      files['new.csv'] = others;
      const { text, outcome } = await api.refresh(source(others), {}, 'new.csv');
      await api.setModel(text);
      return outcome;
    },
    async segments() {
      const now = await model();
      return segmentRecords(now, segmentTable(now)).map(
        ({ segment, rule, prediction, rows, rate }) =>
          `${segment}: ${rule} → ${prediction}, ${Math.round(rate * rows)}/${rows}`,
      );
    },
  };
}

const ages = {
  age: [20, 21, 22, 30, 31, 40, 41, 42],
  y: ['bad', 'bad', 'bad', 'good', 'bad', 'good', 'good', 'good'],
};
const stump = { ...PLAIN, maxLeaves: 2 };

test('a category moves to another branch, or to one of its own', async () => {
  const tree = await open(loans(), stump);
  await tree.edit({ kind: 'move', path: [], level: 1, branch: 0 });
  expect(await tree.segments()).toEqual([
    'S2: grade is c → good, 80/200',
    'S1: grade is a or b → good, 70/400',
  ]);
  await expect(tree.edit({ kind: 'move', path: [], level: 2, branch: 0 })).rejects.toThrow(/one branch/);
  await tree.edit({ kind: 'move', path: [], level: 0, branch: 2 });
  expect((await tree.segments()).slice(1)).toEqual([
    'S1: grade is b → good, 60/200',
    'S3: grade is a → good, 10/200',
  ]);
  await tree.edit({ kind: 'move', path: [], level: 1, branch: 1 });
  expect(await tree.segments()).toEqual([
    'S1: grade is b or c → good, 140/400',
    'S2: grade is a → good, 10/200',
  ]);
});

test('bands divide a numeric split further', async () => {
  const tree = await open(ages, { ...stump, focus: 'bad' });
  await tree.edit({ kind: 'split', path: [], column: 0, threshold: 35 });
  for (const threshold of [25, 20.5]) await tree.edit({ kind: 'band', path: [], threshold });
  expect((await tree.segments()).sort()).toEqual([
    'S1: age ≤ 20.5 → bad, 1/1',
    'S2: 20.5 < age ≤ 25 → bad, 2/2',
    'S3: 25 < age ≤ 35 → bad, 1/2',
    'S4: age > 35 → good, 0/3',
  ]);
  await expect(tree.edit({ kind: 'band', path: [], threshold: 25 })).rejects.toThrow(/already/);
  await expect(tree.edit({ kind: 'band', path: [], threshold: 99 })).rejects.toThrow(/split nothing/);
});

test('a name must be its own, and with an overruled decision it outlasts the size slider', async () => {
  const tree = await open(loans(), stump);
  await tree.edit({ kind: 'name', path: [1], name: ' High\nrisk ' });
  await tree.edit({ kind: 'overrule', path: [1], decides: 0 });
  await expect(tree.edit({ kind: 'name', path: [0], name: 'High risk' })).rejects.toThrow(/Another segment/);
  await expect(tree.edit({ kind: 'name', path: [0], name: 'S9' })).rejects.toThrow(/none of their own/);
  for (const splits of [2, 1]) await tree.edit({ kind: 'resize', splits });
  expect((await tree.segments())[0]).toBe('High risk: grade is b or c → bad, 140/400');
});

test.each([[{}], [{ score: 'holdout' }]])(
  'a new cut-off gives the tree that training with it gives: %j',
  async (options) => {
    const given = { prune: 'none', cost: ['bad=5'], ...options };
    const [edited, trained] = [
      await open(loans(), given),
      await open(loans(), { ...given, cutoff: 0.35, focus: 'bad' }),
    ];
    await edited.edit({ kind: 'cutoff', cutoff: 0.35 });
    expect(await edited.api.modelText()).toBe(await trained.api.modelText());
    await expect(edited.edit({ kind: 'focus', focus: 1 })).rejects.toThrow(/Clear it/);
  },
);

describe('retraining', () => {
  async function edited() {
    const tree = await open(loans(), stump);
    await tree.edit({ kind: 'name', path: [0], name: 'Prime' });
    await tree.edit({ kind: 'move', path: [], level: 2, branch: 2 });
    await tree.edit({ kind: 'overrule', path: [2], decides: 0 });
    return tree;
  }

  test('makes every edit again', async () => {
    const [before, after] = [await edited(), await open(loans(), stump)];
    const { kept, lost, text } = await after.api.keepEdits(await before.api.summary());
    expect([kept, lost, text]).toEqual([3, [], await before.api.modelText()]);
  });

  test('says which no longer apply', async () => {
    const after = await open(loans({ a: 0.05, b: 0.06, c: 0.4, d: 0.41 }), stump);
    const { kept, lost } = await after.api.keepEdits(await (await edited()).api.summary());
    expect([kept, lost]).toEqual([2, ['The name "Prime" where grade is a. The new tree has no such node.']]);
    expect(await after.segments()).toContain('S3: grade is c → bad, 80/200');
  });

  test('lets new options set the size', async () => {
    const [before, after] = [await open(loans(), PLAIN), await open(loans(), { ...PLAIN, maxLeaves: 3 })];
    await before.edit({ kind: 'resize', splits: 1 });
    expect((await after.api.keepEdits(await before.api.summary())).lost).toEqual([
      expect.stringMatching(/set the size/),
    ]);
  });
});

describe('refreshing', () => {
  test('keeps splits, names and costs, whatever the new file has first or lacks', async () => {
    const tree = await open(loans(), { ...PLAIN, cost: ['bad=5'] });
    await tree.edit({ kind: 'name', path: [0], name: 'Prime' });
    const { grade, y } = loans({ e: 0.1, c: 0.1, a: 0.2 });
    const outcome = await tree.refresh({ y: y.toReversed(), grade: grade.toReversed() });
    // The new grade e takes the default branches, to c's leaf.
    expect(outcome).toBe('Counted on 600 rows (as before). 3 of 3 segments changed their decision');
    expect(await tree.segments()).toEqual([
      'Prime: grade is a → bad, 40/200',
      'S3: grade is c → good, 40/400',
      'S2: grade is b → good, 0/0',
    ]);
    expect((await tree.api.inspect([])).rivals).toHaveLength(1);
    await tree.edit({ kind: 'prune', path: [1] });
    expect((await tree.segments())[1]).toBe('S2: grade is b or c → good, 40/400');
  });

  test('reads codes as the categories that they were, and names a column that is gone', async () => {
    const tree = await open(loans({ 1: 0.1, 2: 0.6, x: 0.6 }), PLAIN);
    await expect(tree.refresh(ages)).rejects.toThrow(
      /splits on "grade", and the new data has no such column/,
    );
    await tree.refresh(loans({ 1: 0.2, 2: 0.3 }));
    expect(await tree.segments()).toEqual([
      'S2: grade is 2 → good, 60/200',
      'S1: grade is 1 → good, 40/200',
      'S3: grade is x → good, 0/0',
    ]);
  });
});

test('an edit may not break a monotone order, and a refresh that does says so', async () => {
  const tree = await open(loans({ 1: 0.1, 2: 0.5, 3: 0.3 }), { ...PLAIN, monotone: ['grade=up'] });
  await expect(tree.edit({ kind: 'band', path: [], threshold: 2.5 })).rejects.toThrow(
    /out of order along "grade"/,
  );
  await tree.edit({ kind: 'split', path: [], column: 0, threshold: 1.2 });
  const codes = async () => (await tree.model()).warnings.map(({ code }) => code);
  await tree.refresh(loans({ 1: 0.5, 2: 0.2, 3: 0.3 }));
  expect(await codes()).toContain('not-monotone');
  await tree.edit({ kind: 'prune', path: [] });
  expect(await codes()).not.toContain('not-monotone');
});
