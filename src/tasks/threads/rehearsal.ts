import { setImmediate } from 'node:timers/promises';
import type { TrainOptions } from '../../base/options';
import { seededRandom } from '../../learn/fit/folds';
import { settingsOf } from '../../learn/fit/settings';
import { labelsOf, type Dataset } from '../../learn/grow/dataset';
import { growInParallel } from '../../learn/parallel/growInParallel';
import { startJob, type Pool } from '../../learn/parallel/pool';
import { sortRows } from '../../learn/parallel/sortRows';
import { sharedFloat64 } from '../../table/table';

const ROWS = 6000;
const FEATURES = 12;
const CLASSES = 3;

/**
 * Grows a tree on noise, so that an idle helper's code is compiled by the time that the file is read.
 * It rejects, between two parts of a job, once the signal says that real work has come.
 */
export async function rehearse(options: TrainOptions, signal: AbortSignal): Promise<void> {
  const pool: Pool = {
    threads: 2,
    async run(name, input, count, onResult) {
      // Cloned, so that the objects have the shapes that a real offer's will.
      const runPart = startJob(name, structuredClone(input));
      const results = [];
      for (let part = 0; part < count; part++) {
        await setImmediate(undefined, { signal });
        results.push(structuredClone(runPart(part)));
        onResult?.(results[part], part);
      }
      return results;
    },
  };
  const task = options.task ?? (options.criterion === 'variance' ? 'regression' : 'classification');
  const data = noise(task === 'classification' ? CLASSES : 0);
  const sorted = await sortRows(data, Int32Array.from(data.targets.keys()), pool);
  await growInParallel(
    data,
    settingsOf({ ...options, maxDepth: undefined, maxLeaves: undefined }, task, ROWS),
    sorted,
    pool,
  );
}

function noise(classCount: number): Dataset {
  const random = seededRandom(0);
  const values = Array.from({ length: FEATURES + 1 }, () => sharedFloat64(ROWS));
  for (const each of values) for (let row = 0; row < ROWS; row++) each[row] = CLASSES * random();
  const targets = values[0].map((value, row) => (value + values[1][row] + values[2][row]) / 3);
  return {
    rowCount: ROWS,
    features: values
      .slice(1)
      .map((each, index) => ({ column: index + 1, values: each, levelCount: 0, list: index + 1 })),
    values,
    targets,
    classCount,
    labels: labelsOf(targets, classCount),
    weights: undefined,
  };
}
