import {
  rateAt,
  rateMass,
  ratesAtRank,
  segmentClass,
  segmentsOf,
  type Segment,
} from '../assess/rates/segments';
import { answerAt, overruledTo } from '../model/answer';
import { fileNameOf, isOf, type Evaluation } from '../model/evaluation';
import { classesOf, type Model } from '../model/model';
import type { Band, Ranking } from '../model/scoreSchema';
import type { Tree } from '../model/tree';
import { listOf } from './conditions';
import { answerLabel, classTitle } from './explain';
import { countOf, formatNumber } from './numbers';
import { rateFormat, rateTitle } from './rates';

export interface SegmentRow extends Segment {
  /** The class that it predicts. */
  decision?: string;
  overruled: boolean;
  /** The rate on unseen rows. */
  unseen?: number;
  unseenRows?: number;
}

export interface SegmentTable {
  focus: number | undefined;
  /** "Yes rate", or "Mean price". */
  title: string;
  rows: SegmentRow[];
  /** How the rates on unseen rows were reached, if there are any. */
  unseenNote?: string;
  /** Rows that were not learned from, by the rate that they were given, and what rows they are. */
  unseen?: { ranking: Ranking; rows: string; isOfThisTree: boolean };
}

/** `evaluation` supplies the unseen rows. Without one, the tree's own holdout or score does. */
export function segmentTable(
  model: Model,
  evaluation?: Evaluation,
  focus = segmentClass(model),
): SegmentTable {
  const [tree] = model.trees;
  const rows = segmentsOf(tree, focus).map((segment) => ({
    ...segment,
    decision: tree.hasClasses ? answerLabel(model, answerAt(tree, segment.leaf)) : undefined,
    overruled: overruledTo(tree, segment.leaf) !== undefined,
  }));
  const table = { focus, title: rateTitle(model, focus), rows };
  const file = evaluation?.heldOut && isOf(tree, evaluation) ? evaluation : undefined;
  const { samples, totals } = file?.heldOut ?? tree.heldOut ?? {};
  if (samples && totals) {
    const where = file ? `the unseen rows of ${fileNameOf(file)}` : 'the holdout';
    const totalAt = (leaf: number): number => totals[leaf * tree.width + (focus ?? 0)];
    const ranking = rows
      .filter(({ leaf }) => samples[leaf] > 0)
      .map(({ leaf }): Band => [rateAt(tree, leaf, focus).rate, samples[leaf], totalAt(leaf)])
      .sort(([a], [b]) => b - a);
    return {
      ...table,
      rows: rows.map((row) => {
        const unseenRows = samples[row.leaf];
        return { ...row, unseenRows, unseen: unseenRows > 0 ? totalAt(row.leaf) / unseenRows : undefined };
      }),
      unseenNote: `Unseen is each segment's own rate in ${where}.`,
      unseen: { ranking, rows: where, isOfThisTree: true },
    };
  }

  const { score, unedited } = model.training ?? {};
  const ranking = (score ?? unedited?.score)?.rankings?.at(focus ?? 0);
  if (!ranking) return table;
  if (!score)
    return {
      ...table,
      unseen: { ranking, rows: 'unseen rows, before the tree was edited', isOfThisTree: false },
    };
  const rates = ratesAtRank(rows, ranking);
  return {
    ...table,
    rows: rows.map((row, place) => ({ ...row, unseen: rates[place] })),
    unseenNote:
      'Unseen is an estimate, as this tree learned from every row: the rate of the rows that validation ranked in the same place.',
    unseen: { ranking, rows: 'the rows that validation held out', isOfThisTree: true },
  };
}

/** The least part of the rows that a finding is about, so that one odd row is not the headline. */
const LEAST_FINDING = 0.05;

/** What the tree found, in one sentence: its top segments against all rows. */
export function findingOf(model: Model, { focus, rows }: SegmentTable): string {
  const [tree] = model.trees;
  const format = rateFormat(model);
  const { name } = model.columns[model.target];
  const { value, probabilities } = answerAt(tree, 0);
  const overall = focus === undefined ? value : probabilities[focus];
  const subject = focus === undefined ? `${name} averages` : `${name} is ${classesOf(model)[focus]} for`;
  const top = rows.slice(0, rows.findIndex(({ depth }) => depth >= LEAST_FINDING) + 1);
  const last = top.at(-1);
  if (!last || last.depth >= 1)
    return `${subject} ${format(overall)}${focus === undefined ? '' : ' of rows'}`;
  const rate = weightedRate(tree, top);
  const where = top.length === 1 ? 'the top segment' : `the top ${countOf(top.length, 'segment')}`;
  return `${subject} ${format(rate)} ${focus === undefined ? 'in' : 'of'} ${where}, against ${format(overall)} overall`;
}

function weightedRate(tree: Tree, segments: readonly Segment[]): number {
  let [total, mass] = [0, 0];
  for (const { leaf, rate = 0 } of segments) {
    total += rate * rateMass(tree, leaf);
    mass += rateMass(tree, leaf);
  }
  return total / mass;
}

/** The costs and the cut-off in a sentence or two. Empty for a tree that has neither. */
export function decisionWords(model: Model): string {
  const { focus = 0, costs = [], cutoff } = model.trees[0].decision;
  const prices = costs.flatMap((cost, label) =>
    cost === 1 ? [] : `${formatNumber(cost)} on ${classTitle(model, label)}`,
  );
  const others = prices.length < costs.length ? ['1 otherwise'] : [];
  return [
    prices.length > 0 && `An error costs ${listOf([...prices, ...others], 'and', 5)}.`,
    cutoff !== undefined &&
      `It predicts ${classTitle(model, focus)} from a rate of ${formatNumber(100 * cutoff)}%.`,
  ]
    .filter(Boolean)
    .join(' ');
}
