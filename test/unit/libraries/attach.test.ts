import { expect, test } from 'vitest';
import { parseModel } from '../../../src/model/file/read';
import { referenceTo } from '../../../src/present/libraries/source';
import { localApi } from '../../../src/tasks/api/local';
import { fixture } from './fixtures';

const HEADER = 'tenure,charge,ratio,support,usage,churn';
const csvOf = (cellsOf: (row: number) => unknown[]) => ({
  source: {
    name: 'rows.csv',
    text: [HEADER, ...Array.from({ length: 400 }, (_, row) => cellsOf(row))].join('\n'),
  },
});
const spread = (row: number) => [
  row % 72,
  20 + ((row * 7) % 100),
  (row % 21) / 10 - 1,
  row % 5,
  (row % 13) - 3,
];

async function attached(id: string, csv: ReturnType<typeof csvOf>) {
  const api = localApi({ links: { stampOf: async () => '', sourceOf: async () => csv.source } });
  await api.setModel(referenceTo({ path: fixture(id).path, stamp: '' }));
  await api.setModel(await api.bindTo(csv, { target: 'churn' }));
  const before = parseModel((await api.member(0)).text);
  await api.setModel(await api.attach(csv, 'rows.csv'));
  return { api, before, after: parseModel((await api.member(0)).text) };
}

test("attached rows are counted down a tree, whose answers stay its file's", async () => {
  const { before, after } = await attached(
    'newest/tree.4.pkl',
    csvOf((row) => [...spread(row), row % 4 ? 'No' : 'Yes']),
  );
  const [tree] = after.trees;
  const goLeft = Array.from({ length: 400 }, (_, row) => spread(row)).filter(
    (row) => row[tree.column[0]] <= tree.threshold[0],
  );
  expect(tree.node(0).counts).toEqual([300, 100]);
  expect(tree.node(1).samples).toBe(goLeft.length);
  expect(tree.value).toEqual(before.trees[0].value);
  expect(after.warnings).toEqual([]);
});

test('a column that gives the target away is flagged, and drift is measured from the attached file', async () => {
  const leaky = csvOf((row) => [...spread(row).with(3, row % 2), row % 2 ? 'No' : 'Yes']);
  const { api, after } = await attached('newest/hist.zlib.joblib', leaky);
  expect(after.warnings).toMatchObject([{ code: 'leakage', column: 'support' }]);
  const later = csvOf((row) => [
    ...spread(row)
      .with(3, row % 2)
      .with(1, 110),
    'No',
  ]);
  const { analysis } = await api.analyse({ kind: 'drift', csv: later });
  expect(
    analysis.columns.filter(({ signs }) => signs.length > 0).map(({ column }) => after.columns[column].name),
  ).toContain('charge');
  expect((await api.analyse({ kind: 'drift', csv: leaky })).analysis.drifted).toBe(false);
});
