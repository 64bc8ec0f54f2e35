import { InputError } from '../../base/errors';
import { smallestChange } from '../../explain/counterfactual';
import { answerAt } from '../../model/answer';
import { splitColumns, type Model } from '../../model/model';
import type { Split } from '../../model/node';
import { branchShare, type Prediction, type Predictor, type RowValues } from '../../model/predictor';
import { branchOf, SPREAD } from '../../model/route';
import type { Tree } from '../../model/tree';
import { branchCondition, oneLine, questionOf } from '../../present/conditions';
import { answerLabel, describeAnswer, gapAt, gapNote, rowNotes } from '../../present/explain';
import { describeChange } from '../../present/explainChange';
import { plainCut } from '../../present/libraries/cuts';
import {
  countOf,
  DAY_MS,
  formatAmount,
  formatCount,
  formatCut,
  formatNumber,
  formatPercent,
  formatValue,
} from '../../present/numbers';
import { outlineOf } from '../../present/outline';
import { formatSeconds } from '../../present/times';
import type { ColumnSchema } from '../../table/columnSchema';
import { isTime, kindOfValue } from '../../table/reading';
import { readTyped } from '../../table/typedValue';
import type { PredictedRow } from '../predictRows';
import type { Debuggee, Exception, Picture, Variable } from './debuggee';
import { nodeVariables } from './nodeVariables';

export interface RowsToDebug {
  rows: Pick<PredictedRow, 'line' | 'cells' | 'values' | 'actual'>[];
  header: string[];
  /** The model's columns, with the rows' unseen levels after its own. */
  columns: ColumnSchema[];
}

/** Walks rows from the root to their leaves. A row that is spread visits each of its branches in turn. */
export class PredictionRun implements Debuggee {
  private readonly tree: Tree;
  private row = 0;
  /** The nodes that the row reaches, in tree order, and which of them is current. */
  private visits: number[] = [];
  private visit = 0;
  private prediction: Prediction;
  /** By row, its values since the user changed one. */
  private readonly changed = new Map<number, number[]>();
  private readonly values: RowValues = (column) => this.rowValues[column];

  constructor(
    private readonly model: Model,
    private readonly predictor: Predictor,
    private readonly input: RowsToDebug,
    /** The columns that can be changed. */
    private readonly asked = splitColumns(model),
  ) {
    this.tree = predictor.tree;
    this.prediction = this.route();
  }

  get outline(): string {
    return outlineOf(this.model, this.tree);
  }

  /** The present row, with what the user has changed. */
  get rowValues(): number[] {
    return this.changed.get(this.row) ?? this.input.rows[this.row].values;
  }

  get node(): number {
    return this.visits[this.visit];
  }

  get status(): string {
    const { rows } = this.input;
    const place = rows.length > 1 ? ` (${formatCount(this.row + 1)} of ${formatCount(rows.length)})` : '';
    return `Line ${rows[this.row].line}${place}`;
  }

  get remark(): string | undefined {
    if (!this.isDone) return undefined;
    const facts = this.resultVariables().map(({ name, value }) => `\n  ${name}: ${oneLine(value)}`);
    return this.status + facts.join('');
  }

  private get isDone(): boolean {
    return this.visit === this.visits.length - 1;
  }

  step(direction: 1 | -1): boolean {
    if (this.visit + direction in this.visits) {
      this.visit += direction;
      return true;
    }
    if (!(this.row + direction in this.input.rows)) return false;
    this.row += direction;
    this.prediction = this.route();
    this.visit = direction > 0 ? 0 : this.visits.length - 1;
    return true;
  }

  /** Over is the next node, as a question has nothing inside it. Out is the row's answer, or from there the next row. */
  goal(motion: 'over' | 'out'): () => boolean {
    return motion === 'over' || this.isDone ? () => true : () => this.isDone;
  }

  exception(): Exception | undefined {
    const split = this.tree.split(this.node);
    if (split) {
      const name = gapAt(split, this.values(split.column));
      return name && { name, text: this.noteAt(split) ?? '' };
    }
    const { actual } = this.input.rows[this.row];
    const predicted = answerLabel(this.model, this.prediction);
    const wrong = this.isDone && typeof actual === 'string' && actual !== predicted;
    return wrong ? { name: 'wrong', text: `Predicted ${predicted}, but the row says ${actual}.` } : undefined;
  }

  lineage(): number[] {
    return this.tree.lineage(this.node);
  }

  frameName(node: number): string {
    const split = this.tree.split(node);
    return split
      ? questionOf(this.model, split)
      : `→ ${describeAnswer(this.model, answerAt(this.tree, node))}`;
  }

  scopes(node: number): Map<string, () => Variable[]> {
    const { cells } = this.input.rows[this.row];
    return new Map([
      ['Step', () => this.stepVariables(node)],
      ['Row', () => this.rowVariables()],
      ['Node', () => nodeVariables(this.model, this.tree, node)],
      [
        'Line in the file',
        () => this.input.header.map((name, index) => ({ name, value: cells[index] ?? '' })),
      ],
    ]);
  }

