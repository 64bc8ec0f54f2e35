import type { Answer } from '../model/answer';
import { answersFor } from '../model/ensemble';
import { classesOf, splitColumns, type Model } from '../model/model';
import { Predictor, type Prediction } from '../model/predictor';
import type { Tree } from '../model/tree';
import { predictionRule, rowNotes } from '../present/explain';
import { ensembleNotes, ensembleRule } from '../present/libraries/outputs';
import type { ColumnSchema } from '../table/columnSchema';
import type { Table } from '../table/table';

/** Predicts and explains the rows of a table that is in a model's columns. */
export class RowPredictor {
  readonly tree: Tree;
  readonly columns: ColumnSchema[];
  private readonly predictor: Predictor;
  private readonly values: Float64Array[];
  private readonly rules = new WeakMap<Prediction, string>();
  /** For a model of many trees, whose rows arrive at no one leaf. */
  private readonly ensemble?: { answerOf: (row: number) => Answer; asked: number[] };
  private row = 0;
  private readonly valueAt = (column: number): number => this.values[column][this.row];

  constructor(
    private readonly model: Model,
    table: Table,
  ) {
    this.tree = model.trees[0];
    this.predictor = new Predictor(this.tree);
    this.columns = table.columns.map(({ schema }) => schema);
    this.values = table.columns.map(({ values }) => values);
    this.ensemble = model.combine && { answerOf: answersFor(model, this.values), asked: splitColumns(model) };
  }

  predict(row: number): Prediction {
    if (this.ensemble) return { ...this.ensemble.answerOf(row), arrivals: [] };
    this.row = row;
    return this.predictor.predict(this.valueAt);
  }

  /** The class, or the exact mean. */
  answer({ value }: Prediction): string | number {
    return this.model.task === 'regression' ? value : classesOf(this.model)[value];
  }

  /** The row's own target, coded; NaN if it has none. */
  actual(row: number): number {
    return this.values[this.model.target].at(row) ?? NaN;
  }

  /** Whether the row has a class, and it is not the predicted one. */
  isWrong(row: number, predicted: number): boolean {
    const actual = this.actual(row);
    return this.model.task === 'classification' && !Number.isNaN(actual) && actual !== predicted;
  }

  explain(row: number, prediction: Prediction): { rule: string; notes: string[] } {
    const { model, tree, rules, ensemble } = this;
    this.row = row;
    if (ensemble) {
      return {
        rule: ensembleRule(model),
        notes: ensembleNotes(model, ensemble.asked, this.valueAt, this.columns),
      };
    }
    const rule = rules.get(prediction) ?? predictionRule(model, tree, prediction);
    rules.set(prediction, rule);
    return { rule, notes: rowNotes(model, tree, prediction, this.valueAt, this.columns) };
  }
}
