import { sum } from '../../base/arrays';
import { quantileFor, wilsonInterval, Z_95 } from '../../base/intervals';
import { answerAt, casesOf, focusOf, likeliestClass } from '../../model/answer';
import type { Model } from '../../model/model';
import type { Ranking } from '../../model/scoreSchema';
import { segmentName } from '../../model/segmentNames';
import type { Tree } from '../../model/tree';
import { stretchesOf } from './ranking';

/** What a node's rows say of the focus class or, for regression, of the target. */
export interface Rate {
  rows: number;
  /** For regression, the mean. */
  rate: number;
  /** At 95%. Absent where another library's model does not say how many rows there were. */
  interval?: [number, number];
  /** The rate over that of all rows. Means have one only if that of all rows is positive. */
  lift?: number;
}

/** A leaf. One that no row reaches has no rate. */
export interface Segment extends Partial<Rate> {
  leaf: number;
  name: string;
  rows: number;
  /** The share of all rows that is in this segment and those before it. */
  depth: number;
  /** The same share of the focus class's rows, or of the target's sum if no mean is negative. */
  capture?: number;
}

/** The class whose rate segments show: the focus or, until there is one, the rarest. Regression has none. */
export function segmentClass(model: Model): number | undefined {
  if (model.task === 'regression') return undefined;
  const { probabilities } = answerAt(model.trees[0], 0);
  return focusOf(model) ?? likeliestClass(probabilities.map((rate) => (rate > 0 ? -rate : -1)));
}

/** The focus class's rate or, with no focus, the mean. */
export function plainRate(tree: Tree, node: number, focus: number | undefined): number {
  const { value, probabilities } = answerAt(tree, node);
  return focus === undefined ? value : probabilities[focus];
}

/** What a node's rate is a share of. */
export function rateMass(tree: Tree, node: number): number {
  return tree.decision.ratesByRows ? sum(casesOf(tree.node(node), tree.decision)) : tree.weight(node);
}

export function rateAt(tree: Tree, node: number, focus: number | undefined): Rate {
  const rows = tree.stats.samples[node];
  const [rate, overall] = [plainRate(tree, node, focus), plainRate(tree, 0, focus)];
  const interval = focus === undefined ? meanInterval(tree, node, rate) : wilsonInterval(rate, rows, Z_95);
  return {
    rows,
    rate,
    interval: rows > 0 && interval.every(Number.isFinite) ? interval : undefined,
    lift: overall > 0 ? rate / overall : undefined,
  };
}

/** Student's interval. One row has no spread of its own, so it takes that of all rows. */
function meanInterval({ stats: { samples, impurity } }: Tree, node: number, mean: number): [number, number] {
  const rows = samples[node];
  const reach =
    rows < 2 ? Z_95 * Math.sqrt(impurity[0]) : quantileFor(rows) * Math.sqrt(impurity[node] / (rows - 1));
  return [mean - reach, mean + reach];
}

/** The leaves, highest rate first. */
export function segmentsOf(tree: Tree, focus: number | undefined): Segment[] {
  const leaves = tree.indices().filter((node) => tree.isLeaf(node));
  const massOf = (leaf: number): number => rateMass(tree, leaf);
  const reached = leaves
    .filter((leaf) => massOf(leaf) !== 0)
    .map((leaf) => ({ leaf, ...rateAt(tree, leaf, focus) }))
    .sort((a, b) => b.rate - a.rate || b.rows - a.rows);
  const allRows = sum(reached.map(({ rows }) => rows));
  const whole = sum(reached.map(({ leaf, rate }) => rate * massOf(leaf)));
  const captures = whole > 0 && reached.every(({ rate }) => rate >= 0);
  let [rows, total] = [0, 0];
  return [
    ...reached,
    ...leaves.filter((leaf) => massOf(leaf) === 0).map((leaf) => ({ leaf, rows: 0, rate: undefined })),
  ].map((segment) => {
    rows += segment.rows;
    total += (segment.rate ?? 0) * massOf(segment.leaf);
    const name = segmentName(tree, segment.leaf);
    return { ...segment, name, depth: rows / allRows, capture: captures ? total / whole : undefined };
  });
}

/** The segments as a ranking of the rows that they were counted on. */
export function rankingOf(segments: readonly Segment[]): Ranking {
  return segments.flatMap(({ rate, rows }): Ranking =>
    rate === undefined ? [] : [[rate, rows, rate * rows]],
  );
}

/**
 * A tree that learned from every row has no unseen rows of its own. So each segment's rate is moved by as much as the
 * validation's trees were off, on the rows that they ranked in its place: the first tenth, if it is the first tenth.
 */
export function correctedRates(segments: readonly Segment[], unseen: Ranking): (number | undefined)[] {
  const errorBetween = stretchesOf(
    unseen.map(([answer, rows, total]) => [answer, rows, total - answer * rows]),
  );
  // Segments with one rate share a place.
  const places = new Map<number | undefined, [number, number]>();
  segments.forEach(({ rate, depth }, at) => {
    places.set(rate, [places.get(rate)?.[0] ?? segments[at - 1]?.depth ?? 0, depth]);
  });
  return segments.map(({ rate }) =>
    rate === undefined ? undefined : rate + errorBetween(...(places.get(rate) as [number, number])),
  );
}
