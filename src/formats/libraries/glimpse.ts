import type { Model } from '../../model/model';
import { cellReader } from '../../table/cellReader';
import type { ColumnSchema } from '../../table/columnSchema';
import { isPositionalName } from '../../table/names';
import { openCsv } from '../csv/layout/open';
import type { CsvSource, ReadOptions } from '../csv/source';

/** The start of a CSV. */
export interface Glimpse {
  name: string;
  names: string[];
  hasHeader: boolean;
  /** By column: its different cells, but for missing ones. */
  cells: string[][];
}

export async function glimpse(source: CsvSource, model: Model, options: ReadOptions): Promise<Glimpse> {
  const headerless = lacksNames(model);
  const likely = { names: headerless ? [] : inputColumnsOf(model).map(({ name }) => name), headerless };
  const { names, sample, header } = await openCsv(source, options, likely);
  const read = cellReader({ type: 'number' });
  const cells = names.map((_, position) =>
    [...new Set(sample.map((row) => row[position] ?? ''))].filter((cell) => !Number.isNaN(read(cell))),
  );
  return { name: source.name, names, hasHeader: header !== undefined, cells };
}

export function inputColumnsOf({ columns, target }: Model): ColumnSchema[] {
  return columns.filter((_, column) => column !== target);
}

/** Whether it was trained on a bare array, so that only their order tells its columns apart. */
export function lacksNames(model: Model): boolean {
  return inputColumnsOf(model).every(({ name }) => isPositionalName(name));
}
