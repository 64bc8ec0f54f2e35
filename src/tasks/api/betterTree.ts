import { fitModel } from '../../assess/fitModel';
import type { TrainOptions } from '../../base/options';
import { serializeModel } from '../../model/file/write';
import { trainingOf } from '../../model/model';
import type { Job } from './job';

/** The text of the model that lookahead makes of the same rows and options, with no more leaves than the present one. */
export async function betterTree(job: Job): Promise<string> {
  const { table } = await job.data();
  const { data, options, settings } = trainingOf(job.model);
  const changed: TrainOptions = {
    ...options,
    algorithm: 'lookahead',
    maxLeaves: job.model.trees[0].leaves[0],
    prune: undefined,
    ccpAlpha: undefined,
    confidence: undefined,
    score: options.score === 'none' ? undefined : options.score,
    seed: settings.seed || undefined,
  };
  return serializeModel(await fitModel(table, changed, { dataPath: data.path, onProgress: job.checkpoint }));
}
