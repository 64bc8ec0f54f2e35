import { InputError } from '../../base/errors';
import type { TrainOptions } from '../../base/options';
import { ALGORITHM_NAMES } from '../../base/wording';
import type { Task } from '../../model/model';
import type { Settings } from '../../model/training';
import { ALGORITHMS } from '../grow/algorithms';
import { DEFAULT_CONFIDENCE } from '../prune/pessimistic';
import { DEEPEST, recipeFor, type Recipe } from './recipe';

/** With fewer rows, folds are too small to say anything. */
export const LEAST_ROWS_TO_VALIDATE = 30;
const DEFAULT_TEST_FRACTION = 0.25;
export const MOST_LOOKAHEAD_LEAVES = 64;
const DEFAULT_LOOKAHEAD_LEAVES = 8;

/** The most leaves that lookahead may use. */
export function leavesToSearch({
  maxLeaves,
  maxDepth,
}: Pick<TrainOptions, 'maxLeaves' | 'maxDepth'>): number {
  if (maxDepth === undefined) return maxLeaves ?? DEFAULT_LOOKAHEAD_LEAVES;
  return Math.min(maxLeaves ?? Infinity, 2 ** maxDepth);
}

/** Refuses a combination of options that makes no sense. Without a task, only those that need none. */
export function checkOptions(options: TrainOptions, task: Task | undefined = options.task): void {
  const conflict = findConflict(options, task);
  if (conflict) throw new InputError('usage', conflict);
}

function findConflict(options: TrainOptions, task: Task | undefined): string | undefined {
  const { criteria } = ALGORITHMS[options.algorithm ?? 'cart'];
  const title = ALGORITHM_NAMES[options.algorithm ?? 'cart'];
  const { criterion } = options;
  const prune = requestedPruning(options);
  if (criterion && !criteria.includes(criterion)) {
    return `${title} cannot split by ${criterion}. Use ${criteria.join(' or ')}, or choose CART.`;
  }
  if (task === 'regression') {
    const cure = 'but the target is read as numbers. Choose another, or set the task to classification.';
    if (!criteria.includes('variance')) return `The ${title} algorithm predicts only classes, ${cure}`;
    if (criterion && criterion !== 'variance') return `The ${criterion} criterion measures classes, ${cure}`;
    if (prune === 'pessimistic') return `Pessimistic pruning counts wrong classes, ${cure}`;
    if (options.cutoff !== undefined) return 'A cut-off needs classes, but the target is read as numbers.';
    if (options.classWeight) return 'Balanced class weights need classes, but the target is read as numbers.';
  }
  if (options.classWeight && options.cost?.length) {
    return 'Costs and balanced class weights both weigh the classes. Clear one of them.';
  }
  if (task === 'classification' && criterion === 'variance') {
    return 'The variance criterion measures numbers, but the target is read as classes. Choose another, or set the task to regression.';
  }
  if (options.monotone?.length && ALGORITHMS[options.algorithm ?? 'cart'].categories !== 'subsets') {
    return `${title} cannot keep a column monotone. Choose CART or lookahead.`;
  }
  if (options.monotone?.length && prune === 'pessimistic') {
    return 'Pessimistic pruning moves branches, which can break a monotone order. Choose another pruning.';
  }
  if (options.algorithm === 'lookahead' && prune !== 'none' && prune !== 'cross-validated') {
    return `Lookahead chooses its own size, so ${prune} pruning does not apply. Set pruning to auto or none.`;
  }
  if (options.algorithm === 'lookahead' && leavesToSearch(options) > MOST_LOOKAHEAD_LEAVES) {
    return `Lookahead searches trees of up to ${MOST_LOOKAHEAD_LEAVES} leaves. Lower the maximum leaves or depth, or choose CART.`;
  }
  if (options.ccpAlpha !== undefined && prune !== 'cost-complexity') {
    return `A cost-complexity alpha does nothing when pruning is ${prune}. Clear it, or prune by cost-complexity.`;
  }
  if (options.confidence !== undefined && prune !== 'pessimistic') {
    return `A pruning confidence does nothing when pruning is ${prune}. Clear it, or choose pessimistic pruning.`;
  }
  if (options.testFraction !== undefined && requestedScore(options) !== 'holdout') {
    return `A test fraction does nothing when the score is ${options.score}. Clear it, or score by holdout.`;
  }
  if (options.shuffle && (options.group ?? options.time) !== undefined) {
    return 'Shuffled rows have no groups and no order in time. Clear Shuffle, or the group and time columns.';
  }
  if (options.weightAs && options.weight === undefined) {
    return 'There are no weights to read. Choose a weight column.';
  }
  if (options.weight !== undefined && options.weight === options.target) {
    return `"${options.weight}" cannot be both the target and the weight.`;
  }
  return undefined;
}

