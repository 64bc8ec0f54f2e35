import { quantileFor, Z_95 } from '../../base/intervals';
import { seededRandom } from '../../base/random';
import { fitTree } from '../../learn/fit/fitTree';
import { startRun } from '../../learn/fit/run';
import { singleThread } from '../../learn/parallel/pool';
import type { Answer } from '../../model/answer';
import { answersFor } from '../../model/ensemble';
import { splitColumns, type Model } from '../../model/model';
import { sampleRows } from '../sample';
import { importance } from '../score/importance';
import { Outcomes, type RowTies } from '../score/outcomes';
import { foldsForScoring } from '../validation/refitting';
import type { RowPlan } from '../validation/rowPlan';
import { chanceBar } from './chance';

/** For each column: a large file is sampled down to this many rows, and a small one shuffled several times. */
const PREDICTIONS = 20_000;
const MOST_SHUFFLES = 10;
/** In walks down one tree, for all the columns. It only binds a large ensemble. */
const WORK = 4e7;
const LEAST_PREDICTIONS = 1000;
const FALSE_FINDS = 0.02;

export interface ColumnImportance {
  column: number;
  /** How much worse the measure gets when the column is shuffled, with a 95% interval. */
  loss: number;
  interval: [number, number];
  /** Whether the loss is beyond chance, given how many columns were tried. */
  matters: boolean;
  /** Its share of the impurity that the model's splits remove in training. */
  impurityShare: number;
}

export interface Permutation {
  /** `brier` is for a tree that is there for its rates, whose answers may be all one class. */
  metric: 'accuracy' | 'r2' | 'brier';
  rows: number;
  /** How many other trees stood in for this one, since it has seen every row. */
  refits: number;
  /** The columns that the model itself splits on. */
  asked: number[];
  /** Every used column, the most important first. */
  columns: ColumnImportance[];
}

/** A model, and rows with a target that it has not seen. */
interface Trial {
  model: Model;
  rows: Int32Array;
}

type OnProgress = (fraction: number) => void;

/** On the holdout or, without one, on the folds of the score, each with a tree trained without it. */
export async function permuteInFolds(
  model: Model,
  plan: RowPlan,
  onProgress: OnProgress,
): Promise<Permutation> {
  const { data, settings, splitter, training, test, blocks: counts, groups, times } = plan;
  const ties = { counts, groups, times };
  if (test) return permute(model, data.values, [{ model, rows: test }], ties, onProgress);
  const folds = foldsForScoring(plan);
  const run = await startRun({ data, settings, splitter, pool: singleThread }, training);
  const trials: Trial[] = [];
  const columns = plan.table.columns.map(({ schema }) => schema);
  for (const fold of folds) {
    onProgress((0.8 * trials.length) / folds.length);
    trials.push({
      model: { ...model, columns, trees: [(await fitTree(run, fold.train)).tree] },
      rows: fold.test,
    });
  }
  const result = permute(model, data.values, trials, ties, (done) => onProgress(0.8 + 0.2 * done));
  return { ...result, refits: folds.length };
}

/** Shuffles one column at a time among the unseen rows. `values` is by the model's column. */
export function permute(
  model: Model,
  values: readonly Float64Array[],
  trials: readonly Trial[],
  ties: RowTies,
  onProgress: OnProgress,
): Permutation {
  const metric = metricOf(model);
  const actual = values[model.target];
  const asked = [...new Set(trials.flatMap((trial) => splitColumns(trial.model)))];
  const affordable = Math.max(LEAST_PREDICTIONS, WORK / (model.trees.length * asked.length));
  const predictions = Math.min(PREDICTIONS, affordable) / trials.length;
  const random = seededRandom(model.training?.settings.seed ?? 0);
  const outcomes = new Outcomes(values, actual, ties);
  outcomes.tests = 1;
  const added = new Map(asked.map((column) => [column, new Float64Array(actual.length)]));

  trials.forEach((trial, index) => {
    const rows = sampleRows(trial.rows.length, predictions).map((at) => trial.rows[at]);
    const shuffles = Math.min(MOST_SHUFFLES, Math.ceil(predictions / rows.length));
    const own = splitColumns(trial.model);
    const cells = values.map((all, column): Float64Array =>
      Float64Array.from(own.includes(column) ? rows : [], (row) => all[row]),
    );
    const lossesWith = (given: Float64Array[]): Float64Array => {
      const answerOf = answersFor(trial.model, given);
      return new Float64Array(rows.length).map((_, at) => lossOf(metric, answerOf(at), actual[rows[at]]));
    };
    const intact = lossesWith(cells);
    own.forEach((column, place) => {
      onProgress((index + place / own.length) / trials.length);
      const totals = added.get(column) as Float64Array;
      for (let turn = 0; turn < shuffles; turn++) {
        const losses = lossesWith(cells.with(column, shuffled(cells[column], random)));
        rows.forEach((row, at) => (totals[row] += (losses[at] - intact[at]) / shuffles));
      }
    });
    for (const row of rows) outcomes.rows.push(row);
  });

  const scale = (metric === 'r2' && outcomes.mean(outcomes.squaredDeviations())) || 1;
  const shares = importance(model);
  const columns = model.columns.flatMap(({ used }, column): ColumnImportance | [] => {
    const totals = added.get(column);
    if (!totals)
      return used ? { column, loss: 0, interval: [0, 0], matters: false, impurityShare: shares[column] } : [];
    const mean = outcomes.mean((row) => totals[row]);
    const { variance, draws } = outcomes.spreadOfMean((row) => totals[row] - mean);
    const reach = quantileFor(draws) * Math.sqrt(variance);
    const interval: [number, number] = [(mean - reach) / scale, (mean + reach) / scale];
    const matters = mean > (reach / Z_95) * Math.sqrt(chanceBar(FALSE_FINDS / asked.length));
    return { column, loss: mean / scale, interval, matters, impurityShare: shares[column] };
  });
  columns.sort((a, b) => b.loss - a.loss || b.impurityShare - a.impurityShare);
  return { metric, rows: outcomes.rows.length, refits: 0, asked: splitColumns(model), columns };
}

function metricOf({ task, training, trees }: Model): Permutation['metric'] {
  if (task === 'regression') return 'r2';
  const { costs, cutoff } = trees[0].decision;
  return (costs ?? cutoff ?? training?.sizeCurve?.[0]?.brier) === undefined ? 'accuracy' : 'brier';
}

/** The Brier score is halved, so that for two classes it is the usual one. */
function lossOf(metric: Permutation['metric'], { value, probabilities }: Answer, actual: number): number {
  if (metric !== 'brier') return metric === 'r2' ? (value - actual) ** 2 : Number(value !== actual);
  return (
    probabilities.reduce((total, share) => total + share * share, 1 - 2 * (probabilities[actual] ?? 0)) / 2
  );
}

function shuffled(cells: Float64Array, random: () => number): Float64Array {
  const order = new Float64Array(cells.length);
  for (let place = 0; place < cells.length; place++) {
    const other = Math.floor(random() * (place + 1));
    order[place] = order[other];
    order[other] = cells[place];
  }
  return order;
}
