import type { TrainOptions } from '../../base/options';
import { countLineBreaks } from './decode';
import { readHead } from './layout/head';
import { openTrainingCsv } from './readTable';
import { escapeForPattern, SPACES } from './records';
import type { CsvSource } from './source';

/** A stretch of one line. Lines count from 1 and characters from 0. */
export interface CellPlace {
  line: number;
  start: number;
  end: number;
}

/** Where each column's header cell is, by column name; without a header, its first cell. */
export async function locateHeaders(
  source: CsvSource,
  options: TrainOptions,
): Promise<Map<string, CellPlace>> {
  const { names, header, dataLine, dialect } = await openTrainingCsv(source, options);
  const firstLine = header?.line ?? dataLine;
  const { text: head } = await readHead(source, options);
  const text = head
    .split('\n')
    .slice(firstLine - 1)
    .join('\n');
  const mark = escapeForPattern(dialect.delimiter);
  const cell = new RegExp(`(?: *"[^"]*(?:""[^"]*)*")?[^\\n${mark}]*`, 'y');
  const places = new Map<string, CellPlace>();
  let line = firstLine;
  let offset = 0;
  let lineStart = 0;
  for (const name of header?.lacksFirst ? names.slice(1) : names) {
    while (dialect.delimiter === SPACES && /[ \t]/.test(text[offset] ?? '')) offset++;
    cell.lastIndex = offset;
    const written = cell.exec(text)?.[0] ?? '';
    const start = offset - lineStart;
    places.set(name, { line, start, end: start + written.split('\n')[0].length });
    if (written.includes('\n')) lineStart = offset + written.lastIndexOf('\n') + 1;
    line += countLineBreaks(written);
    offset += written.length + 1;
  }
  return places;
}
