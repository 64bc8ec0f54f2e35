import { Readable } from 'node:stream';
import type { TrainOptions } from '../base/options';
import { DataRows } from '../formats/csv/dataRows';
import { openTrainingCsv } from '../formats/csv/readTable';
import type { CsvSource } from '../formats/csv/source';
import type { Task } from '../model/model';
import type { ColumnSchema } from '../table/columnSchema';
import { nameFinder } from '../table/names';
import { likeliestTarget, taskOf } from '../table/roles/target';
import { identifierReason } from '../table/roles/usage';
import type { Records, TextTable } from '../table/textTable';
import { typeColumns } from '../table/typing/typeColumns';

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
  const table = new DataRows(file);
  const { rows, lines } = await firstRows(table);
  const head: TextTable = { ...table, blocks: () => Readable.from([{ rows, lines, fraction: 1 }]) };
  const demands = table.names.map((name) => ({ name, keep: false, isTarget: false }));
  const typed = await typeColumns(head, demands, options);
  const columns = typed.columns.map((column, position): SurveyedColumn => {
    const { name, values, reading } = column;
    const known = rows.filter((_, row) => !Number.isNaN(values[row]));
    const examples = [...new Set(known.map((row) => row[position].trim()))].slice(0, EXAMPLES);
    const reason = identifierReason(table, position, column);
    const type = reading.levels && reason ? 'text' : reading.steps ? 'category' : reading.type;
    return {
      name,
      type,
      examples,
      task: reading.type === 'date' ? undefined : taskOf(column, options),
      reason,
    };
  });
  const find = nameFinder(table.names);
  const notTargets = new Set(
    [...(options.ignore ?? []), options.weight ?? ''].flatMap((name) => find(name) ?? []),
  );
  const isUnfit = (position: number): boolean =>
    columns[position].reason !== undefined || !columns[position].task;
  return { columns, target: find(options.target ?? '') ?? likeliestTarget(table, notTargets, isUnfit) };
}

async function firstRows(table: TextTable): Promise<Records> {
  const blocks: Records[] = [];
  let cells = 0;
  for await (const block of table.blocks()) {
    blocks.push(block);
    cells += block.rows.length * table.names.length;
    if (cells >= CELLS_SURVEYED) break;
  }
  return { rows: blocks.flatMap(({ rows }) => rows), lines: blocks.flatMap(({ lines }) => lines) };
}
