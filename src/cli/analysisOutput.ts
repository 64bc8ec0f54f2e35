import { classesOf, type Model } from '../model/model';
import { segmentName } from '../model/segmentNames';
import type { Analysis, AnalysisOf, Finding, Findings } from '../present/analyses/analysis';
import { formatCount } from '../present/numbers';
import { conditionsTo, ruleTo } from '../present/rule';
import { page } from './text';

/** A list whose lines would be no longer than this is a table. */
const WIDEST_LINE = 150;
const MOST_LISTED = { table: 40, twoLines: 12 };

/** Plain text that is also a Markdown list, so that it can be pasted into a pull request. */
export function findingsText({ verdict, lists, notes }: Findings): string {
  const sections = lists.flatMap(({ title, findings, total }) => {
    const table = asTable(findings.slice(0, MOST_LISTED.table));
    const items = table ?? findings.slice(0, MOST_LISTED.twoLines).map(onTwoLines);
    const more = total > items.length ? [`- and ${formatCount(total - items.length)} more`] : [];
    return ['', `${title}:`, ...items.flat(), ...more];
  });
  return page([verdict, ...sections, ...(notes.length > 0 ? ['', ...notes] : [])]);
}

function onTwoLines({ title, figure, detail, alarm }: Finding): string[] {
  return [`- ${title}${figure ? ` (${[figure, alarm].filter(Boolean).join(', ')})` : ''}`, `  ${detail}`];
}

function asTable(findings: Finding[]): string[] | undefined {
  const [titles, figures, alarms] = (['title', 'figure', 'alarm'] as const).map((key) =>
    Math.max(...findings.map((each) => each[key]?.length ?? 0)),
  );
  const lines = findings.map(({ title, figure = '', alarm = '', detail }) =>
    [`- ${title.padEnd(titles)}`, figure.padStart(figures), alarm.padEnd(alarms), detail]
      .filter(Boolean)
      .join('  '),
  );
  return figures > 0 && titles < WIDEST_LINE / 4 && lines.every(({ length }) => length <= WIDEST_LINE)
    ? lines
    : undefined;
}

export function analysisJson(model: Model, analysis: Analysis): Record<string, unknown> {
  const [tree] = model.trees;
  const nameOf = (column: number): string => model.columns[column].name;
  switch (analysis.kind) {
    case 'errors': {
      const { judging, rows, rate, slices } = analysis;
      return {
        ...judging,
        rows,
        rate,
        slices: slices.map(({ node, ...figures }) => ({
          rule: ruleTo(model, tree, node),
          columns: conditionsTo(tree, node).map(({ column }) => nameOf(column)),
          ...figures,
        })),
      };
    }
    case 'drift':
      return driftJson(model, analysis);
    case 'diff': {
      const { same, changes, onFile } = analysis;
      return {
        same,
        changes: changes.map(({ kind, tree, path, rule, before, after }) => ({
          kind,
          tree,
          path,
          rule,
          before,
          after,
        })),
        changedRows: onFile?.changedRows ?? null,
        rows: onFile?.rows,
        scores: onFile?.scores,
        groups: onFile?.groups.map((group) => ({ ...group, node: undefined })),
      };
    }
    case 'stability':
      return {
        resamples: analysis.resamples,
        splits: analysis.splits.map(({ node, rivals, ...figures }) => ({
          path: tree.pathOf(node),
          column: nameOf(tree.column[node]),
          ...figures,
          rivals: rivals.map(({ column, share }) => ({ column: nameOf(column), share })),
        })),
      };
    case 'importance': {
      const { metric, rows, columns } = analysis;
      return {
        metric,
        rows,
        columns: columns.map(({ column, ...figures }) => ({ name: nameOf(column), ...figures })),
      };
    }
  }
}

function driftJson(
  model: Model,
  { drifted, rows, columns, absent, shares, partings, rates = [] }: AnalysisOf<'drift'>,
): Record<string, unknown> {
  const [tree] = model.trees;
  const rateAt = new Map(rates.map((rate) => [rate.node, rate]));
  const leaves = shares && !model.combine ? tree.indices().filter((node) => tree.isLeaf(node)) : [];
  return {
    drifted,
    rows,
    columns: columns.map(({ column, signs, psi, strangers, missing, bins }) => {
      const { name, levels } = model.columns[column];
      return {
        name,
        drifted: signs.length > 0,
        psi,
        signs,
        [levels ? 'newCategories' : 'outOfRange']: strangers,
        missing,
        bins,
      };
    }),
    absent: absent.map((column) => model.columns[column].name),
    partings: partings.map((node) => ({
      path: tree.pathOf(node),
      column: model.columns[tree.column[node]].name,
      rule: ruleTo(model, tree, node),
    })),
    segments: leaves.map((node) => {
      const rate = rateAt.get(node);
      return {
        segment: segmentName(tree, node),
        rule: ruleTo(model, tree, node),
        before: tree.stats.samples[node] / tree.stats.samples[0],
        after: shares?.[node],
        rate: rate && {
          class: classesOf(model)[rate.label ?? -1],
          before: rate.before,
          after: rate.after ?? null,
          moved: rate.moved,
        },
      };
    }),
  };
}
