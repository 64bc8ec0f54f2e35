import { join } from 'node:path';
import type { TrainOptions } from '../../base/options';
import { packShoots } from '../../explain/ladder';
import type { RowSelection, TreeEdit } from '../../explain/types';
import type { CsvSource } from '../../formats/csv/source';
import type { ExportRequest } from '../../formats/exportFormats';
import type { NodePath, Tree } from '../../model/tree';
import type { Outcome } from '../../present/retraining';
import { debugMethods } from '../debugging/methods';
import { exportTree } from '../export';
import { predictFile } from '../predictFile';
import { missingColumns } from '../predictRows';
import { surveyColumns } from '../survey';
import { train } from '../train';
import { placeWarnings } from './placedWarnings';
import { PredictedRows, type LineRange } from './predictedRows';
import { RowLists } from './rowLists';
import { changeBetween } from './textChange';
import type { CsvInput, TreeState } from './treeState';
import type { Withdrawal } from './withdrawal';

/** What the extension host knows of a model, which it never parses. */
export interface ModelSummary extends Outcome {
  options: TrainOptions;
  nodes: number;
  warnings: number;
}

export interface ModelSize {
  bytes: number;
  leaves: number;
}

export interface Trained {
  text: string;
  size: ModelSize;
  summary: ModelSummary;
}

export type WorkerService = ReturnType<typeof createService>;

/** Everything that a worker can be asked. */
// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- WorkerService is derived from it.
export function createService(state: TreeState) {
  const predicted = new PredictedRows(state);
  const lists = new RowLists(state);
  return {
    setModel: (text: string) => state.setText(text),
    setData: (source: CsvSource) => state.setSource(source),
    loadData: async () => void (await state.data()),
    isTrainingFile: (source: CsvSource) => state.isTrainingFile(source),
    summary: () => summarize(state),
    placedWarnings: () => placeWarnings(state),

    survey: (source: CsvSource, options: TrainOptions) => surveyColumns(source, options),
    train: async (source: CsvSource, options: TrainOptions, dataPath: string): Promise<Trained> => {
      const { model, table } = await train(source, options, { dataPath, onProgress: state.onProgress });
      state.setTrained(model, source, table);
      return { text: state.text, size: sizeOf(state.tree, state.text), summary: summarize(state) };
    },

    inspect: (path: NodePath, withdrawal: Withdrawal) =>
      state.search(withdrawal, (inspector, model) => inspector.report(model, path)),
    picture: (path: NodePath, column: number, withdrawal: Withdrawal) =>
      state.search(withdrawal, (inspector, model) => inspector.picture(model, path, column)),
    shoots: (withdrawal: Withdrawal) =>
      state.search(withdrawal, (inspector, model) => packShoots(inspector.shoots(model))),
    edit: async (edit: TreeEdit) => {
      const model = (await state.data()).inspector.edit(state.model, edit);
      const text = state.propose(model);
      return { change: changeBetween(state.text, text), size: sizeOf(model.trees[0], text) };
    },

    evaluate: (csv: CsvInput) => lists.evaluate(csv),
    rows: (selection: RowSelection, offset: number, limit: number) => lists.page(selection, offset, limit),
    rowsAsCsv: (selection: RowSelection) => lists.asCsv(selection),

    missingColumns: ({ source, encoding }: CsvInput) => missingColumns(source, state.model, { encoding }),
    predictRows: (csv: CsvInput, ranges: LineRange[]) => predicted.predict(csv, ranges),
    predictedLabels: (range: LineRange) => predicted.labels(range),
    explainPredicted: (line: number) => predicted.explain(line),
    listPredicted: () => predicted.list(),
    predictFile: async ({ source, encoding }: CsvInput, path: string) => {
      const { rows, warnings } = await predictFile(source, state.model, path, { encoding }, (fraction) =>
        state.onProgress({ message: '', fraction }),
      );
      return { rows, warnings: warnings.map(({ message }) => message) };
    },

    export: (request: ExportRequest) => exportTree(state.model, request, join(__dirname, '..')),
    ...debugMethods(state),
  };
}

function sizeOf(tree: Tree, text: string): ModelSize {
  return { bytes: Buffer.byteLength(text), leaves: tree.leaves[0] };
}

function summarize({ model, tree }: TreeState): ModelSummary {
  const { columns, target, warnings } = model;
  const { score, options = {} } = model.training ?? {};
  return {
    target: columns[target].name,
    leaves: tree.leaves[0],
    score: score && { metric: score.metric, value: score.value },
    options,
    nodes: tree.size,
    warnings: warnings.length,
  };
}
