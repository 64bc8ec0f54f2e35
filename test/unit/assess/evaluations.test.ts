import { describe, expect, test } from 'vitest';
import { seededRandom } from '../../../src/base/random';
import { parseModel } from '../../../src/model/file/read';
import { localApi } from '../../../src/tasks/api/local';
import { times } from '../csv/helpers';

const HEADER = 'a,b,kind,y';
function linesOf(count, seed) {
  const random = seededRandom(seed);
  return times(count, () => {
    const [a, b] = [random(), random()];
    return [
      a.toFixed(3),
      b.toFixed(3),
      'pqr'[Math.floor(3 * random())],
      a + 0.6 * random() > 0.8 ? 'yes' : 'no',
    ].join();
  });
}
const [OLD, NEW] = [linesOf(200, 1), linesOf(50, 2)];
const textOf = (lines, header = HEADER) => [header, ...lines].join('\n');

/** A tree that was trained on train.csv, in a folder whose files can be changed. */
async function folderWith(text, options = {}) {
  const files = { 'train.csv': text };
  const sourceOf = (name) => ({ name, text: files[name] });
  const api = localApi({
    links: { stampOf: async (link) => files[link], sourceOf: async (link) => sourceOf(link) },
  });
  await api.train(sourceOf('train.csv'), options, { link: 'train.csv', threads: 1 });
  await api.setModel(await api.modelText());
  const evaluate = (contents, name = 'test.csv') => {
    files[name] = contents;
    return api.evaluate({ source: sourceOf(name) }, name);
  };
  const apply = async (edit) => {
    await api.setModel(await edit);
    return parseModel(await api.modelText());
  };
  const keep = async (...file) => apply(api.keepEvaluation((await evaluate(...file)).evaluation));
  return { api, files, evaluate, apply, keep };
}

describe('rows that the tree learned from', () => {
  const swapped = (line) => line.split(',').reverse().join(';');
  test.each([
    ['the same text', textOf(OLD), 200],
    ['another order', textOf(OLD.toReversed()), 200],
    ['a part', textOf(OLD.slice(40, 45)), 5],
    ['another dialect and order of columns', textOf(OLD.slice(9).map(swapped), swapped(HEADER)), 191],
    ['numbers written anew', textOf(OLD.map((line) => line.replace(',', '00,'))), 200],
  ])('are never held out in a copy with %s', async (_, text, learned) => {
    const { evaluation, warnings } = await (await folderWith(textOf(OLD), { prune: 'none' })).evaluate(text);
    expect(evaluation).toMatchObject({ learned, heldOut: undefined, unseen: undefined, score: { value: 1 } });
    expect(warnings).toMatchObject([{ code: 'learned-rows' }]);
  });

  test('are told from new rows in one file, which get a score of their own', async () => {
    const { evaluate } = await folderWith(textOf(OLD), { prune: 'none' });
    const fresh = await evaluate(textOf(NEW));
    expect([fresh.evaluation.learned, fresh.warnings]).toEqual([0, []]);
    const { evaluation, warnings } = await evaluate(textOf([...OLD.slice(100), ...NEW].sort()));
    expect(evaluation).toMatchObject({
      learned: 100,
      unseen: { rows: 50, value: fresh.evaluation.score.value },
      heldOut: fresh.evaluation.heldOut,
    });
    expect(warnings[0].message).toContain('100 of the 150 rows');
  });

  test('do not include a holdout', async () => {
    const { api, evaluate } = await folderWith(textOf(OLD), { score: 'holdout' });
    const { value } = (await api.summary()).score;
    for (const lines of [OLD, OLD.toReversed()])
      expect((await evaluate(textOf(lines))).evaluation).toMatchObject({
        learned: 150,
        unseen: { rows: 50, value },
      });
  });

  test('are known by their counts when the training file has grown or gone', async () => {
    const { files, evaluate } = await folderWith(textOf(OLD));
    expect((await evaluate(textOf([...OLD, ...NEW]), 'train.csv')).evaluation.learned).toBe(200);
    expect((await evaluate(textOf(OLD.slice(1)), 'train.csv')).evaluation.heldOut).toBeUndefined();
    delete files['train.csv'];
    expect((await evaluate(textOf(OLD.toReversed()))).evaluation.learned).toBe(200);
    const { learned, score } = (await evaluate(textOf(NEW))).evaluation;
    expect([learned, score.method]).toEqual([undefined, expect.stringContaining('cannot be told')]);
  });

  test('are not confused with new rows that equal them by chance, and an identifier settles it', async () => {
    const coarse = (lines, from) =>
      lines.map((line, row) => `c${from + row},${line.replace(/(\d\.\d)\d+/g, (a) => Math.round(2 * a))}`);
    const header = `customer_id,${HEADER}`;
    const { evaluate } = await folderWith(textOf(coarse(OLD, 0), header));
    expect((await evaluate(textOf(coarse(NEW, 200), header))).evaluation.learned).toBe(0);
    expect(
      (await evaluate(textOf([...coarse(NEW, 200), ...coarse(OLD, 0).slice(0, 20)], header))).evaluation
        .learned,
    ).toBe(20);
  });
});

