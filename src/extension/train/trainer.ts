import type * as vscode from 'vscode';
import { OPTIONS, parseOptions, type TrainOptions } from '../../base/options';
import type { CsvSource } from '../../formats/csv/source';
import type { ModelSummary } from '../../tasks/api/tasks';
import { readCsv, stampOf } from '../csv/csvInput';
import { nameOf } from '../files';
import { dataPathFor } from '../trees/dataPath';
import type { WorkerClient } from '../workerClient';
import type { Surveyor } from './pickOptions';

/** One CSV, and the worker that looks at its columns and then trains on it. */
export class Trainer {
  constructor(
    readonly csv: vscode.Uri,
    readonly worker: WorkerClient,
    /** To try if the options name none. One that the user picks joins them, for this training only. */
    private encodings?: string[],
  ) {}

  survey: Surveyor = (options) =>
    this.read(options, async (source, settled) => ({
      ...(await this.worker.run((worker) => worker.survey(source, settled), `Reading ${nameOf(this.csv)}`)),
      encoding: settled.encoding,
    }));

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
    return readCsv(
      this.csv,
      async ({ source, encoding }) => {
        // The default is left unsaid, so that the command line saves the same bytes.
        const said = encoding === OPTIONS.encoding.unset ? undefined : encoding;
        const result = await work(source, parseOptions({ ...options, encoding: said }));
        if (options.encoding === undefined) this.encodings = [encoding, ...(this.encodings ?? [])];
        return result;
      },
      options.encoding === undefined ? this.encodings : [options.encoding],
    );
  }
}
