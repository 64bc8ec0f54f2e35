import { availableParallelism } from 'node:os';
import { readTrainingTable } from '../csv/readTable';
import type { CsvSource } from '../csv/source';
import { fitModel, type Progress } from '../engine/fit/fitModel';
import { checkOptions } from '../engine/fit/settings';
import type { Model } from '../engine/model/schema';
import { parseOptions, type TrainOptions } from '../engine/options';
import type { TrainingTable } from '../engine/table';
import { ThreadPool } from './threads/threadPool';

export interface TrainContext {
  /** The training file's path from the model's folder. */
  dataPath: string;
  threads?: number;
  onProgress?: (progress: Progress) => void;
}

export interface Trained {
  model: Model;
  table: TrainingTable;
  timings: { readMs: number; fitMs: number };
}

/** Each thread holds a fold's copy of the sorted rows, so more would cost memory for little. */
const MOST_DEFAULT_THREADS = 6;
/** A file that is read in fewer steps is trained before a helper thread could start. */
const STEPS_WORTH_THREADS = 3;
const READING_SHARE = 0.25;

/** Reads a CSV and trains on it. */
export async function train(source: CsvSource, given: TrainOptions, context: TrainContext): Promise<Trained> {
  const { dataPath, threads = Math.min(availableParallelism(), MOST_DEFAULT_THREADS), onProgress } = context;
  const options = parseOptions(given);
  checkOptions(options);
  const started = performance.now();
  let pool: ThreadPool | undefined;
  let steps = 0;
  try {
    const table = await readTrainingTable(source, options, (fraction) => {
      // The helpers start while the rest is read.
      if (++steps === STEPS_WORTH_THREADS) pool = new ThreadPool(threads, options);
      onProgress?.({ message: `Reading ${source.name}`, fraction: READING_SHARE * fraction });
    });
    const read = performance.now();
    const model = await fitModel(table, options, {
      dataPath,
      pool,
      onProgress: ({ message, fraction }) =>
        onProgress?.({ message, fraction: READING_SHARE + (1 - READING_SHARE) * fraction }),
    });
    return { model, table, timings: { readMs: read - started, fitMs: performance.now() - read } };
  } finally {
    pool?.close();
  }
}
