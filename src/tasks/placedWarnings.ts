import { locateHeaders } from '../formats/csv/locate';
import { trainingOf } from '../model/model';
import type { Job } from './api/job';
import { requireTrainingFile } from './api/treeState';

/** Characters of a line, which counts from 1. */
interface Place {
  line: number;
  start: number;
  end: number;
}

export interface PlacedWarning {
  code: string;
  message: string;
  /** False for a note on how the file was read. */
  serious: boolean;
  /** The column whose removal is the cure. */
  leaveOut?: string;
  places: Place[];
}

const NOTES = ['merged-labels', 'missing-mark', 'no-header', 'title-rows', 'header-rows', 'missing-word'];
const END_OF_LINE = 2 ** 30;

/** The model's warnings, each at the header cell or lines that it concerns. */
export async function placeWarnings(job: Job): Promise<PlacedWarning[]> {
  const { warnings, columns, target } = job.model;
  const { options, data } = trainingOf(job.model);
  const source = await job.linked(data.path);
  await requireTrainingFile(job.model, source);
  const headers = await locateHeaders(source, options);
  const wholeLine = (line: number): Place => ({ line: Math.max(1, line), start: 0, end: END_OF_LINE });
  return warnings.map(({ code, message, column, lines = [] }) => {
    const header = headers.get(column ?? columns[target].name) ?? wholeLine(1);
    const leaveOut = code === 'leakage' ? column : undefined;
    const places = lines.length > 0 && leaveOut === undefined ? lines.map(wholeLine) : [header];
    return { code, message, serious: !NOTES.includes(code), leaveOut, places };
  });
}
