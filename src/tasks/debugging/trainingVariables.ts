import type { NodeReport, Rival } from '../../explain/types';
import type { PruneStep } from '../../learn/prune/pruneStep';
import { trainingOf, type Model } from '../../model/model';
import { branchCondition } from '../../present/conditions';
import { CRITERION_NAMES } from '../../present/explain';
import {
  countOf,
  formatApart,
  formatCount,
  formatFigure,
  formatNumber,
  formatPercent,
  formatValue,
} from '../../present/numbers';
import { describeEvidence } from '../../present/stop';
import { describeSplit, whyRuledOut } from '../../present/verdict';
import type { TrainingTable } from '../../table/table';
import type { Variable } from './debuggee';

const MOST_ROWS = 100;
const MOST_COLUMNS = 50;

/** Every column's best split, best first. */
export function candidateVariables(model: Model, report: NodeReport): Variable[] {
  return report.rivals.map((rival) => {
    const { column, split, gain, ratio, standing } = rival;
    const why = whyRuledOut(model, report, rival);
    const words = [
      split && `gain ${formatFigure(gain)}`,
      ratio && `ratio ${formatFigure(ratio.gainRatio)}`,
      standing?.replace('-', ' '),
      split && describeSplit(model, split),
      why && `ruled out: ${why}`,
    ];
    return {
      name: model.columns[column].name,
      value: words.filter(Boolean).join(', '),
      children: detailsOf(model, rival),
    };
  });
}

function detailsOf(model: Model, { split, branches, ratio }: Rival): Variable[] | undefined {
  if (!split) return undefined;
  const details = branches.map(({ samples, impurity }, branch) => ({
    name: branchCondition(model, split, branch),
    value: `${countOf(samples, 'row')}, ${CRITERION_NAMES[trainingOf(model).settings.criterion]} ${formatFigure(impurity)}`,
  }));
  if (!ratio) return details;
  return [
    ...details,
    { name: 'Adjusted gain', value: formatFigure(ratio.adjustedGain) },
    { name: 'Split information', value: formatFigure(ratio.splitInformation) },
  ];
}

/** The first of a node's training rows, by line. */
export function rowVariables(
  table: TrainingTable,
  { rows, shares }: { rows: Int32Array; shares: Float64Array },
): Variable[] {
  const columns = [table.columns[table.target], ...table.columns.filter(({ schema }) => schema.used)].slice(
    0,
    MOST_COLUMNS,
  );
  const listed = Array.from(rows.toSorted().subarray(0, MOST_ROWS), (row): Variable => {
    const children = columns.map(({ schema, values }) => ({
      name: schema.name,
      value: formatValue(schema, values[row]),
    }));
    const [target, ...others] = children.map(({ value }) => value);
    const share = shares[rows.indexOf(row)];
    const part = share < 1 ? ` (${formatPercent(share)} of it)` : '';
    return { name: `Line ${table.lines[row]}${part}`, value: `${target} ← ${others.join(', ')}`, children };
  });
  return rows.length > MOST_ROWS
    ? [...listed, { name: '…', value: `${formatCount(rows.length - MOST_ROWS)} more` }]
    : listed;
}

const DECISIONS = { keep: 'Keep the branch', collapse: 'Prune to a leaf', raise: 'Raise the largest branch' };

export function describePruning(model: Model, { action, evidence, raised }: PruneStep): string {
  const figures = 'leaves' in evidence ? ` ${describeEvidence(model, evidence)}` : '';
  return `${DECISIONS[action]}.${figures}${raised ? ` With that branch raised: ${formatNumber(raised.error)}.` : ''}`;
}

export function pruningVariables({ action, evidence, raised }: PruneStep): Variable[] {
  const variables = [{ name: 'Decision', value: DECISIONS[action] }];
  if (!('leaves' in evidence)) return variables;
  const { leafError, branchError, leaves, penalty } = evidence;
  const errors = formatApart(leafError, branchError, formatNumber);
  const prices =
    penalty === undefined ? [] : formatApart((leafError - branchError) / (leaves - 1), penalty, formatNumber);
  const figures = {
    'Error as a leaf': errors[0],
    'Error as a branch': errors[1],
    'Error if raised': raised && formatNumber(raised.error),
    'Leaves in the branch': formatCount(leaves),
    'Saving per leaf': prices.at(0),
    'Price of a leaf': prices.at(1),
  };
  for (const [name, value] of Object.entries(figures)) {
    if (value !== undefined) variables.push({ name, value });
  }
  return variables;
}