  setValue(name: string, text: string): string {
    const index = this.input.columns.findIndex((column) => column.name === name);
    const column = this.input.columns[index];
    const value =
      text.trim() === 'missing' && !column.levels?.includes('missing') ? NaN : readTyped(column, text);
    if (value === undefined) throw new InputError('usage', `"${text}" is not ${kindOfValue(column)}.`);
    if (column.levels && value === column.levels.length) {
      this.input.columns[index] = { ...column, levels: [...column.levels, text.trim()] };
    }
    const wasDone = this.isDone;
    const before = this.visits.slice(0, this.visit + 1);
    this.changed.set(this.row, this.rowValues.with(index, value));
    this.prediction = this.route();
    // A row that had its answer gets the new one. Any other stays put, or steps to where its path now differs.
    const fork = before.findIndex((node, visit) => node !== this.visits[visit]);
    if (wasDone || fork >= this.visits.length) this.visit = this.visits.length - 1;
    else if (fork >= 0) this.visit = fork;
    return formatValue(this.input.columns[index], value);
  }

  reset(): void {
    this.changed.clear();
    this.visit = 0;
    this.prediction = this.route();
  }

  picture(): Picture {
    const ends = this.isDone ? this.prediction.arrivals.map(({ leaf }) => leaf) : [this.node];
    return { paths: ends.map((node) => this.tree.pathOf(node)) };
  }

  private route(): Prediction {
    const prediction = this.predictor.predict(this.values);
    const visits = new Set<number>();
    for (const { leaf } of prediction.arrivals) {
      for (let node = leaf; node >= 0 && !visits.has(node); node = this.tree.parent[node]) visits.add(node);
    }
    this.visits = [...visits].sort((a, b) => a - b);
    return prediction;
  }

  private noteAt(split: Split): string | undefined {
    return gapNote(this.model, split, this.values(split.column), this.input.columns[split.column]);
  }

  private cell(index: number): Variable {
    const column = this.input.columns[index];
    return { name: column.name, value: formatValue(column, this.values(index)), editable: true };
  }

  private rowVariables(): Variable[] {
    return this.asked.map((column) => this.cell(column));
  }

  private stepVariables(node: number): Variable[] {
    const { tree } = this;
    const split = tree.split(node);
    const spread = tree.lineage(node).filter((step) => {
      const above = step > 0 && tree.split(tree.parent[step]);
      return above && branchOf(above, this.values(above.column)) === SPREAD;
    });
    const share = spread.reduce((product, step) => product * branchShare(tree, step), 1);
    const variables = split ? this.testVariables(split) : this.isDone ? this.resultVariables() : [];
    if (spread.length === 0) return variables;
    const leaf = split
      ? []
      : [{ name: 'This leaf', value: describeAnswer(this.model, answerAt(tree, node)) }];
    return [...variables, ...leaf, { name: 'Share of the row here', value: formatPercent(share) }];
  }

  private testVariables(split: Split): Variable[] {
    const value = this.values(split.column);
    const note = this.noteAt(split);
    const variables = [
      { name: 'Test', value: questionOf(this.model, split) },
      this.cell(split.column),
      { name: 'Takes', value: note ?? branchCondition(this.model, split, branchOf(split, value)) },
    ];
    if (note || split.threshold === undefined) return variables;
    const column = this.model.columns[split.column];
    return [...variables, { name: 'From the cut', value: describeDistance(column, value, split.threshold) }];
  }

  private resultVariables(): Variable[] {
    const { model, tree, prediction, values } = this;
    const { actual } = this.input.rows[this.row];
    const change = smallestChange(model, this.predictor, values);
    const own = typeof actual === 'number' ? formatAmount(model, actual) : actual;
    const notes = rowNotes(model, tree, prediction, values, this.input.columns);
    return [
      { name: 'Prediction', value: describeAnswer(model, prediction) },
      ...(own === undefined ? [] : [{ name: 'Actual', value: own + (this.exception() ? ' (differs)' : '') }]),
      { name: 'Smallest change', value: change ? describeChange(model, change) : 'none found' },
      ...notes.map((value, index) => ({ name: `Note ${index + 1}`, value })),
    ];
  }
}

function describeDistance(column: ColumnSchema, value: number, threshold: number): string {
  const isDate = column.type === 'date';
  // A cut between two days shows as the earlier one.
  const plain = column.rounded ? plainCut(threshold).at : threshold;
  const cut = isDate && !column.hasTime ? Math.floor(threshold / DAY_MS) * DAY_MS : plain;
  const shown = formatCut(column, threshold);
  if (column.steps) return `${value <= cut ? 'at or below' : 'above'} ${shown}`;
  if (value === cut) return `exactly on ${shown}`;
  const distance = Math.abs(value - cut);
  return isDate
    ? `${countOf(distance / DAY_MS, 'day')} ${value < cut ? 'before' : 'after'} ${shown}`
    : `${isTime(column) ? formatSeconds(distance, 'duration') : formatNumber(distance)} ${value < cut ? 'below' : 'above'} ${shown}`;
}
