import { stat } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { fitModel, type FitProgress } from '../assess/fitModel';
import { parseOptions, type TrainOptions } from '../base/options';
import { readTrainingTable } from '../formats/csv/readTable';
import type { CsvSource } from '../formats/csv/source';
import { checkOptions } from '../learn/fit/settings';
import type { TrainedModel } from '../model/model';
import type { TrainingTable } from '../table/table';
import { ThreadPool } from './threads/threadPool';

export interface TrainContext {
  /** The training file's path from the model's folder. */
  dataPath: string;
  threads?: number;
  onProgress?: (progress: FitProgress) => void;
}

export interface Trained {
  model: TrainedModel;
  table: TrainingTable;
  timings: { readMs: number; fitMs: number };
}

/** Each thread holds a fold's copy of the sorted rows, so more would cost memory for little. */
const MOST_DEFAULT_THREADS = 6;
/** For a smaller file, a helper takes longer to start and compile than it saves. Folds give it more to do. */
const BYTES_WORTH_THREADS = { oneTree: 4e6, withFolds: 6e5 };
const READING_SHARE = 0.25;

/** Reads a CSV and trains on it. */
export async function train(source: CsvSource, given: TrainOptions, context: TrainContext): Promise<Trained> {
  const { dataPath, threads = Math.min(availableParallelism(), MOST_DEFAULT_THREADS), onProgress } = context;
  const options = parseOptions(given);
  checkOptions(options);
  const started = performance.now();
  const worthThreads =
    BYTES_WORTH_THREADS[options.score === 'none' && options.prune === 'none' ? 'oneTree' : 'withFolds'];
  // Before reading, so that the helpers start meanwhile.
  const pool = (await sizeOf(source)) >= worthThreads ? new ThreadPool(threads) : undefined;
  try {
    const table = await readTrainingTable(source, options, (fraction) => {
      onProgress?.({ message: `Reading ${source.name}`, fraction: READING_SHARE * fraction });
    });
    const read = performance.now();
    const model = await fitModel(table, table.options, {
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

/** 0 for a file that cannot be read, which the reader then explains. */
async function sizeOf(source: CsvSource): Promise<number> {
  if ('path' in source) return (await stat(source.path).catch(() => undefined))?.size ?? 0;
  return 'bytes' in source ? source.bytes.length : source.text.length;
}
