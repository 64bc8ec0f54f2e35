import type * as vscode from 'vscode';
import { OPTIONS, parseOptions, type TrainOptions } from '../../base/options';
import type { CsvSource } from '../../formats/csv/source';
import type { Survey } from '../../tasks/survey';
import type { Trained } from '../../tasks/worker/service';
import { stampOf, type CsvFiles } from '../csv/csvInput';
import { nameOf, statOf } from '../files';
import { dataPathFor } from '../trees/dataPath';
import type { Briefed } from '../trees/openTree';
import type { WorkerClient } from '../workerClient';
import { askIfTooLarge } from './tooLarge';

/** A larger file would take too much memory and power to train on for a guess. */
const MOST_BYTES_TO_GUESS = 10_000_000;

/** A training begun before it was asked for. */
interface Guess {
  /** All that its result depends on. */
  key: string;
  job: Promise<Trained>;
  isRunning: boolean;
}

/** One CSV, and the worker that looks at its columns and then trains on it. */
export class Trainer {
  worker: WorkerClient;
  private guess?: Promise<Guess | undefined>;

  constructor(
    private readonly csvFiles: CsvFiles,
    readonly csv: vscode.Uri,
    private readonly startWorker: () => WorkerClient,
  ) {
    this.worker = startWorker();
  }

  survey = (options: TrainOptions): Promise<Survey> =>
    this.read(options, (source, settled) =>
      this.worker.run((worker) => worker.survey(source, settled), `Reading ${nameOf(this.csv)}`),
    );

  /** Starts on the likeliest options while the user chooses. Nothing shows, even a failure, unless they are chosen. */
  trainAhead(options: TrainOptions, tree: vscode.Uri): void {
    this.guess = this.startGuess(options, dataPathFor(tree, this.csv)).catch(() => undefined);
  }

  async train(options: TrainOptions, tree: vscode.Uri): Promise<Trained & { trainer: Briefed }> {
    const stamp = await stampOf(this.csv);
    const dataPath = dataPathFor(tree, this.csv);
    const trained = await this.read(options, async (source, settled) => {
      const guess = await this.takeGuess(keyOf(stamp, settled, dataPath));
      return this.worker.run(
        (worker) => guess?.job ?? worker.train(source, settled, dataPath),
        `Training on ${nameOf(this.csv)}`,
      );
    });
    const maxLeaves = await askIfTooLarge(trained, tree);
    if (maxLeaves !== undefined) return this.train({ ...options, maxLeaves }, tree);
    return { ...trained, trainer: { worker: this.worker, stamp } };
  }

  private async startGuess(options: TrainOptions, dataPath: string): Promise<Guess | undefined> {
    if (((await statOf(this.csv))?.size ?? Infinity) > MOST_BYTES_TO_GUESS) return undefined;
    const stamp = await stampOf(this.csv);
    return this.read(options, (source, settled) => {
      const job = this.worker.run((worker) => worker.train(source, settled, dataPath));
      const guess = { key: keyOf(stamp, settled, dataPath), job, isRunning: true };
      void Promise.allSettled([job]).then(() => (guess.isRunning = false));
      return Promise.resolve(guess);
    });
  }

  /** The guess, if it was right. A wrong one is not waited for: its worker gives way to a new one. */
  private async takeGuess(key: string): Promise<Guess | undefined> {
    const guess = await this.guess;
    this.guess = undefined;
    if (!guess || guess.key === key) return guess;
    if (guess.isRunning || !this.worker.alive) {
      this.worker.dispose();
      this.worker = this.startWorker();
    }
    return undefined;
  }

  private read<Result>(
    options: TrainOptions,
    work: (source: CsvSource, settled: TrainOptions) => Promise<Result>,
  ): Promise<Result> {
    return this.csvFiles.read(
      this.csv,
      // The default is left unsaid, so that the command line saves the same bytes.
      ({ source, encoding }) =>
        work(
          source,
          parseOptions({ ...options, encoding: encoding === OPTIONS.encoding.unset ? undefined : encoding }),
        ),
      options.encoding,
    );
  }
}

function keyOf(stamp: string | undefined, options: TrainOptions, dataPath: string): string {
  return JSON.stringify([stamp, options, dataPath]);
}
