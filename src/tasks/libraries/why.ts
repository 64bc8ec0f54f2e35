import { Contributor } from '../../explain/contributions/contributions';
import { spreadOf } from '../../explain/overview/overview';
import type { Answer } from '../../model/answer';
import {
  answerOfRaw,
  answersFor,
  combineOf,
  Ensemble,
  outputBehind,
  termsFor,
  type Term,
} from '../../model/ensemble';
import type { Model } from '../../model/model';
import { Predictor } from '../../model/predictor';
import { describeAnswer } from '../../present/explain';
import { scaleOf } from '../../present/libraries/outputs';
import type { Why } from '../../present/libraries/protocol';
import { formatValue } from '../../present/numbers';
import type { ColumnSchema } from '../../table/columnSchema';

const LEADING_TREES = 5;

/** One row's answer, and what each tree that bears on it adds. */
export interface RowAccount {
  answer: Answer;
  why: Why;
  terms: Term[];
}

/** Explains single rows. What it prepares for a model serves every row after the first. */
export class Explainer {
  private readonly ensemble: Ensemble | undefined;
  private readonly byOutput = new Map<number, { contributor: Contributor; terms: Term[]; means: number[] }>();

  constructor(private readonly model: Model) {
    this.ensemble = model.combine && new Ensemble(model);
  }

  /** `row` is by the model's column, and `columns` has the labels of the row's own table. */
  explain(row: readonly number[], columns: readonly ColumnSchema[], title: string): RowAccount {
    const { model, ensemble } = this;
    const values = row.map((value) => Float64Array.of(value));
    const answer = ensemble
      ? answerOfRaw(model, [...ensemble.raw(values, 0, 1)])
      : answersFor(model, values)(0);
    const output = outputBehind(model, answer.value);
    const { contributor, terms, means } = this.preparedFor(output);
    const { base, amounts } = contributor.of(values, [0]);
    const parts = columns
      .map((column, index) => ({ column, index, amount: amounts[index] }))
      .filter(({ amount }) => amount !== 0)
      .sort((a, b) => Math.abs(b.amount) - Math.abs(a.amount))
      .map(({ column, index, amount }) => ({
        name: column.name,
        value: formatValue(column, row[index]),
        amount,
      }));

    const running = [combineOf(model).base[output]];
    const lifts = terms.map(({ index, tree, values: added }, place) => {
      const { arrivals } = new Predictor(tree).predict((column) => row[column]);
      const amount = arrivals.reduce((total, { leaf, share }) => total + share * added[leaf], 0);
      running.push(running[place] + amount);
      return { tree: index, lift: amount - means[place] };
    });
    const leading = lifts.sort((a, b) => Math.abs(b.lift) - Math.abs(a.lift)).slice(0, LEADING_TREES);
    const why: Why = {
      title,
      answer: describeAnswer(model, answer),
      scale: scaleOf(model, output),
      base,
      total: running[terms.length],
      parts,
      row: row.map((value) =>
        Number.isNaN(value) ? null : Math.max(-Number.MAX_VALUE, Math.min(Number.MAX_VALUE, value)),
      ),
      trees: model.combine && { running, leading },
    };
    return { answer, why, terms };
  }

  private preparedFor(output: number): { contributor: Contributor; terms: Term[]; means: number[] } {
    let prepared = this.byOutput.get(output);
    if (!prepared) {
      const terms = termsFor(this.model, output);
      const means = terms.map((term) => spreadOf(term).mean);
      this.byOutput.set(
        output,
        (prepared = { contributor: new Contributor(this.model, output), terms, means }),
      );
    }
    return prepared;
  }
}

const explainers = new WeakMap<Model, Explainer>();

export function explainerFor(model: Model): Explainer {
  if (!explainers.has(model)) explainers.set(model, new Explainer(model));
  return explainers.get(model) as Explainer;
}
