import { readFileSync } from 'node:fs';
import { fitModel } from '../../../src/assess/fitModel';
import { Inspector } from '../../../src/explain/inspector';
import { readTrainingTable } from '../../../src/formats/csv/readTable';

export const textbook = (name) =>
  readFileSync(new URL(`../../data/textbook/${name}`, import.meta.url), 'utf8');

/** An unpruned tree for some CSV text, and the split search at its root. */
export async function trained(text, given = {}) {
  const options = { prune: 'none', score: 'none', ...given };
  const table = await readTrainingTable({ name: 'data.csv', text }, options);
  const model = await fitModel(table, options, { dataPath: 'data.csv' });
  const inspector = new Inspector(table, model.training);
  const report = inspector.report(model, []);
  const rival = (name) => report.rivals.find(({ column }) => model.columns[column].name === name);
  return { model, tree: model.trees[0], inspector, report, rival };
}
