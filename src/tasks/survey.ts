import type { TrainOptions } from '../base/options';
import { Conventions } from '../formats/csv/columns/conventions';
import { LabelCollector } from '../formats/csv/columns/labelCollector';
import { codeLevels } from '../formats/csv/columns/levels';
import { inferTask, likeliestTarget } from '../formats/csv/columns/target';
import { ValueCollector } from '../formats/csv/columns/valueCollector';
import { DataRows } from '../formats/csv/dataRows';
import { draftColumns } from '../formats/csv/draft';
import { nameFinder } from '../formats/csv/layout/names';
import type { CsvFile } from '../formats/csv/layout/open';
import { openTrainingCsv } from '../formats/csv/readTable';
import type { Records } from '../formats/csv/records';
import { requireTwoColumns } from '../formats/csv/roles';
import type { CsvSource } from '../formats/csv/source';
import { identifierReason } from '../formats/csv/usage';
import type { Task } from '../model/model';
import type { ColumnSchema } from '../table/columnSchema';

const EXAMPLES = 4;
const CELLS_SURVEYED = 100_000;

export interface SurveyedColumn {
  name: string;
  type: ColumnSchema['type'];
  /** Its first few different values. */
  examples: string[];
  /** What it would be predicted as, if it can be a target. */
  task?: Task;
  /** Why it looks like an identifier or free text. */
  reason?: string;
}

export interface Survey {
  columns: SurveyedColumn[];
  /** The target that the options name, or else the one to offer. */
  target: number;
}

/** A quick look at a file's columns, from its first rows only. Training judges whole columns, and may differ. */
export async function surveyColumns(source: CsvSource, options: TrainOptions = {}): Promise<Survey> {
  const file = await openTrainingCsv(source, options);
  requireTwoColumns(file);
  const { names, marks } = file;
  const { rows, lines } = await firstRows(file);
  const conventions = new Conventions(file);
  const collectors = conventions.guesses.map((guess, position) => {
    const collector = guess
      ? new ValueCollector(position, marks, conventions.format(guess))
      : new LabelCollector(position, marks, Infinity);
    collector.reserve(rows.length, 0);
    collector.add({ rows, lines }, 0);
    collector.finish(rows.length);
    return collector;
  });
  const columns = draftColumns(file, collectors, conventions).map((draft, position): SurveyedColumn => {
    const { name, values, labelOf } = draft;
    const known = rows.filter((_, row) =>
      labelOf ? labelOf[values[row]] !== undefined : !Number.isNaN(values[row]),
    );
    const examples = [...new Set(known.map((row) => row[position].trim()))].slice(0, EXAMPLES);
    const levels = labelOf && codeLevels(values, labelOf);
    const reason = identifierReason(file, position, { ...draft, levels });
    const type = levels && reason ? 'text' : draft.type;
    const task = type === 'number' ? inferTask(name, values, options) : levels && 'classification';
    return { name, type, examples, task, reason };
  });
  const find = nameFinder(names);
  const notTargets = new Set(
    [...(options.ignore ?? []), options.weight ?? ''].flatMap((name) => find(name) ?? []),
  );
  const isUnfit = (position: number): boolean =>
    columns[position].reason !== undefined || !columns[position].task;
  return { columns, target: find(options.target ?? '') ?? likeliestTarget(file, notTargets, isUnfit) };
}

async function firstRows(file: CsvFile): Promise<Records> {
  const blocks: Records[] = [];
  let cells = 0;
  for await (const block of new DataRows(file).blocks()) {
    blocks.push(block);
    cells += block.rows.length * file.names.length;
    if (cells >= CELLS_SURVEYED) break;
  }
  return { rows: blocks.flatMap(({ rows }) => rows), lines: blocks.flatMap(({ lines }) => lines) };
}
