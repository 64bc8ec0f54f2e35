import { plainRate } from '../../assess/rates/segments';
import { sum } from '../../base/arrays';
import { answerAt, focusOf } from '../../model/answer';
import { classesOf, type Model } from '../../model/model';
import type { HeldOut } from '../../model/node';
import type { Tree } from '../../model/tree';
import { classTitle, confidenceOf } from '../explain';
import { formatAmount, formatPercent } from '../numbers';
import { classColour, errorColour, NEUTRAL_COLOUR, rateColour, valueColour } from '../palette';
import { rateTitle } from '../rates';

/** A stretch of a node's bar, from 0 to 1. */
export interface BarPart {
  from: number;
  to: number;
  colour: string;
  faint?: boolean;
}

export type ColourKey =
  | { kind: 'classes'; classes: { index?: number; label: string; colour: string }[] }
  | { kind: 'ramp'; title: string; low: string; high: string; colours: string[] };

/** What the colours of a picture mean. */
export interface Colouring {
  legend: ColourKey;
  /** The class whose rate the nodes lead with. */
  focus?: number;
  /** Whether questions are tinted too, not only leaves. */
  everyNode: boolean;
  colourOf: (node: number) => string;
  /** The colour of the branch into a node. */
  flowOf: (node: number) => string;
  barOf: (node: number) => BarPart[];
}

const RAMP_STOPS = Array.from({ length: 13 }, (_, stop) => stop / 12);
const FEW_CLASSES = 6;
const MEAN_MARK = 0.025;
/** The error ramp ends where this share of held-out rows is covered, so that a few tiny leaves do not set it. */
const ERROR_COVERAGE = 0.97;

export function byPrediction(model: Model, tree: Tree): Colouring {
  if (model.task === 'regression') return byMean(model, tree);
  const focus = focusOf(model);
  return focus === undefined ? byClass(model, tree) : byRate(model, tree, focus);
}

/** The colours of a tree's rates, which turn at that of all rows; with no focus, those of its means. */
export function rateColours(
  tree: Tree,
  focus: number | undefined,
): { low: number; high: number; colourOf: (rate: number) => string } {
  const overall = plainRate(tree, 0, focus);
  let [low, high] = [overall, overall];
  for (let node = 1; node < tree.size; node++) {
    const rate = plainRate(tree, node, focus);
    [low, high] = [Math.min(low, rate), Math.max(high, rate)];
  }
  const colourOf = (rate: number): string =>
    focus === undefined
      ? valueColour(high > low ? (rate - low) / (high - low) : 0.5)
      : rateColour(0.5 + (rate - overall) / (2 * (rate > overall ? high - overall : overall - low) || 1));
  return { low, high, colourOf };
}

function byRate(model: Model, tree: Tree, focus: number): Colouring {
  const { low, high, colourOf: colourOfRate } = rateColours(tree, focus);
  const colourOf = (node: number): string => colourOfRate(plainRate(tree, node, focus));
  const colours = RAMP_STOPS.map((stop) => colourOfRate(low + stop * (high - low)));
  const title = rateTitle(model, focus);
  return {
    legend: { kind: 'ramp', title, low: formatPercent(low), high: formatPercent(high), colours },
    focus,
    everyNode: true,
    colourOf,
    flowOf: colourOf,
    barOf: (node) =>
      tree.stats.samples[node] === 0
        ? []
        : [{ from: 0, to: plainRate(tree, node, focus), colour: colourOf(node) }],
  };
}

function byClass(model: Model, tree: Tree): Colouring {
  const colourOf = (node: number): string => classColour(answerAt(tree, node).value);
  const classes = classesOf(model).map((_, index) => ({
    index,
    label: classTitle(model, index),
    colour: classColour(index),
  }));
  // Among many, a class is looked up by name.
  if (classes.length > FEW_CLASSES)
    classes.sort((a, b) => a.label.localeCompare(b.label, 'en', { numeric: true }));
  return {
    legend: { kind: 'classes', classes },
    everyNode: false,
    colourOf,
    flowOf: (node) =>
      tree.isLeaf(node) || (confidenceOf(answerAt(tree, node)) ?? 0) > 0.5 ? colourOf(node) : NEUTRAL_COLOUR,
    barOf(node) {
      if (tree.stats.samples[node] === 0) return [];
      let to = 0;
      return answerAt(tree, node).probabilities.flatMap((share, index) =>
        share > 0 ? [{ from: to, to: (to += share), colour: classColour(index) }] : [],
      );
    },
  };
}

function byMean(model: Model, tree: Tree): Colouring {
  const meanOf = (node: number): number => answerAt(tree, node).value;
  const { low, high, colourOf: colourOfMean } = rateColours(tree, undefined);
  const place = (value: number): number =>
    high > low ? Math.min(1, Math.max(0, (value - low) / (high - low))) : 0.5;
  const colourOf = (node: number): string => colourOfMean(meanOf(node));
  const [from, to] = [formatAmount(model, low), formatAmount(model, high)];
  return {
    legend: { kind: 'ramp', title: 'Prediction', low: from, high: to, colours: RAMP_STOPS.map(valueColour) },
    everyNode: false,
    colourOf,
    flowOf: colourOf,
    barOf(node) {
      const [mean, spread, colour] = [meanOf(node), Math.sqrt(tree.stats.impurity[node]), colourOf(node)];
      const mark = place(mean) * (1 - 2 * MEAN_MARK);
      return [
        // A boosted tree's impurity, if it has any, is not of the amounts that it adds.
        ...(tree.stats.mean
          ? [{ from: place(mean - spread), to: place(mean + spread), colour, faint: true }]
          : []),
        { from: mark, to: mark + 2 * MEAN_MARK, colour },
      ];
    },
  };
}

export function byHeldOutError(model: Model, tree: Tree, heldOut: readonly HeldOut[]): Colouring {
  const worst = commonWorstError(heldOut.filter((_, node) => tree.isLeaf(node)));
  const colourOf = (node: number): string =>
    heldOut[node].samples > 0 ? errorColour(heldOut[node].error / worst) : NEUTRAL_COLOUR;
  const classifies = model.task === 'classification';
  const format = classifies ? formatPercent : (error: number): string => formatAmount(model, error, true);
  return {
    legend: {
      kind: 'ramp',
      title: classifies ? 'Held-out error' : 'Held-out RMSE',
      low: format(0),
      high: format(worst) + (heldOut.some(({ error }) => error > worst) ? ' or more' : ''),
      colours: RAMP_STOPS.map(errorColour),
    },
    everyNode: true,
    colourOf,
    flowOf: colourOf,
    barOf: (node) => [{ from: 0, to: Math.min(1, heldOut[node].error / worst), colour: colourOf(node) }],
  };
}

function commonWorstError(leaves: HeldOut[]): number {
  leaves.sort((a, b) => a.error - b.error);
  let uncovered = ERROR_COVERAGE * sum(leaves.map(({ samples }) => samples));
  return leaves.find(({ samples, error }) => (uncovered -= samples) <= 0 && error > 0)?.error ?? 1;
}
