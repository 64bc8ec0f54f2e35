import type * as vscode from 'vscode';
import { OPTIONS, parseOptions, type TrainOptions } from '../../base/options';
import type { CsvSource } from '../../formats/csv/source';
import type { ModelSummary } from '../../tasks/api/tasks';
import type { Survey } from '../../tasks/survey';
import { stampOf, type CsvFiles } from '../csv/csvInput';
import { nameOf } from '../files';
import { dataPathFor } from '../trees/dataPath';
import type { WorkerClient } from '../workerClient';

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

  async train(options: TrainOptions, tree: vscode.Uri): Promise<{ text: string; summary: ModelSummary }> {
    const place = { link: dataPathFor(tree, this.csv), stamp: await stampOf(this.csv) };
    return this.read(options, (source, settled) =>
      this.worker.run(
        async (api) => {
          const { summary } = await api.train(source, settled, place);
          return { summary, text: await api.modelText() };
        },
        `Training on ${nameOf(this.csv)}`,
      ),
    );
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
