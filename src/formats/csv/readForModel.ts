import { InputError } from '../../base/errors';
import { splitColumns, type Model } from '../../model/model';
import { readAsTrained, type LaterTable } from '../../table/readLater';
import type { OnProgress } from '../../table/textTable';
import { DataRows } from './dataRows';
import { matchColumns, requireColumns, type Match } from './matchColumns';
import type { CsvSource, ReadOptions } from './source';

/** A file's rows in a model's columns. Only those that the trees split on, the target and `also` have values. */
export interface ModelTable extends LaterTable, Match {
  /** By line: why a row has nothing to predict. Its values are missing. Empty if the target was needed. */
  notData: ReadonlyMap<number, string>;
}

export interface ReadRequest {
  /** Refuse a file without the target column, and skip rows that are not data. */
  needsTarget?: boolean;
  /** More of the model's columns to read, if the file has them. */
  also?: readonly number[];
  onProgress?: OnProgress;
}

/** Reads any CSV for a model. Its dialect is settled by its whole columns, as in training. */
export async function readForModel(
  source: CsvSource,
  model: Model,
  options: ReadOptions = {},
  { needsTarget = false, also = [], onProgress }: ReadRequest = {},
): Promise<ModelTable> {
  const match = await matchColumns(source, model, options);
  const { file, positions } = match;
  const needed = new Set([...splitColumns(model), ...(needsTarget ? [model.target] : [])]);
  requireColumns(match, model, [...needed]);
  const wanted = [...new Set([...needed, model.target, ...also])].flatMap((column) => {
    const position = positions[column];
    return position === undefined ? [] : { column, position, matters: needed.has(column) };
  });
  const rows = new DataRows(file, { keepsEveryRow: !needsTarget });
  const reading = { ...file.options, keepScale: options.keepScale ?? model.training?.options.keepScale };
  const table = await readAsTrained(rows, model.columns, wanted, reading, onProgress);
  const { notData } = rows;
  if (notData.size === table.rowCount) {
    const [[line, reason]] = notData;
    throw new InputError('data', `${source.name} has no row to predict. Line ${line}: ${reason}`);
  }
  const warnings = [
    ...file.warnings.filter(({ code }) => needsTarget || code !== 'header-rows'),
    ...match.warnings,
    ...rows.warnings(),
    ...table.warnings,
  ];
  return { ...table, file, positions, notData, warnings };
}
