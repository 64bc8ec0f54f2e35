import { Worker } from 'node:worker_threads';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { settingsOf } from '../../../src/learn/fit/settings';
import { datasetOf } from '../../../src/learn/grow/dataset';
import { singleThread } from '../../../src/learn/parallel/pool';
import { sortRowsHere } from '../../../src/learn/parallel/sortRows';
import { serializeModel } from '../../../src/model/file/write';
import { sizingWords } from '../../../src/present/sizing';
import { ThreadPool } from '../../../src/tasks/threads/threadPool';
import { fit, nodesOf, PLAIN, randomCells, tableOf } from './tables';

const folder = mkdtempSync(join(tmpdir(), 'dtree-threads-'));
const helper = join(folder, 'helper.js');
let pools;

beforeAll(() => {
  buildSync({
    entryPoints: ['src/tasks/threads/helper.ts'],
    bundle: true,
    platform: 'node',
    outfile: helper,
  });
  pools = [new ThreadPool(2, helper), new ThreadPool(5, helper)];
});

afterAll(() => {
  for (const pool of pools) pool.close();
  rmSync(folder, { recursive: true });
});

test.each([
  [{}, { classes: 3 }],
  [
    { algorithm: 'lookahead', maxLeaves: 3, score: 'none' },
    { classes: 2, rows: 3000 },
  ],
  [{ ...PLAIN, monotone: ['steps=up'], maxDepth: 6 }, { classes: 0 }],
  [PLAIN, { classes: 3, missing: 0.1 }],
  [
    { ...PLAIN, weight: 'w' },
    { classes: 0, missing: 0.1, weights: true },
  ],
  [
    { algorithm: 'c45', score: 'none', classWeight: 'balanced' },
    { classes: 3, missing: 0.05 },
  ],
  [
    { algorithm: 'id3', score: 'holdout', prune: 'reduced-error' },
    { classes: 2, missing: 0.1 },
  ],
])('the same bytes on 1, 2 and 5 threads, with %j', async (options, shape) => {
  const cells = randomCells(1, { rows: 40_000, ...shape });
  const alone = serializeModel(await fit(cells, options));
  for (const pool of pools) expect(serializeModel(await fit(cells, options, { pool })) === alone).toBe(true);
});

test('the large trees of one job, which take turns in memory, leave the last one its rows', async () => {
  const { smooth, tenths, y } = randomCells(2, { rows: 400_000, noise: 0.1, levels: 1 });
  const scored = await fit({ smooth, tenths, y }, { maxDepth: 4 }, { pool: pools[0] });
  const alone = await fit({ smooth, tenths, y }, { maxDepth: 4, score: 'none' });
  expect(sizingWords(scored)).toContain('a third of the rows');
  expect(nodesOf(scored)).toEqual(nodesOf(alone));
  expect(nodesOf(scored)[1].samples).toBe(
    smooth.filter((value) => value <= nodesOf(scored)[0].split.threshold).length,
  );
  expect(scored.training.score.value).toBeCloseTo(0.95, 2);
});

test('a part that a helper does comes back as this thread would have done it', async () => {
  const data = datasetOf(tableOf(randomCells(1, { rows: 200 })), {});
  const rows = Int32Array.from(data.targets.keys());
  const input = {
    data,
    settings: settingsOf({}, 'classification', 200),
    sorted: sortRowsHere(data, rows),
    rows,
    objectives: ['errors'],
  };
  const fold = { train: rows.subarray(0, 100), test: rows.subarray(100) };
  const pool = pools[0];
  // Part 0 runs here. It waits until the helper has claimed part 1, which is after the offer was copied for it.
  let offer;
  const post = vi.spyOn(Worker.prototype, 'postMessage');
  const waiting = {
    ...input,
    folds: [fold],
    get rows() {
      offer = post.mock.results.at(-1)?.type === 'return' ? post.mock.calls.at(-1)[0] : undefined;
      while (offer && Atomics.load(offer.next, 0) < 2);
      return rows;
    },
  };
  const [, { curves }] = await pool.run('folds', waiting, 2);
  post.mockRestore();
  expect(offer).toBeDefined();
  expect(curves).toEqual((await singleThread.run('folds', { ...input, folds: [fold] }, 2))[1].curves);
});
