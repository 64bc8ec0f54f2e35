import { Fragment, type VNode } from 'preact';
import { sum } from '../../../base/arrays';
import type { Bar, ColumnPicture } from '../../../explain/types';
import { answerOf } from '../../../model/answer';
import type { Model } from '../../../model/model';
import { weightOf, type TreeNode } from '../../../model/node';
import { branchOf, SPREAD } from '../../../model/route';
import type { Division } from '../../../present/arithmetic';
import { branchLabel } from '../../../present/conditions';
import { describeAnswer, describeCounts } from '../../../present/explain';
import { countOf, formatAmount, formatCount } from '../../../present/numbers';
import { classSegments } from '../charts/classCounts';
import { Meter, type MeterPart } from '../charts/Meter';

type Categories = Extract<ColumnPicture, { kind: 'categories' }>;

interface BarRow {
  label: string;
  bar: Bar;
  /** The branch that its rows take. */
  branch?: number;
}

/** Rows by class on one scale; for regression, the mean, as a bar from zero. */
function segmentsOf(model: Model, rows: readonly BarRow[]): (bar: Bar) => MeterPart[] {
  if (model.task === 'classification') {
    const most = rows.reduce((largest, { bar }) => Math.max(largest, sum(bar.counts)), 0);
    return ({ counts }) => classSegments(model, counts, most);
  }
  const means = rows.map(({ bar }) => bar.mean ?? 0);
  const low = Math.min(0, ...means);
  const span = Math.max(0, ...means) - low;
  return ({ mean = 0 }) => [
    { share: (Math.min(0, mean) - low) / span, colour: 'none' },
    { share: Math.abs(mean) / span },
  ];
}

function describeBranch(model: Model, node: TreeNode): string {
  return weightOf(node) === 0 ? 'no rows' : describeAnswer(model, answerOf(node, model.trees[0].decision));
}

interface TableProps {
  model: Model;
  heading: string;
  rows: readonly BarRow[];
  /** With it, each run of rows is headed by its branch. */
  division?: Division;
}

function BarTable({ model, heading, rows, division }: TableProps): VNode {
  const segments = segmentsOf(model, rows);
  const regression = model.task === 'regression';
  const branchHeading = (branch: number): string | undefined => {
    if (branch === SPREAD) return 'Spread over the branches';
    return division && `Branch ${branch + 1} → ${describeBranch(model, division.branches[branch])}`;
  };
  return (
    <table class="p-bars">
      <thead>
        <tr>
          <th scope="col">{heading}</th>
          <th scope="col" colSpan={regression ? 2 : 1} class={regression ? 'p-number' : undefined}>
            {regression ? 'Mean' : 'Classes'}
          </th>
          <th scope="col">Rows</th>
        </tr>
      </thead>
      <tbody>
        {rows.map(({ label, bar, branch }, at) => (
          <Fragment key={at}>
            {branch !== undefined && branch !== rows[at - 1]?.branch && (
              <tr class="p-branch">
                <td colSpan={regression ? 4 : 3}>{branchHeading(branch)}</td>
              </tr>
            )}
            <tr>
              <th scope="row" title={label}>
                <span class="p-clip">{label}</span>
              </th>
              <td class="p-bars-bar">
                <Meter segments={segments(bar)} />
                {!regression && <span class="sr-only">{describeCounts(model, bar.counts)}</span>}
              </td>
              {regression && <td>{bar.mean === undefined ? '–' : formatAmount(model, bar.mean)}</td>}
              <td>{formatCount(sum(bar.counts))}</td>
            </tr>
          </Fragment>
        ))}
      </tbody>
    </table>
  );
}

/** The rows that each side of a cut takes, and what becomes of those with no value. */
export function BranchBars(props: { model: Model; division: Division; missing: Bar }): VNode {
  const { model, division, missing } = props;
  const rows = division.branches.map(({ counts, samples, mean }, branch) => ({
    label: branchLabel(model, division.split, branch),
    bar: { counts: counts ?? [samples], mean },
  }));
  const unknown = sum(missing.counts);
  const spread = branchOf(division.split, NaN) === SPREAD;
  return (
    <>
      <BarTable model={model} heading="Branch" rows={rows} />
      {unknown > 0 && (
        <p class="muted p-small">
          Not in the charts: {countOf(unknown, 'row')} with no value
          {spread && ', spread over the branches by their sizes'}.
        </p>
      )}
    </>
  );
}

/** Each category's rows, gathered under the branch that takes them. */
export function CategoryBars(props: { model: Model; picture: Categories; division?: Division }): VNode {
  const { model, picture, division } = props;
  const { levels = [] } = model.columns[picture.column];
  const rowOf = (label: string, bar: Bar, value: number): BarRow => ({
    label,
    bar,
    branch: division && branchOf(division.split, value),
  });
  const rows = picture.bars.map((bar) => rowOf(levels[bar.level], bar, bar.level));
  if (sum(picture.missing.counts) > 0) rows.push(rowOf('(missing)', picture.missing, NaN));
  const place = ({ branch = 0 }: BarRow): number => (branch === SPREAD ? Number.MAX_VALUE : branch);
  rows.sort((a, b) => place(a) - place(b) || (a.bar.mean ?? 0) - (b.bar.mean ?? 0));
  return (
    <>
      <BarTable model={model} heading="Category" rows={rows} division={division} />
      {picture.otherLevels > 0 && (
        <p class="muted p-small">
          Not shown: {countOf(picture.otherLevels, 'rarer category', 'rarer categories')}.
        </p>
      )}
    </>
  );
}
