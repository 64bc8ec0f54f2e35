import { traceTraining } from '../../explain/trace';
import { trainingOf } from '../../model/model';
import { formatCount } from '../../present/numbers';
import { predictRows } from '../predictRows';
import { pairsOf, type LineRange } from '../worker/predictedRows';
import type { CsvInput, TreeState } from '../worker/treeState';
import type { Debuggee, Picture, Variable } from './debuggee';
import { PredictionRun } from './predictionRun';
import { Stepper, type Frame, type Motion, type Outcome, type Stops } from './stepper';
import { TrainingRun } from './trainingRun';

/** A run that is ready to be stepped. */
export interface Launched {
  outline: string;
  /** What was left out, to tell the user. */
  note?: string;
}

/** What a worker does for a debugging session. One of the first two comes before the rest. */
export interface DebugMethods {
  debugTraining(): Promise<Launched>;
  debugPrediction(csv: CsvInput, ranges: LineRange[]): Promise<Launched>;
  debugBegin(motion: Motion): void;
  debugAdvance(stops: Stops): Outcome;
  debugView(): { status: string; remark?: string; picture: Picture };
  debugStack(start: number, count: number): { frames: Frame[]; total: number };
  debugScopes(node: number): string[];
  debugVariables(node: number, scope: string): Variable[];
  debugSetValue(name: string, text: string): string;
}

export function debugMethods(state: TreeState): DebugMethods {
  let stepper: Stepper;
  const launch = (debuggee: Debuggee, note?: string): Launched => {
    stepper = new Stepper(debuggee);
    return { outline: debuggee.outline, note };
  };
  return {
    async debugTraining() {
      const { table } = await state.data();
      const { options, settings, data } = trainingOf(state.model);
      // The score is not shown and takes most of the time. Only a holdout changes the tree.
      const traced = settings.testFraction === undefined ? { ...options, score: 'none' as const } : options;
      return launch(new TrainingRun(table, await traceTraining(table, traced, data.path)));
    },
    async debugPrediction({ source, encoding }, ranges) {
      const input = await predictRows(source, state.model, { lines: pairsOf(ranges) }, { encoding });
      const note =
        input.rows.length < input.total
          ? `Only the first ${formatCount(input.rows.length)} selected rows are debugged.`
          : undefined;
      return launch(new PredictionRun(state.model, state.predictor, input), note);
    },
    debugBegin: (motion) => stepper.begin(motion),
    debugAdvance: (stops) => stepper.advance(stops),
    debugView() {
      const { status, remark } = stepper.debuggee;
      return { status, remark, picture: stepper.debuggee.picture() };
    },
    debugStack: (start, count) => stepper.stack(start, count),
    debugScopes: (node) => [...stepper.scopes(node).keys()],
    debugVariables: (node, scope) => stepper.scopes(node).get(scope)?.() ?? [],
    debugSetValue: (name, text) => stepper.debuggee.setValue(name, text),
  };
}
