import { parseOptions, type TrainOptions } from '../base/options';
import type { Warning } from '../base/warning';
import { countOf } from '../base/wording';
import { fitTree } from '../learn/fit/fitTree';
import { planRows, type RowPlan } from '../learn/fit/rowPlan';
import { startRun, type Recorder } from '../learn/fit/run';
import { isTooSmallToPrune, LEAST_ROWS_TO_VALIDATE, requestedScore, settingsOf } from '../learn/fit/settings';
import { singleThread, type Pool } from '../learn/parallel/pool';
import type { TrainedModel } from '../model/model';
import type { TrainingTable } from '../table/table';
import { diagnose } from './diagnostics/diagnose';
import { scoreOnHoldout } from './holdout';
import { scoreOf } from './score/evaluate';
import { describeFolds, foldsForScoring, scoreByRefitting } from './scoreByRefitting';

export interface Progress {
  message: string;
  /** From 0 to 1. */
  fraction: number;
}

export interface FitContext {
  /** The training file's path from the model's folder. */
  dataPath: string;
  pool?: Pool;
  onProgress?: (progress: Progress) => void;
  recorder?: Recorder;
}

/** The whole of training: sorts, scores, grows and prunes. */
export async function fitModel(
  table: TrainingTable,
  given: TrainOptions,
  context: FitContext,
): Promise<TrainedModel> {
  const { dataPath, pool = singleThread, onProgress, recorder } = context;
  const target = table.columns[table.target].schema;
  const task = target.levels ? 'classification' : 'regression';
  const options = parseOptions({ ...given, target: target.name });
  const settings = settingsOf(options, task, table.rowCount);
  const plan = planRows(table, options, settings);
  const { data, training, test } = plan;

  const unscored = whyUnscored(options, training.length);
  const folds =
    unscored || test ? undefined : foldsForScoring(data, training, settings.seed, options.score === 'cv');
  const report = (message: string, treesDone: number): void =>
    onProgress?.({ message, fraction: treesDone / ((folds?.count ?? 0) + 1) });

  report('Sorting columns', 0);
  const run = await startRun(data, settings, training, pool);
  // The score comes first, because the last tree uses up the sorted rows.
  const outcomes =
    folds &&
    (await scoreByRefitting(run, folds, (fold) =>
      report(`Scoring: test ${fold + 1} of ${folds.count}`, fold),
    ));
  report('Growing the tree', folds?.count ?? 0);
  const fit = await fitTree({ ...run, recorder }, training);

  const model: TrainedModel = {
    task,
    target: table.target,
    columns: table.columns.map(({ schema }) => schema),
    trees: [fit.tree],
    training: {
      data: { path: dataPath, hash: table.hash, rows: table.rowsRead },
      options,
      settings,
      sizing: isTooSmallToPrune(options, table.rowCount) ? { by: 'too-few-rows' } : fit.sizing,
      score: outcomes && scoreOf(outcomes, target, data.classCount, describeFolds(folds)),
      unscored,
      sizeCurve: fit.sizeCurve,
    },
    warnings: [...table.warnings, ...warningsOf(plan, options)],
  };
  const scored = test ? scoreOnHoldout(model, data, test) : model;
  return { ...scored, warnings: [...diagnose(table, scored), ...scored.warnings] };
}

function whyUnscored(options: TrainOptions, rows: number): string | undefined {
  const score = requestedScore(options);
  if (score === 'none') return 'Scoring was turned off.';
  const least = { auto: LEAST_ROWS_TO_VALIDATE, cv: 2, holdout: 1 }[score];
  return rows < least ? `Under ${least} rows are too few for an honest score.` : undefined;
}

function warningsOf({ weightless }: RowPlan, options: TrainOptions): Warning[] {
  if (weightless === 0) return [];
  const message = `Left out of the tree and its score for a weight of 0: ${countOf(weightless, 'row')}.`;
  return [{ code: 'zero-weight', column: options.weight, message }];
}
