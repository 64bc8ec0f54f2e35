import { countOf } from '../base/wording';
import { LEAST_ROWS_TO_VALIDATE, leavesToSearch } from '../learn/fit/settings';
import type { Model } from '../model/model';
import type { Settings, Sizing } from '../model/training';

type Pruning = Extract<Sizing, { by: 'pruning' }>;

const WITHOUT_PRUNING = {
  growing: 'The tree is not pruned.',
  'too-few-rows': `This is the full tree: under ${LEAST_ROWS_TO_VALIDATE} rows are too few to prune by cross-validation.`,
  refreshing: 'The splits come from earlier data, and the counts from this file.',
  hand: 'The tree was reshaped by hand.',
};

/** How a tree got its size. Empty for a model that we did not train. */
export function sizingWords({ training, trees }: Model): string {
  if (!training) return '';
  const { sizing, settings, sizeCurve } = training;
  if (sizing.by === 'lookahead') return describeLookahead(sizing, settings);
  if (sizing.by !== 'pruning') return WITHOUT_PRUNING[sizing.by];
  const { grownLeaves } = sizing;
  if (grownLeaves === 1) return 'The root could not be split, so there was nothing to prune.';
  const leaves = trees[0].leaves[0];
  const method = describeMethod(sizing, settings);
  const grown = `${grownLeaves.toLocaleString('en-US')} leaves`;
  if (leaves === grownLeaves) return `Grown to ${grown}, and kept whole by ${method}.`;
  const pruned = `Grown to ${grown}, then pruned to ${leaves.toLocaleString('en-US')} by ${method}.`;
  if (sizing.folds === undefined) return pruned;
  if (leaves === 1) return `${pruned} No split did better on unseen rows than one answer for all.`;
  if (settings.forCosts && settings.criterion === 'error')
    return `${pruned} Splits were chosen by the cost that they save, since impurity did not do clearly better.`;
  return sizeCurve?.at(0)?.brier
    ? `${pruned} Accuracy alone hides a rare class, so the size was chosen for the best probabilities: leaves with the same answer differ in risk.`
    : pruned;
}

function describeMethod({ folds, price }: Pruning, { prune, ccpAlpha, confidence, time }: Settings): string {
  const test = describeTest(folds, time);
  switch (prune) {
    case 'pessimistic':
      return `C4.5's pessimistic error estimates, at confidence ${confidence}`;
    case 'reduced-error':
      return 'reduced-error pruning on a third of the rows, which did not grow the tree';
    case 'early-stop':
      return 'early stopping on a third of the rows, which did not grow the tree';
    case 'cost-complexity':
      return ccpAlpha === undefined
        ? `cost-complexity, with alpha ${Number(price?.toPrecision(4))} chosen by ${test}`
        : `cost-complexity with alpha ${ccpAlpha}`;
    default:
      return test;
  }
}

function describeTest(folds: number | undefined, time: string | undefined): string {
  if (time !== undefined) return 'testing each size on later rows';
  return folds === 1 ? 'testing each size on a third of the rows' : `${folds}-fold cross-validation`;
}

function describeLookahead({ folds }: Extract<Sizing, { by: 'lookahead' }>, settings: Settings): string {
  const depth = settings.maxDepth === undefined ? '' : ` and depth ${settings.maxDepth}`;
  const search = `Lookahead compared whole trees of up to ${countOf(leavesToSearch(settings), 'leaf', 'leaves')}${depth}`;
  if (folds === undefined) return `${search}. This one fits the training rows best.`;
  return `${search}. Its size was chosen by ${describeTest(folds, settings.time)}.`;
}
