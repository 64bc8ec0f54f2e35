import type * as vscode from 'vscode';
import type { CsvSource } from '../../csv/source';
import { OPTIONS, parseOptions, type TrainOptions } from '../../engine/options';
import type { Survey } from '../../tasks/survey';
import type { Trained } from '../../tasks/worker/service';
import { stampOf, type CsvFiles } from '../csv/csvInput';
import { nameOf } from '../files';
import { dataPathFor } from '../trees/dataPath';
import type { Briefed } from '../trees/openTree';
import type { WorkerClient } from '../workerClient';
import { askIfTooLarge } from './tooLarge';

/** One CSV, and the worker that looks at its columns and then trains on it. */
export class Trainer {
  constructor(
    private readonly csvFiles: CsvFiles,
    readonly csv: vscode.Uri,
    readonly worker: WorkerClient,
  ) {}

  survey = (options: TrainOptions): Promise<Survey> =>
    this.read(options, (source, settled) =>
      this.worker.run((worker) => worker.survey(source, settled), `Reading ${nameOf(this.csv)}`),
    );

  async train(options: TrainOptions, tree: vscode.Uri): Promise<Trained & { trainer: Briefed }> {
    const stamp = await stampOf(this.csv);
    const dataPath = dataPathFor(tree, this.csv);
    const trained = await this.read(options, (source, settled) =>
      this.worker.run((worker) => worker.train(source, settled, dataPath), `Training on ${nameOf(this.csv)}`),
    );
    const maxLeaves = await askIfTooLarge(trained, tree);
    if (maxLeaves !== undefined) return this.train({ ...options, maxLeaves }, tree);
    return { ...trained, trainer: { worker: this.worker, stamp } };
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
