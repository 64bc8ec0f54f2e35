import { join } from 'node:path';
import type { TrainOptions } from '../../base/options';
import { packShoots } from '../../explain/ladder';
import type { ModelEdit, RowSelection } from '../../explain/types';
import type { CsvSource } from '../../formats/csv/source';
import type { ExportRequest } from '../../formats/exportFormats';
import type { Evaluation } from '../../model/evaluation';
import type { Model } from '../../model/model';
import type { NodePath } from '../../model/tree';
import type { Outcome } from '../../present/retraining';
import { headlineOf } from '../../present/scores';
import { ANALYSIS_TASKS } from '../analyses/analysisTasks';
import { DEBUG_TASKS } from '../debugging/debugTasks';
import { editedModel, editsOf, keepEdits, type Edited } from '../edits';
import {
  evaluatedCsv,
  evaluateLinked,
  evaluationOn,
  stateOfFile,
  withEvaluation,
  withFileStates,
  withoutEvaluation,
} from '../evaluate';
import { extrasOffered, type ExtraName } from '../extraColumns';
import { findRow } from '../findRow';
import { LIBRARY_TASKS } from '../libraries/libraryTasks';
import { placeWarnings } from '../placedWarnings';
import { predictFile, preparePredictions } from '../predictFile';
import { missingColumns } from '../predictRows';
import { refresh } from '../refresh';
import { explainRow, labelRows, listRows } from '../rowLabels';
import { rowPage, rowsAsCsv, selectedIn } from '../rows';
import { surveyColumns } from '../survey';
import { train } from '../train';
import { betterTree } from './betterTree';
import type { Job } from './job';
import { isTrainingFile, type CsvInput } from './treeState';

/** What the extension host knows of a model, which it never parses. */
export interface ModelSummary extends Outcome, Edited {
  nodes: number;
  warnings: number;
}

interface TrainingPlace {
  /** How the model is to name its training file. */
  link: string;
  /** The file's stamp, under which the table is kept for the jobs to come. */
  stamp?: string;
  threads?: number;
}

/**
 * All that the extension, the command line and the debugger can ask for. A task names its inputs in its arguments,
 * and relies on no earlier call but the one that gave the model. To cross threads, what it takes and gives is plain data.
 */
export const TASKS = {
  setModel: ({ state }: Job, model: string | Model) => state.setModel(model),
  modelText: ({ state }: Job) => state.current.text,
  summary: ({ model }: Job) => summarize(model),
  loadData: async (job: Job) => void (await job.data()),
  isTrainingFile: ({ model }: Job, source: CsvSource) => isTrainingFile(model, source),
  placedWarnings: placeWarnings,

  survey: (_: Job, source: CsvSource, options: TrainOptions) => surveyColumns(source, options),
  train: async (
    job: Job,
    source: CsvSource,
    options: TrainOptions,
    { link, stamp, threads }: TrainingPlace,
  ) => {
    const { model, table, timings } = await train(source, options, {
      dataPath: link,
      threads,
      onProgress: ({ message, fraction }) => job.progress(message, fraction),
    });
    job.state.setModel(model);
    if (stamp !== undefined) job.state.keepData(model, stamp, source, table);
    return { summary: summarize(model), timings };
  },

  inspect: (job: Job, path: NodePath) => job.search((inspector, model) => inspector.report(model, path)),
  picture: (job: Job, path: NodePath, column: number) =>
    job.search((inspector, model) => inspector.picture(model, path, column)),
  shoots: (job: Job) => job.search((inspector, model) => packShoots(inspector.shoots(model))),
  betterTree,
  /** The text of the edited model. */
  edit: async (job: Job, edit: ModelEdit) => job.state.propose(await editedModel(job, edit)),
  refresh,
  /** Makes the edits of the tree that this one replaces. */
  keepEdits: async (job: Job, before: Edited) => {
    const { model, ...outcome } = await keepEdits(job, before);
    job.state.setModel(model);
    return { ...outcome, summary: summarize(model), text: job.state.current.text };
  },

  evaluate: evaluateLinked,
  /** The text of the model with an evaluation saved in it, or with that on a file done again or removed. */
  keepEvaluation: ({ state, model }: Job, evaluation: Evaluation) =>
    state.propose(withEvaluation(model, evaluation)),
  evaluateAgain: async (job: Job, link: string) => {
    const { evaluation } = await evaluateLinked(job, await evaluatedCsv(job, link), link);
    return job.state.propose(withEvaluation(job.model, evaluation));
  },
  removeEvaluation: ({ state, model }: Job, link: string) => state.propose(withoutEvaluation(model, link)),
  evaluatedFile: (job: Job, link: string) => stateOfFile(job, evaluationOn(job.model, link)),
  rows: async (job: Job, selection: RowSelection, offset: number, limit: number) => {
    const { data, rows } = await selectedIn(job, selection);
    return rowPage(data, job.model, rows, offset, limit);
  },
  rowsAsCsv: async (job: Job, selection: RowSelection) => {
    const { data, rows } = await selectedIn(job, selection);
    return rowsAsCsv(data, rows);
  },

  extrasOffered: ({ model }: Job) => extrasOffered(model),
  findRow,

  missingColumns: ({ model }: Job, { source, ...options }: CsvInput) =>
    missingColumns(source, model, options),
  labelRows,
  listRows,
  explainRow,
  /** Streams, which cannot leave their thread. */
  predictions: (job: Job, { source, ...options }: CsvInput) =>
    preparePredictions(source, job.model, options, job.reporting('Predicting')),
  predictFile: (job: Job, { source, ...options }: CsvInput, path: string, extras?: ExtraName[]) =>
    predictFile(source, job.model, path, options, job.reporting(''), extras),

  export: async (job: Job, request: ExportRequest) => {
    // Loaded on first use, so that every other command starts sooner.
    const { exportTree } = await import('../export');
    return exportTree(await withFileStates(job), request, join(__dirname, '..'));
  },
  ...ANALYSIS_TASKS,
  ...DEBUG_TASKS,
  ...LIBRARY_TASKS,
};

function summarize(model: Model): ModelSummary {
  const {
    columns,
    target,
    warnings,
    training,
    trees: [tree],
  } = model;
  const { estimate, score = estimate } = training ?? {};
  return {
    target: columns[target].name,
    leaves: tree.leaves[0],
    score: score && headlineOf(score),
    ...editsOf(model),
    nodes: tree.size,
    warnings: warnings.length,
  };
}
