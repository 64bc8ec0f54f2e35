import { parseOptions, type TrainOptions } from '../base/options';
import type { Warning } from '../base/warning';
import { optionsToMatch, optionsToRefresh, refreshed } from '../explain/refresh';
import { readTrainingTable } from '../formats/csv/readTable';
import type { CsvSource } from '../formats/csv/source';
import { describeRefresh } from '../present/retraining';
import type { TrainingTable } from '../table/table';
import type { Job } from './api/job';

/** Counts the job's tree on a file, which the model names by `link`. `reading` says how that file is written. */
export async function refresh(
  job: Job,
  source: CsvSource,
  reading: TrainOptions,
  link: string,
): Promise<{ text: string; outcome: string; warnings: Warning[] }> {
  const { model } = job;
  const read = (options: TrainOptions): Promise<TrainingTable> =>
    readTrainingTable(source, options, job.reporting(`Reading ${source.name}`));
  const own = parseOptions({ ...optionsToRefresh(model), ...reading });
  const first = await read(own);
  const options = optionsToMatch(model, first, own);
  const result = refreshed(model, options ? await read(options) : first, options ?? own, link);
  return {
    text: job.state.propose(result),
    outcome: describeRefresh(model, result),
    warnings: result.warnings,
  };
}
