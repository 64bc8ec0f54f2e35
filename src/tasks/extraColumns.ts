import { InputError } from '../base/errors';
import { Contributor } from '../explain/contributions/contributions';
import { outputBehind } from '../model/ensemble';
import { classesOf, type Model } from '../model/model';
import { mainLeaf, type Prediction } from '../model/predictor';
import { segmentName, singleTree } from '../model/segmentNames';
import { predictionRule } from '../present/explain';
import type { Table } from '../table/table';
import type { RowPredictor } from './rowPredictor';

/** What a file's predictions can have besides the answer. Rows are asked for in order. */
export interface Extra {
  /** Of its columns in a CSV. */
  names: string[];
  cells(row: number, prediction: Prediction): (string | number)[];
  /** Whether rows that share a prediction share these cells. */
  byPrediction?: true;
  /** What it adds to a row's JSON. */
  fields?(row: number, prediction: Prediction): object;
}

export type ExtraName = 'segment' | 'rule' | 'probabilities' | 'contributions';

export const EXTRAS: Record<ExtraName, (model: Model, table: Table, predictor: RowPredictor) => Extra> = {
  segment(model) {
    const tree = singleTree(model, 'A segment');
    return {
      names: ['segment'],
      byPrediction: true,
      cells: (_, { arrivals }) => [segmentName(tree, mainLeaf(arrivals))],
    };
  },
  rule(model) {
    const tree = singleTree(model, 'A rule');
    return {
      names: ['rule'],
      byPrediction: true,
      cells: (_, prediction) => [predictionRule(model, tree, prediction, 'full')],
    };
  },
  probabilities(model) {
    if (model.task === 'regression')
      throw new InputError('usage', 'Probabilities need classes, and this model predicts a number.');
    const names = classesOf(model).map((label) => `probability of ${label}`);
    return { names, byPrediction: true, cells: (_, { probabilities }) => probabilities };
  },
  contributions: contributionColumns,
};

/** Contributions are worked out for this many numbers at a time, since rows share much of the work. */
const BLOCK_CELLS = 2 ** 19;

function contributionColumns(model: Model, table: Table, predictor: RowPredictor): Extra {
  const width = model.columns.length;
  const used = [...model.columns.keys()].filter((column) => model.columns[column].used);
  const names = used.map((column) => model.columns[column].name);
  const values = table.columns.map((column) => column.values);
  const contributors = new Map<number, Contributor>();
  /** By row: its base, then each used column's amount. */
  const block = new Map<number, number[]>();

  function fill(from: number): void {
    const rowsByOutput = new Map<number, number[]>();
    for (let row = from; row < Math.min(table.rowCount, from + BLOCK_CELLS / width); row++) {
      const output = outputBehind(model, predictor.predict(row).value);
      (rowsByOutput.get(output) ?? rowsByOutput.set(output, []).get(output))?.push(row);
    }
    block.clear();
    for (const [output, rows] of rowsByOutput) {
      const contributor = contributors.get(output) ?? new Contributor(model, output);
      contributors.set(output, contributor);
      const { base, amounts } = contributor.of(values, rows);
      rows.forEach((row, at) =>
        block.set(row, [base, ...used.map((column) => amounts[at * width + column])]),
      );
    }
  }

  const cells = (row: number): number[] => block.get(row) ?? (fill(row), block.get(row) as number[]);
  return {
    names: ['base', ...names.map((name) => `contribution of ${name}`)],
    cells,
    fields(row) {
      const [base, ...amounts] = cells(row);
      return { base, contributions: Object.fromEntries(names.map((name, at) => [name, amounts[at]])) };
    },
  };
}

/** Those that a model can give. */
export function extrasOffered({ task, combine }: Model): ExtraName[] {
  return (Object.keys(EXTRAS) as ExtraName[]).filter((name) =>
    name === 'probabilities' ? task === 'classification' : name === 'contributions' || !combine,
  );
}
