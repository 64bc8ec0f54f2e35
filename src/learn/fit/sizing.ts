import type { Settings } from '../../model/schema';
import type { Fit } from './fitTree';
import { LEAST_ROWS_TO_VALIDATE } from './settings';

export const TOO_SMALL_TO_PRUNE = `This is the full tree: under ${LEAST_ROWS_TO_VALIDATE} rows are too few to prune by cross-validation.`;

/** How a tree got its size, in plain words. */
export function describeSizing(fit: Fit, settings: Settings): string {
  const { grownLeaves, nodes } = fit;
  if (grownLeaves === undefined) return 'The tree is not pruned.';
  if (grownLeaves === 1) return 'The root could not be split, so there was nothing to prune.';
  const leaves = nodes.filter(({ split }) => !split).length;
  const method = describeMethod(fit, settings);
  const grown = `${grownLeaves.toLocaleString('en-US')} leaves`;
  if (leaves === grownLeaves) return `Grown to ${grown}, and kept whole by ${method}.`;
  const pruned = `Grown to ${grown}, then pruned to ${leaves.toLocaleString('en-US')} by ${method}.`;
  if (fit.folds === undefined) return pruned;
  if (leaves === 1) return `${pruned} No split did better on unseen rows than one answer for all.`;
  return fit.sizeCurve?.[0].brier
    ? `${pruned} Accuracy alone hides a rare class, so the size was chosen for the best probabilities: leaves with the same answer differ in risk.`
    : pruned;
}

function describeMethod({ folds, price }: Fit, { prune, ccpAlpha, confidence }: Settings): string {
  const test = folds === 1 ? 'testing each size on a third of the rows' : `${folds}-fold cross-validation`;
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
