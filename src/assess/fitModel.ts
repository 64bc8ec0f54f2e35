import { parseOptions, type TrainOptions } from '../base/options';
import type { Warning } from '../base/warning';
import { countOf } from '../base/wording';
import { fitTree } from '../learn/fit/fitTree';
import { startRun, type Recorder, type Run } from '../learn/fit/run';
import { isTooSmallToPrune, LEAST_ROWS_TO_VALIDATE, requestedScore } from '../learn/fit/settings';
import type { Dataset } from '../learn/grow/dataset';
import type { Feature } from '../learn/grow/features';
import { singleThread, type Pool } from '../learn/parallel/pool';
import type { TrainedModel } from '../model/model';
import type { Score } from '../model/scoreSchema';
import type { ColumnSchema } from '../table/columnSchema';
import type { TrainingTable } from '../table/table';
import { diagnose } from './diagnostics/diagnose';
import { scoreOnHoldout } from './holdout';
import { withProfiles } from './inUse/profile';
import { testBothWays } from './validation/laterRows';
import { foldsForScoring, outcomesFor, refit, scoreOfPlan } from './validation/refitting';
import { detectPlan, planWith, type RowPlan } from './validation/rowPlan';

export interface FitProgress {
  message: string;
  /** From 0 to 1. */
  fraction: number;
}

export interface FitContext {
  /** The training file's path from the model's folder. */
  dataPath: string;
  pool?: Pool;
  onProgress?: (progress: FitProgress) => void;
  recorder?: Recorder;
}

/** The whole of training: settles how to validate, sorts, scores, grows and prunes. */
export async function fitModel(
  table: TrainingTable,
  given: TrainOptions,
  context: FitContext,
): Promise<TrainedModel> {
  const { dataPath, pool = singleThread, onProgress, recorder } = context;
  const target = table.columns[table.target].schema;
  const options = parseOptions({ ...given, target: target.name });
  let stage = { message: 'Sorting columns', from: 0, to: 0 };
  const onSearch = (fraction: number): void =>
    onProgress?.({ message: stage.message, fraction: stage.from + fraction * (stage.to - stage.from) });
  const begin = (message: string, from: number, to: number): void => {
    stage = { message, from, to };
    onSearch(0);
  };
  const onFold = (done: number, count: number): void =>
    begin(`Scoring: test ${done + 1} of ${count}`, done / (count + 1), (done + 1) / (count + 1));

  onSearch(0);
  // The score comes first, because the last tree takes over the sorted rows.
  const { plan, run, score } = await validate(detectPlan(table, options), { pool, onSearch }, onFold);
  begin('Growing the tree', stage.to, 1);
  const profiled = withProfiles(plan.table, plan.data, run.sorted.slice);
  const columns = plan.settings.roundCuts ? withWholeNumbers(profiled, plan.data) : profiled;
  const fit = await fitTree({ ...run, recorder }, plan.training);

  const model: TrainedModel = {
    task: target.levels ? 'classification' : 'regression',
    target: table.target,
    columns,
    trees: [fit.tree.deciding(plan.decision)],
    training: {
      data: { path: dataPath, hash: table.hash, rows: table.rowsRead },
      options,
      settings: fit.settings ?? plan.settings,
      sizing: isTooSmallToPrune(options, plan.table.rowCount) ? { by: 'too-few-rows' } : fit.sizing,
      score,
      unscored: whyUnscored(plan),
      sizeCurve: fit.sizeCurve,
    },
    warnings: [...table.warnings, ...warningsOf(plan)],
  };
  const scored = plan.test ? scoreOnHoldout(model, plan, plan.test) : model;
  return { ...scored, warnings: [...diagnose(plan, scored), ...scored.warnings] };
}

/** The final plan, which keeps a detected time column only if later rows do worse, and the score of its folds. */
async function validate(
  proposed: RowPlan,
  means: Pick<Run, 'pool' | 'onSearch'>,
  onFold: (done: number, count: number) => void,
): Promise<{ plan: RowPlan; run: Run; score?: Score }> {
  const start = ({ data, decision, settings, splitter, training }: RowPlan): Promise<Run> =>
    startRun({ data, decision, settings, splitter, ...means }, training);
  const hasFolds = !whyUnscored(proposed) && !proposed.test;
  const isOpen = proposed.options.time === undefined;
  if (!proposed.times || !(isOpen || hasFolds)) {
    const run = await start(proposed);
    if (!hasFolds) return { plan: proposed, run };
    const folds = foldsForScoring(proposed);
    const outcomes = await refit(run, folds, outcomesFor(proposed), (done) => onFold(done, folds.length));
    return { plan: proposed, run, score: scoreOfPlan(proposed, outcomes) };
  }

  const whole = proposed.test
    ? planWith(proposed, { ...proposed.settings, testFraction: undefined })
    : proposed;
  const sorted = await start(whole);
  const { later, shuffled, differ } = await testBothWays(sorted, whole, onFold);
  const timeless = planWith(proposed, { ...proposed.settings, time: undefined });
  const plan = differ || !isOpen ? proposed : timeless;
  const run = plan.test ? await start(plan) : { ...sorted, settings: plan.settings, splitter: plan.splitter };
  if (!hasFolds) return { plan, run };
  const other = scoreOfPlan(timeless, shuffled);
  if (plan === timeless) return { plan, run, score: other };
  return {
    plan,
    run,
    score: { ...scoreOfPlan(plan, later), shuffled: { value: other.value, interval: other.interval } },
  };
}

export function withWholeNumbers(columns: ColumnSchema[], { features }: Dataset): ColumnSchema[] {
  const isWhole = ({ isPlain, values, steps = values }: Feature): boolean =>
    isPlain && steps.every((value) => Number.isSafeInteger(value) || Number.isNaN(value));
  const whole = new Set(features.filter(isWhole).map(({ column }) => column));
  return columns.map((column, index) => (whole.has(index) ? { ...column, whole: true } : column));
}

function whyUnscored({ options, training }: RowPlan): string | undefined {
  const score = requestedScore(options);
  if (score === 'none') return 'Scoring was turned off.';
  const least = { auto: LEAST_ROWS_TO_VALIDATE, cv: 2, holdout: 1 }[score];
  return training.length < least ? `Under ${least} rows are too few for an honest score.` : undefined;
}

function warningsOf({ weightless, options }: RowPlan): Warning[] {
  if (weightless === 0) return [];
  const message = `Left out of the tree and its score for a weight of 0: ${countOf(weightless, 'row')}.`;
  return [{ code: 'zero-weight', column: options.weight, message }];
}