test('columns that the tree does not split on raise nothing, whatever they hold', async () => {
  const header = `when,size,${HEADER}`;
  const { evaluate } = await folderWith(
    textOf(
      OLD.map((line, row) => `2024-03-${10 + (row % 9)},${row % 7} kg,${line}`),
      header,
    ),
    { maxDepth: 1 },
  );
  const odd = NEW.map(
    (line, row) => `0${1 + (row % 5)}/02/03,${row % 2 ? 'huge' : '4 lb'},${line.replace(/,[pqr],/, ',z,')}`,
  );
  expect(await evaluate(textOf(odd, header))).toMatchObject({
    warnings: [],
    evaluation: { score: { rows: 50 } },
  });
});

describe('a saved evaluation', () => {
  const pictureOf = async (api) => (await api.export({ format: 'mermaid' })).text;

  test('shows in pictures and the report, lists its rows, and says when its file has changed', async () => {
    const { api, files, keep } = await folderWith(textOf(OLD));
    const [{ score }] = (await keep(textOf(NEW))).evaluations;
    expect(await pictureOf(api)).toContain('50 held out');
    const cell = { kind: 'confusion', link: 'test.csv', actual: 0, predicted: 1 };
    expect((await api.rows(cell, 0, 5)).total).toBe(score.confusion[0][1]);
    expect(await api.evaluatedFile('test.csv')).toBe('same');

    files['test.csv'] = textOf(NEW.slice(10));
    expect(await api.evaluatedFile('test.csv')).toBe('changed');
    expect((await api.export({ format: 'dot' })).text).toContain('test.csv (since changed): accuracy');
    await expect(api.rows(cell, 0, 5)).rejects.toThrow('has changed since it was evaluated');
    delete files['test.csv'];
    expect(await api.evaluatedFile('test.csv')).toBe('missing');
  });

  test('is one of several, is not shown on an edited tree, and can be done again or removed', async () => {
    const { api, apply, keep } = await folderWith(textOf(OLD));
    await keep(textOf(NEW), 'may.csv');
    await keep(textOf(NEW.slice(20)), 'june.csv');
    expect(await pictureOf(api)).toContain('30 held out');
    await apply(api.edit({ kind: 'prune', path: [] }));
    expect(await pictureOf(api)).not.toContain('held out');
    const again = await apply(api.evaluateAgain('may.csv'));
    expect(again.evaluations.map(({ data }) => data.path)).toEqual(['may.csv', 'june.csv']);
    expect(again.evaluations[0].heldOut.samples).toEqual([50]);
    await apply(api.removeEvaluation('may.csv'));
    expect((await apply(api.removeEvaluation('june.csv'))).evaluations).toBeUndefined();
  });
});

test("a cell of the folds' confusion matrix says what this tree makes of its rows", async () => {
  const { api } = await folderWith(textOf(OLD), { prune: 'none' });
  const { total, tested, rows } = await api.rows({ kind: 'confusion', actual: 0, predicted: 1 }, 0, 100);
  expect(total).toBeGreaterThan(5);
  expect(tested.rightHere).toBe(total);
  for (const { prediction, cells } of rows)
    expect([prediction, prediction === tested.prediction]).toEqual([cells[3], false]);
});
