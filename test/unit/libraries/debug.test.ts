import { expect, test } from 'vitest';
import { referenceTo } from '../../../src/present/libraries/source';
import { localApi } from '../../../src/tasks/api/local';
import { connect } from '../debug/client';
import { fixture } from './fixtures';

async function start(id: string, lastLine = 3) {
  const { path, csv } = fixture(id);
  const api = localApi();
  await api.setModel(referenceTo({ path, stamp: '' }));
  const { outline } = await api.debugPrediction({ source: { name: 'rows.csv', text: csv } }, [
    { first: 2, last: lastLine },
  ]);
  return { lines: outline.split('\n'), ...(await connect('prediction', api)) };
}

const logOdds = (id: string, row: number) =>
  Math.log(fixture(id).outputs[row][1] / fixture(id).outputs[row][0]);

test("each Step Over adds a tree, and the total ends at the library's own", async () => {
  const id = 'newest/lightgbm.booster.txt';
  const { client, lines } = await start(id);
  for (let tree = 1; tree <= 4; tree++) {
    const { line, status } = await client.move('next');
    expect(status).toBe(`Line 2 (1 of 2), tree ${tree}`);
    expect(lines[line - 1]).toContain(client.frames[0].name);
    expect(client.pictures.at(-1).why.step).toMatchObject({ tree: tree - 1, added: tree });
  }
  const { why } = client.pictures.at(-1);
  expect(why.trees.running[4]).toBeCloseTo(logOdds(id, 0), 12);
  const step = await client.variables('Step');
  expect(parseFloat(step['Running total'])).toBeCloseTo(logOdds(id, 0), 2);
  expect(step.Prediction).toBe(why.answer);
  expect(await client.move('stepIn')).toMatchObject({ line: 1, status: 'Line 3 (2 of 2), tree 1' });
  expect((await client.move('stepBack')).status).toBe('Line 2 (1 of 2), tree 4');
});

test('a tree is reached by its number, and changed values give the answer of a row that has them', async () => {
  const id = 'newest/lightgbm.booster.txt';
  const { client } = await start(id, 2);
  const goTo = async (value: string) =>
    client.move('setVariable', { variablesReference: await client.scope('Step'), name: 'Tree', value });
  const [leading] = (await client.variables('Most influential')).Trees.split(', ');
  expect((await goTo(leading)).status).toBe(`Line 2, tree ${leading}`);
  await expect(goTo('5')).rejects.toThrow('not the number of a tree');

  const [header, , second] = fixture(id)
    .csv.split('\n')
    .map((line) => line.split(','));
  for (const name of Object.keys(await client.variables('Row')))
    await client.set(name, second[header.indexOf(name)] || 'missing');
  expect(client.pictures.at(-1).why.total).toBeCloseTo(logOdds(id, 1), 12);
  await client.move('restart');
  expect(client.pictures.at(-1).why.total).toBeCloseTo(logOdds(id, 0), 12);
});

test("with several classes, it walks the trees of the row's class", async () => {
  const id = 'newest/lightgbm-classes.zlib.joblib';
  const { client } = await start(id, 2);
  const first = fixture(id).classes.indexOf(String(fixture(id).predictions[0]));
  await client.lines('next', 'next');
  expect(client.pictures.slice(-2).map(({ why }) => why.step.tree)).toEqual([first, first + 3]);
});
