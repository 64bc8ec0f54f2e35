import { InputError } from '../../base/errors';
import { plainPieces } from './decode';
import type { CsvFile } from './layout/open';
import { recordBlocks } from './records';

/** The cells of the records that start on the given lines, which must rise. The text between is not parsed. */
export async function* streamRows(file: CsvFile, lines: ArrayLike<number>): AsyncGenerator<string[][]> {
  const { source, options, dialect, names } = file;
  let found = 0;
  const nextWanted = (): number => lines[found] ?? Infinity;
  const pieces = plainPieces(source, options.encoding);
  for await (const block of recordBlocks(pieces, source.name, dialect.delimiter, nextWanted)) {
    const rows: string[][] = [];
    block.rows.forEach((row, index) => {
      if (block.lines[index] !== nextWanted()) return;
      rows.push(names.map((_, position) => row[position] ?? ''));
      found++;
    });
    yield rows;
  }
  if (found < lines.length) throw fileChanged(file);
}

export async function fetchRows(file: CsvFile, lines: ArrayLike<number>): Promise<string[][]> {
  const blocks: string[][][] = [];
  for await (const rows of streamRows(file, lines)) blocks.push(rows);
  return blocks.flat();
}

export function fileChanged({ source }: CsvFile): InputError {
  return new InputError('data-changed', `${source.name} has changed since it was read.`);
}
