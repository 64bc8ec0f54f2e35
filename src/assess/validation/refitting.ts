import { countOf, quote } from '../../base/wording';
import { fitTree } from '../../learn/fit/fitTree';
import type { Run } from '../../learn/fit/run';
import type { FoldRows } from '../../learn/fit/splitter';
import type { Score } from '../../model/scoreSchema';
import type { Settings } from '../../model/training';
import { scoreOf } from '../score/evaluate';
import { Outcomes } from '../score/outcomes';
import type { RowPlan } from './rowPlan';

const FOLDS = 5;

/** Fewer folds as data grows, unless cross-validation was asked for by name. */
export function foldsForScoring({ splitter, training: rows, settings, options }: RowPlan): FoldRows[] {
  // Not the pruning folds' seed, so that the two divisions of the rows are unrelated.
  const seed = settings.seed + 0x5eed;
  if (options.score === 'cv' || rows.length <= 5_000) return splitter.folds(rows, FOLDS, seed);
  return rows.length <= 50_000 ? splitter.folds(rows, 3, seed) : [splitter.setAside(rows, 1 / FOLDS, seed)];
}

/** Empty, and ready for the plan's rows. */
export function outcomesFor({ data, blocks, groups, times }: RowPlan): Outcomes {
  return new Outcomes(data.values, data.targets, { counts: blocks, groups, times });
}

/** Repeats the whole of training, pruning included, for each fold, and adds how the result did on its test. */
export async function refit(
  run: Run,
  folds: FoldRows[],
  outcomes: Outcomes,
  onFold?: (fold: number) => void,
): Promise<Outcomes> {
  for (const [index, { train, test }] of folds.entries()) {
    onFold?.(index);
    outcomes.add((await fitTree(run, train)).tree.deciding(run.decision), test);
  }
  return outcomes;
}

/** The score of a plan's folds or holdout, with how it was reached. */
export function scoreOfPlan(plan: RowPlan, outcomes: Outcomes): Score {
  const { table, data, settings } = plan;
  const method = [describeTests(plan, outcomes), describeGroups(settings, outcomes), describeWeights(plan)]
    .filter(Boolean)
    .join(' ');
  const split = plan.times ? 'time' : plan.groups ? 'group' : 'shuffled';
  return { ...scoreOf(outcomes, table.columns[table.target].schema, data.classCount, method), split };
}

function describeTests({ test, data, settings: { time } }: RowPlan, { tests }: Outcomes): string {
  const every = 'The tree shown was trained on every row.';
  if (time === undefined) {
    if (test) return `Holdout: tested on ${countOf(test.length, 'row')} set aside before training.`;
    return tests === 1
      ? `A second tree was trained in the same way on four fifths of the rows, and tested on the other fifth. ${every}`
      : `${tests}-fold cross-validation: training, pruning included, was repeated ${tests} times without a part ` +
          `of the rows, and tested on that part. ${every}`;
  }
  if (test)
    return `Holdout: tested on the latest ${countOf(test.length, 'row')} by ${quote(time)}, set aside before training.`;
  const periods = tests === 1 ? 'the last period' : `each of the last ${tests} periods`;
  const within = data.classCount === 0 && tests > 1 ? ' R² is measured within each period.' : '';
  return `Tested on later rows, by ${quote(time)}: for ${periods}, training was repeated on the rows before it.${within} ${every}`;
}

function describeGroups({ groups, copies }: Settings, outcomes: Outcomes): string {
  const kinds = [
    groups && `rows with the same ${groups.map(quote).join(' or ')}`,
    copies && 'rows that are copies',
  ];
  const kept = kinds.filter(Boolean).join(', and ');
  return (
    kept &&
    `R${kept.slice(1)}${groups && copies ? ',' : ''} stayed together, so the test was on ${countOf(outcomes.groupCount(), 'unseen group')}.`
  );
}

function describeWeights({ settings: { weightAs }, options: { weight = '' }, blocks }: RowPlan): string {
  if (weightAs === 'importance')
    return `${quote(weight)} was read as importance, so each row counts once in the score.`;
  const inBlocks = blocks ? ', in weighted blocks since they are so many' : '';
  return weightAs
    ? `${quote(weight)} was read as counts, so each row is taken that many times${inBlocks}.`
    : '';
}
