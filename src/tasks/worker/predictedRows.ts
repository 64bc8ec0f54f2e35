import { smallestChange } from '../../explain/counterfactual';
import type { NodePath } from '../../model/tree';
import { describeAnswer } from '../../present/explain';
import { describeChange } from '../../present/explainChange';
import { formatCount, formatExact, formatNumber } from '../../present/numbers';
import { ruleLines } from '../../present/rule';
import { predictRowsOf, type PredictedRow } from '../predictRows';
import { LastTable } from './lastTable';
import type { CsvInput, TreeState } from './treeState';

/** Lines of a file, from 1, both ends included. */
export interface LineRange {
  first: number;
  last: number;
}

export function pairsOf(ranges: LineRange[]): [number, number][] {
  return ranges.map(({ first, last }) => [first, last]);
}

export interface PredictionSummary {
  rows: number;
  wrong: number;
  /** Of the longest label, in characters. */
  width: number;
  paths: NodePath[];
  warnings: string[];
}

export interface RowLabel {
  line: number;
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

/** The rows last predicted in an editor, which asks for their labels as it scrolls. */
export class PredictedRows {
  private rows: PredictedRow[] = [];
  private readonly table: LastTable;

  constructor(private readonly state: TreeState) {
    this.table = new LastTable((fraction) => state.onProgress({ message: 'Reading', fraction }));
  }

  async predict(csv: CsvInput, ranges: LineRange[]): Promise<PredictionSummary> {
    const { model } = this.state;
    const { rows, total, warnings } = await predictRowsOf(await this.table.read(csv, model), model, {
      lines: pairsOf(ranges),
    });
    this.rows = rows;
    const leaves = new Set(rows.flatMap(({ arrivals }) => arrivals.map(({ leaf }) => leaf)));
    const cutShort = `Only the first ${formatCount(rows.length)} of ${formatCount(total)} rows were predicted. "Predict file..." predicts them all.`;
    return {
      rows: rows.length,
      wrong: rows.filter((row) => row.wrong).length,
      width: rows.reduce((widest, row) => Math.max(widest, widthOf(this.shortLabel(row))), 0),
      paths: [...leaves].slice(0, MOST_PATHS).map((leaf) => this.state.tree.pathOf(leaf)),
      warnings: [...(total > rows.length ? [cutShort] : []), ...warnings.map(({ message }) => message)],
    };
  }

  labels({ first, last }: LineRange): RowLabel[] {
    return this.rows
      .filter(({ line }) => line >= first && line <= last)
      .map((row) => ({ line: row.line, text: this.shortLabel(row), wrong: row.wrong }));
  }

  explain(line: number): RowExplanation | undefined {
    const row = this.rows.find((each) => each.line <= line && line <= each.lastLine);
    if (!row) return undefined;
    const { model, tree, predictor } = this.state;
    const conditions = row.arrivals.length === 1 ? ruleLines(model, tree, row.arrivals[0].leaf) : [];
    const details: RowExplanation['details'] = [
      ['Rule:', ...(conditions.length > 1 ? conditions : [row.rule])],
    ];
    if (row.actual !== undefined) {
      const actual = typeof row.actual === 'number' ? formatExact(row.actual) : row.actual;
      details.unshift([row.wrong ? 'Wrong:' : 'Actual:', row.wrong ? `this row says ${actual}` : actual]);
    }
    for (const note of row.notes) details.push(['Note:', note]);
    const change = smallestChange(model, predictor, (column) => row.values[column]);
    if (change) details.push(['Smallest change:', describeChange(model, change)]);
    const headline = `${model.columns[model.target].name}: ${this.answer(row)}`;
    return { headline, details, paths: row.paths };
  }

  /** For a file that the editor cannot annotate. */
  list(): string {
    const describe = (row: PredictedRow): string =>
      [`Line ${row.line}: ${this.label(row)}`, row.rule, ...row.notes].join('\n    ');
    return `${this.rows.map(describe).join('\n')}\n`;
  }

  /** A class with its confidence, or a mean with the standard deviation of its leaf. */
  private answer(row: PredictedRow): string {
    const { model } = this.state;
    const answer = describeAnswer(model, row);
    if (model.task === 'classification' || row.arrivals.length > 1) return answer;
    return `${answer} ± ${formatNumber(Math.sqrt(model.trees[0].stats.impurity[row.arrivals[0].leaf]))}`;
  }

  private label(row: PredictedRow): string {
    const answer = this.answer(row);
    const text = row.wrong ? `✗ ${answer}, not ${row.actual}` : answer;
    return `${text}${row.notes.length > 0 ? ' *' : ''}`.replace(/\s+/g, ' ');
  }

  private shortLabel(row: PredictedRow): string {
    const characters = [...this.label(row)];
    return characters.length > LONGEST_LABEL
      ? `${characters.slice(0, LONGEST_LABEL - 1).join('')}…`
      : characters.join('');
  }
}

/** East Asian characters and emoji take two columns. */
function widthOf(text: string): number {
  return text.replace(/[\u2e80-\u{10ffff}]/gu, '  ').length;
}
