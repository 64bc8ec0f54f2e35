import { smallestChange } from '../explain/counterfactual';
import type { Model } from '../model/model';
import type { NodePath } from '../model/tree';
import { describeAnswer } from '../present/explain';
import { describeChange } from '../present/explainChange';
import { formatShift } from '../present/libraries/outputs';
import type { Why } from '../present/libraries/protocol';
import { formatAmount, formatCount, formatExact } from '../present/numbers';
import { ruleLines } from '../present/rule';
import type { ColumnSchema } from '../table/columnSchema';
import type { Job } from './api/job';
import type { CsvInput } from './api/treeState';
import { explainerFor } from './libraries/why';
import { predictRowsOf, type PredictedRow, type PredictedRows } from './predictRows';

/** Lines of a file, from 1, both ends included. */
export interface LineRange {
  first: number;
  last: number;
}

export function pairsOf(ranges: LineRange[]): [number, number][] {
  return ranges.map(({ first, last }) => [first, last]);
}

export interface PredictionSummary {
  labels: RowLabel[];
  /** Of the longest label, in characters. */
  width: number;
  paths: NodePath[];
  warnings: string[];
}

export interface RowLabel {
  line: number;
  /** A quoted line break makes a row longer than a line. */
  lastLine: number;
  text: string;
  wrong: boolean;
}

export interface RowExplanation {
  headline: string;
  /** More than one text makes a list. */
  details: [name: string, ...texts: string[]][];
  paths: NodePath[];
}

const LONGEST_LABEL = 44;
/** More lit paths than this would show nothing. */
const MOST_PATHS = 100;
const LEADING_PARTS = 3;

async function predicted(job: Job, csv: CsvInput, ranges: LineRange[]): Promise<PredictedRows> {
  return predictRowsOf(await job.table(csv), job.model, { lines: pairsOf(ranges) });
}

/** The predictions for some lines, as labels to show beside them. */
export async function labelRows(job: Job, csv: CsvInput, ranges: LineRange[]): Promise<PredictionSummary> {
  const { model } = job;
  const { rows, total, warnings } = await predicted(job, csv, ranges);
  const leaves = new Set(rows.flatMap(({ arrivals }) => arrivals.map(({ leaf }) => leaf)));
  const labels = rows.map((row) => {
    const { line, lastLine, wrong } = row;
    return { line, lastLine, wrong, text: shortened(labelOf(model, row)) };
  });
  const cutShort = `Only the first ${formatCount(rows.length)} of ${formatCount(total)} rows were predicted. "Predict file..." predicts them all.`;
  return {
    labels,
    width: labels.reduce((widest, { text }) => Math.max(widest, widthOf(text)), 0),
    paths: [...leaves].slice(0, MOST_PATHS).map((leaf) => model.trees[0].pathOf(leaf)),
    warnings: [...(total > rows.length ? [cutShort] : []), ...warnings.map(({ message }) => message)],
  };
}

/** The same as a text, for a file that the editor cannot annotate. */
export async function listRows(job: Job, csv: CsvInput, ranges: LineRange[]): Promise<string> {
  const { rows } = await predicted(job, csv, ranges);
  const describe = (row: PredictedRow): string =>
    [`Line ${row.line}: ${labelOf(job.model, row)}`, row.rule, ...row.notes].join('\n    ');
  return `${rows.map(describe).join('\n')}\n`;
}

export async function explainRow(job: Job, csv: CsvInput, line: number): Promise<RowExplanation> {
  const { rows, columns } = await predicted(job, csv, [{ first: line, last: line }]);
  const [row] = rows;
  const { model, predictor } = job;
  const conditions = row.arrivals.length === 1 ? ruleLines(model, predictor.tree, row.arrivals[0].leaf) : [];
  const details: RowExplanation['details'] = [
    model.combine
      ? ['Chiefly:', ...leadingParts(model, row, columns)]
      : ['Rule:', ...(conditions.length > 1 ? conditions : [row.rule])],
  ];
  if (row.actual !== undefined) {
    const actual = typeof row.actual === 'number' ? formatExact(row.actual) : row.actual;
    details.unshift([row.wrong ? 'Wrong:' : 'Actual:', row.wrong ? `this row says ${actual}` : actual]);
  }
  for (const note of row.notes) details.push(['Note:', note]);
  const change = !model.combine && smallestChange(model, predictor, (column) => row.values[column]);
  if (change) details.push(['Smallest change:', describeChange(model, change)]);
  const headline = `${model.columns[model.target].name}: ${answerOf(model, row)}`;
  return { headline, details, paths: row.paths };
}

/** Why the model gives the row on a line its answer. */
export async function whyOfRow(job: Job, csv: CsvInput, ranges: LineRange[]): Promise<Why> {
  const { rows, columns } = await predicted(job, csv, ranges);
  return explainerFor(job.model).explain(rows[0].values, columns, `Line ${rows[0].line}`).why;
}

function leadingParts(model: Model, row: PredictedRow, columns: ColumnSchema[]): string[] {
  const { parts, scale } = explainerFor(model).explain(row.values, columns, '').why;
  const leading = parts.slice(0, LEADING_PARTS);
  const words = leading.map(({ name, value, amount }) => `${name} = ${value}: ${formatShift(scale, amount)}`);
  return words.length > 0 ? words.with(0, `${words[0]} in the ${scale.name}`) : [row.rule];
}

/** A class with its confidence, or a mean with the standard deviation of its leaf. */
function answerOf(model: Model, row: PredictedRow): string {
  const answer = describeAnswer(model, row);
  if (model.task === 'classification' || row.arrivals.length !== 1) return answer;
  if (model.origin && model.origin.criterion !== 'variance') return answer;
  return `${answer} ± ${formatAmount(model, Math.sqrt(model.trees[0].stats.impurity[row.arrivals[0].leaf]), true)}`;
}

function labelOf(model: Model, row: PredictedRow): string {
  const answer = answerOf(model, row);
  const text = row.wrong ? `✗ ${answer}, not ${row.actual}` : answer;
  return `${text}${row.notes.length > 0 ? ' *' : ''}`.replace(/\s+/g, ' ');
}

function shortened(label: string): string {
  const characters = [...label];
  return characters.length > LONGEST_LABEL ? `${characters.slice(0, LONGEST_LABEL - 1).join('')}…` : label;
}

/** East Asian characters and emoji take two columns. */
function widthOf(text: string): number {
  return text.replace(/[\u2e80-\u{10ffff}]/gu, '  ').length;
}
