import { seededRandom } from '../../../src/base/random';
import { findingsOf } from '../../../src/present/analyses/wordsFor';
import { localApi } from '../../../src/tasks/api/local';
import { TreeState } from '../../../src/tasks/api/treeState';

export function csvOf(rows, name = 'data.csv') {
  const lines = [Object.keys(rows[0]), ...rows.map(Object.values)].map((cells) => cells.join(','));
  return { source: { name, text: `${lines.join('\n')}\n` } };
}

/** Customers who leave if they are new and on a monthly plan. The other columns are noise. */
export function customers(seed, count, change = (row) => row) {
  const random = seededRandom(seed);
  const oneOf = (items) => items[Math.floor(random() * items.length)];
  return Array.from({ length: count }, (_, index) => {
    const row = {
      tenure: Math.floor(72 * random()),
      plan: oneOf(['monthly', 'monthly', 'yearly', 'long']),
      charge: Math.round(100 * Math.exp(3 + 2 * random() * random())) / 100,
      region: oneOf(['north', 'south', 'east', 'west']),
      town: `t${Math.floor(40 * random() * random())}`,
    };
    const chance = row.plan !== 'monthly' ? 0.05 : row.tenure < 24 ? 0.8 : 0.25;
    return change({ ...row, left: random() < chance ? 'yes' : 'no' }, random, index);
  });
}

/** The API for a model's text, with its training file if there is one. */
export function opened(text, training, caller = {}) {
  const state = new TreeState();
  if (text) state.setModel(text);
  const links = training && { stampOf: async () => 'stamp', sourceOf: async () => training.source };
  const api = localApi({ links, ...caller }, state);
  async function analyse(request) {
    const { analysis, warnings } = await api.analyse(request);
    const { model } = state.current;
    const linesOf = async (pick) =>
      (await api.analysedRows(request, pick, 0, 1e4)).rows.map(({ line }) => line);
    return { ...analysis, warnings, model, words: findingsOf(model, analysis), linesOf };
  }
  return { api, text, analyse };
}

/** A tree's saved text. */
export async function trained(rows, options = {}) {
  const api = localApi();
  await api.train(csvOf(rows).source, { target: 'left', ...options }, { link: 'data.csv', threads: 1 });
  return api.modelText();
}

/** The lines of the file that hold the rows which pass a test. */
export function linesWhere(rows, test) {
  return rows.flatMap((row, index) => (test(row) ? index + 2 : []));
}

export const seeds = (count) => Array.from({ length: count }, (_, seed) => seed + 1);
