import { expect, test } from 'vitest';
import { preparePredictions } from '../../../src/tasks/predictFile';
import { train } from '../../../src/tasks/train';
import { csvOf, loans } from './loans';

const source = (text) => ({ name: 'loans.csv', text });
const trained = async (text, options) => (await train(source(text), options, { dataPath: '' })).model;

async function csvWith(model, text, extras) {
  let csv = '';
  for await (const piece of (await preparePredictions(source(text), model)).csvText(extras)) csv += piece;
  return csv;
}

test('each row gets its segment, rule and probabilities beside its own columns', async () => {
  const model = await trained(csvOf(loans()), { cost: ['bad=5'] });
  model.trees[0] = model.trees[0].noted([2], { segment: '=Risky' });
  const rows = 'id,grade\n7,a\n8,c\n';
  expect(await csvWith(model, rows, ['segment', 'rule', 'probabilities'])).toBe(
    'id,grade,prediction,confidence,segment,rule,probability of bad,probability of good\n' +
      '7,a,good,0.95,S1,grade is a,0.05,0.95\n' +
      `8,c,bad,0.35,"'=Risky",grade is b or c,0.35,0.65\n`,
  );
  const json = JSON.parse([...(await preparePredictions(source(rows), model)).json()].join(''));
  expect(json.map(({ segment }) => segment)).toEqual(['S1', '=Risky']);
});

test('a number has no probabilities', async () => {
  const model = await trained('x,y\n1,1.5\n2,2.5\n', { task: 'regression' });
  await expect(csvWith(model, 'x\n1\n', ['probabilities'])).rejects.toThrow(/predicts a number/);
});