/** Giving a method's own option is enough to ask for the method. */
function requestedPruning(options: TrainOptions): Settings['prune'] {
  if (options.prune && options.prune !== 'auto') return options.prune;
  if (options.ccpAlpha !== undefined) return 'cost-complexity';
  if (options.confidence !== undefined) return 'pessimistic';
  return ALGORITHMS[options.algorithm ?? 'cart'].prune;
}

export function requestedScore({
  score = 'auto',
  testFraction,
}: TrainOptions): NonNullable<TrainOptions['score']> {
  return score === 'auto' && testFraction !== undefined ? 'holdout' : score;
}

export function isTooSmallToPrune(options: TrainOptions, rows: number): boolean {
  return requestedPruning(options) === 'cross-validated' && rows < LEAST_ROWS_TO_VALIDATE;
}

/** Settles every default for a table of this many rows. */
export function settingsOf(options: TrainOptions, task: Task, rows: number, classes = 0): Settings {
  checkOptions(options, task);
  const algorithm = options.algorithm ?? 'cart';
  const prune = isTooSmallToPrune(options, rows) ? 'none' : requestedPruning(options);
  const defaults: Recipe =
    prune === 'cross-validated'
      ? recipeFor(task, rows, classes)
      : {
          criterion: task === 'regression' ? 'variance' : ALGORITHMS[algorithm].criteria[0],
          ties: 'first-column',
          minSamplesSplit: 2,
          minSamplesLeaf: ALGORITHMS[algorithm].minSamplesLeaf,
        };
  const { criterion, minSamplesLeaf, minGain, maxLeaves } = options;
  const isLookahead = algorithm === 'lookahead';
  const isRecipe = prune === 'cross-validated' && !isLookahead;
  const isOpen = [criterion, minSamplesLeaf, minGain, maxLeaves].every((option) => option === undefined);
  return {
    algorithm,
    criterion: options.criterion ?? defaults.criterion,
    prune,
    ties: defaults.ties,
    discountLevels: defaults.discountLevels,
    forCosts: (!!options.cost?.length && isRecipe && isOpen) || undefined,
    roundCuts: prune === 'cross-validated' || isLookahead || undefined,
    testsSingleRows: (isRecipe && task === 'classification' && minSamplesLeaf === undefined) || undefined,
    maxDepth: options.maxDepth ?? (isRecipe ? DEEPEST : undefined),
    maxLeaves: isLookahead ? leavesToSearch(options) : maxLeaves,
    minSamplesSplit: options.minSamplesSplit ?? defaults.minSamplesSplit,
    minSamplesLeaf:
      minSamplesLeaf ?? Math.max(defaults.minSamplesLeaf, isLookahead && prune !== 'none' ? 2 : 1),
    minGain: options.minGain ?? 0,
    ccpAlpha: options.ccpAlpha,
    confidence: prune === 'pessimistic' ? (options.confidence ?? DEFAULT_CONFIDENCE) : undefined,
    testFraction:
      requestedScore(options) === 'holdout' ? (options.testFraction ?? DEFAULT_TEST_FRACTION) : undefined,
    seed: options.seed ?? 0,
  };
}

/** Whether pruning tests the tree on rows that it did not grow on. */
export function validatesSize({ prune, ccpAlpha }: Settings): boolean {
  return prune !== 'none' && prune !== 'pessimistic' && ccpAlpha === undefined;
}
