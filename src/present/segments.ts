import { correctedRates, rateAt, segmentClass, segmentsOf, type Segment } from '../assess/rates/segments';
import { answerAt, overruledTo } from '../model/answer';
import { fileNameOf, isOf, type Evaluation } from '../model/evaluation';
import { classesOf, type Model } from '../model/model';
import type { Band, Ranking } from '../model/scoreSchema';
import { singleTree } from '../model/segmentNames';
import { listOf } from './conditions';
import { answerLabel, classTitle } from './explain';
import { countOf, formatCount, formatNumber, formatPercent } from './numbers';
import { formatLift, intervalWords, rateFormat, rateTitle } from './rates';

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
  const tree = singleTree(model, 'A table of segments');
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
  const rates = correctedRates(rows, ranking).map((rate) =>
    rate === undefined || focus === undefined ? rate : Math.min(1, Math.max(0, rate)),
  );
  return {
    ...table,
    rows: rows.map((row, place) => ({ ...row, unseen: rates[place] })),
    unseenNote:
      'Unseen is an estimate, as this tree learned from every row: the rate, moved by as much as validation was off on rows of the same rank.',
    unseen: { ranking, rows: 'the rows that validation held out', isOfThisTree: true },
  };
}

/** The least part of the rows that a finding is about, so that one odd row is not the headline. */
const LEAST_FINDING = 0.05;

/** What the tree found, in one sentence: its top segments against all rows. They are given highest rate first. */
export function findingOf(
  model: Model,
  { focus, rows: segments }: { focus?: number; rows: readonly { rate?: number; rows: number }[] },
): string {
  const format = rateFormat(model);
  const { name } = model.columns[model.target];
  const overall = rateAt(model.trees[0], 0, focus);
  const subject = focus === undefined ? `${name} averages` : `${name} is ${classesOf(model)[focus]} for`;
  let [count, rows, total] = [0, 0, 0];
  for (const segment of segments) {
    if (rows >= LEAST_FINDING * overall.rows) break;
    [count, rows, total] = [count + 1, rows + segment.rows, total + (segment.rate ?? 0) * segment.rows];
  }
  if (count === segments.length)
    return `${subject} ${format(overall.rate)}${focus === undefined ? '' : ' of rows'}`;
  const where = `${focus === undefined ? 'in' : 'of'} the top ${count === 1 ? 'segment' : countOf(count, 'segment')}`;
  return `${subject} ${format(total / rows)} ${where}, against ${format(overall.rate)} overall`;
}

/** A column of the table, as the panel, the report and the command line show it. */
export interface SegmentColumn {
  name: string;
  hint?: string;
  /** What it sorts by. */
  key: (row: SegmentRow) => number | string | undefined;
  cell: (row: SegmentRow) => string | undefined;
}

/** Those that have something to show. */
export function segmentColumns(model: Model, { title, rows, unseenNote }: SegmentTable): SegmentColumn[] {
  const format = rateFormat(model);
  const figure = (
    name: string,
    key: (row: SegmentRow) => number | undefined,
    write = format,
    hint?: string,
  ): SegmentColumn => ({
    name,
    hint,
    key,
    cell: (row) => (Number.isFinite(key(row)) ? write(key(row) as number) : undefined),
  });
  const isEstimate = rows[0].unseenRows === undefined;
  const columns: SegmentColumn[] = [
    { name: 'Segment', key: ({ name }) => name, cell: ({ name }) => name },
    {
      name: 'Predicts',
      key: ({ decision }) => decision,
      cell: (row) => row.decision && row.decision + (row.overruled ? ' ✎' : ''),
    },
    figure('Rows', (row) => row.rows, formatCount),
    figure(model.task === 'regression' ? 'Mean' : 'Rate', ({ rate }) => rate, format, title),
    {
      name: '95% interval',
      key: ({ interval }) => interval?.[0],
      cell: (row) => intervalWords(model, row)?.replace('% to ', '–'),
    },
    figure('Lift', ({ lift }) => lift, formatLift, 'Against all rows'),
    figure(
      'Capture',
      ({ capture }) => capture,
      formatPercent,
      'The share of the total in this segment and those above it',
    ),
    figure(
      'Unseen',
      ({ unseen }) => unseen,
      (rate) => (isEstimate ? '≈' : '') + format(rate),
      unseenNote,
    ),
  ];
  return columns.filter(({ cell }) => rows.some((row) => cell(row) !== undefined));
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
