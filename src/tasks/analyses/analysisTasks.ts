import { isDeepStrictEqual } from 'node:util';
import type { Warning } from '../../base/warning';
import type { RowPage } from '../../explain/types';
import type { Model } from '../../model/model';
import type { Analysis, RowPick } from '../../present/analyses/analysis';
import type { Job } from '../api/job';
import type { CsvInput, TreeState } from '../api/treeState';
import { rowPage, rowsAsCsv } from '../rows';
import { studyErrors, type ErrorRequest } from './errorStudy';
import { studyDiff, studyDrift, studyImportance, studyStability, type OtherModel } from './studies';
import type { Study } from './study';

export type AnalysisRequest =
  | ({ kind: 'errors' } & ErrorRequest)
  | { kind: 'drift'; csv: CsvInput }
  | { kind: 'diff'; other: OtherModel; csv?: CsvInput }
  | { kind: 'stability'; csv?: undefined }
  | { kind: 'importance'; csv?: CsvInput };

/** Each tree's latest study, kept while the user looks through its rows. */
const latest = new WeakMap<TreeState, { request: AnalysisRequest; model: Model; study: Study }>();

function run(job: Job, request: AnalysisRequest): Promise<Study> {
  switch (request.kind) {
    case 'errors':
      return studyErrors(job, request);
    case 'drift':
      return studyDrift(job, request.csv);
    case 'diff':
      return studyDiff(job, request.other, request.csv);
    case 'stability':
      return studyStability(job);
    case 'importance':
      return studyImportance(job, request.csv);
  }
}

async function studyAnew(job: Job, request: AnalysisRequest): Promise<Study> {
  latest.delete(job.state);
  const study = await run(job, request);
  latest.set(job.state, { request, model: study.grown ?? job.model, study });
  return study;
}

async function fileOf(job: Job, request: AnalysisRequest): Promise<NonNullable<Study['file']>> {
  const kept = latest.get(job.state);
  const isKept = kept?.model === job.model && isDeepStrictEqual(kept.request, request);
  const { file } = isKept ? kept.study : await studyAnew(job, request);
  if (!file) throw new Error('This analysis has no file of its own.');
  return file;
}

export const ANALYSIS_TASKS = {
  /** An analysis of errors leaves its own tree as the model, as training does. */
  async analyse(job: Job, request: AnalysisRequest): Promise<{ analysis: Analysis; warnings: Warning[] }> {
    const { analysis, warnings, grown } = await studyAnew(job, request);
    if (grown) job.state.setModel(grown);
    return { analysis, warnings };
  },
  async analysedRows(
    job: Job,
    request: AnalysisRequest,
    pick: RowPick,
    offset: number,
    limit: number,
  ): Promise<RowPage> {
    const { data, model, rowsOf, describe } = await fileOf(job, request);
    const rows = rowsOf(pick);
    const page = await rowPage(data, model, { rows }, offset, limit);
    return { ...page, rows: page.rows.map((row, at) => ({ ...row, ...describe?.(rows[offset + at]) })) };
  },
  async analysedRowsAsCsv(job: Job, request: AnalysisRequest, pick: RowPick): Promise<string> {
    const { data, rowsOf } = await fileOf(job, request);
    return rowsAsCsv(data, { rows: rowsOf(pick) });
  },
};
