import { traceTraining } from '../../explain/trace';
import { trainingOf } from '../../model/model';
import { formatCount } from '../../present/numbers';
import type { Job } from '../api/job';
import type { CsvInput } from '../api/treeState';
import { predictRowsOf } from '../predictRows';
import { pairsOf, type LineRange } from '../rowLabels';
import type { Debuggee } from './debuggee';
import { EnsembleRun } from './ensembleRun';
import { PredictionRun } from './predictionRun';
import { Stepper, type Motion, type Stops } from './stepper';
import { TrainingRun } from './trainingRun';

/** A run that is ready to be stepped. */
export interface Launched {
  outline: string;
  /** What was left out, to tell the user. */
  note?: string;
}

function launch({ state }: Job, debuggee: Debuggee, note?: string): Launched {
  state.stepper = new Stepper(debuggee);
  return { outline: debuggee.outline, note };
}

function stepperOf({ state }: Job): Stepper {
  if (!state.stepper) throw new Error('No run has been launched.');
  return state.stepper;
}

/** The tasks of a debugging session. One of the first two launches the run that the rest step through. */
export const DEBUG_TASKS = {
  debugTraining: async (job: Job) => {
    const { table } = await job.data();
    const { options, settings, data } = trainingOf(job.model);
    // The score is not shown and takes most of the time. Only a holdout changes the tree.
    const traced = settings.testFraction === undefined ? { ...options, score: 'none' as const } : options;
    return launch(job, new TrainingRun(table, await traceTraining(table, traced, data.path)));
  },
  debugPrediction: async (job: Job, csv: CsvInput, ranges: LineRange[]) => {
    const input = await predictRowsOf(await job.table(csv), job.model, { lines: pairsOf(ranges) });
    const note =
      input.rows.length < input.total
        ? `Only the first ${formatCount(input.rows.length)} selected rows are debugged.`
        : undefined;
    const { model } = job;
    return launch(
      job,
      model.combine ? new EnsembleRun(model, input) : new PredictionRun(model, job.predictor, input),
      note,
    );
  },
  debugBegin: (job: Job, motion: Motion) => stepperOf(job).begin(motion),
  debugAdvance: (job: Job, stops: Stops) => stepperOf(job).advance(stops),
  debugException: (job: Job, stops: Stops) => stepperOf(job).exception(stops),
  debugView: (job: Job) => {
    const { debuggee } = stepperOf(job);
    return { status: debuggee.status, remark: debuggee.remark, picture: debuggee.picture() };
  },
  debugStack: (job: Job, start: number, count: number) => stepperOf(job).stack(start, count),
  debugScopes: (job: Job, node: number) => [...stepperOf(job).scopes(node).keys()],
  debugVariables: (job: Job, node: number, scope: string) => stepperOf(job).scopes(node).get(scope)?.() ?? [],
  debugSetValue: (job: Job, name: string, text: string) => stepperOf(job).debuggee.setValue(name, text),
};
