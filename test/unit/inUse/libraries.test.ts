import { expect, it } from 'vitest';
import { modelIn } from '../../../src/tasks/analyses/studies';
import { fixture, modelOf } from '../libraries/fixtures';
import { opened } from './data';

const csvFor = ({ csv }) => ({ source: { name: 'rows.csv', text: csv } });

it("finds no change in another library's ensemble but against a different one", async () => {
  const [one, another] = ['newest/lightgbm.booster.txt', 'newest/lightgbm-sigmoid.zlib.joblib'].map(fixture);
  const other = { name: 'old', model: await modelOf(one) };
  const same = await opened(other.model).analyse({ kind: 'diff', other, csv: csvFor(one) });
  expect(same).toMatchObject({ same: true, onFile: { changedRows: 0 } });
  expect((await opened(await modelOf(another)).analyse({ kind: 'diff', other })).same).toBe(false);
});

it.each(['newest/forest.zlib.joblib', 'newest/xgboost.booster.json'])(
  'finds the error rate and the importances of %s',
  async (id) => {
    const given = fixture(id);
    const [model, csv] = [await modelOf(given), csvFor(given)];
    const [header, ...rows] = given.csv
      .trim()
      .split(/\r?\n/)
      .map((line) => line.split(','));
    const truths = rows.map((cells) => cells[header.indexOf(given.target)].replace('.0', ''));
    const wrong = truths.filter((truth, row) => truth && truth !== String(given.predictions[row]));
    expect((await opened().analyse({ kind: 'errors', csv, of: { name: id, model } })).rate).toBe(
      wrong.length / truths.filter(Boolean).length,
    );
    expect(
      (await opened(await modelIn({ name: id, model }, csv, true)).analyse({ kind: 'importance', csv }))
        .columns[0].loss,
    ).toBeGreaterThan(0);
  },
);
