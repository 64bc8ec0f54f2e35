import { textPieces } from '../formats/csv/decode';
import { fetchRows } from '../formats/csv/fetchRows';
import type { CsvFile } from '../formats/csv/layout/open';
import { matchColumns } from '../formats/csv/matchColumns';
import { openTrainingCsv } from '../formats/csv/readTable';
import { linesSpanned, recordBlocks } from '../formats/csv/records';
import { trainingOf } from '../model/model';
import type { ListedRow } from '../present/protocol';
import type { Job } from './api/job';
import type { LineRange } from './rowLabels';

/** The encoding serves unless an evaluation has recorded how the file is read. */
interface OtherFile {
  link: string;
  encoding: string;
}

/**
 * Where a listed row is now, in the training file or another, which may have been edited since.
 * Of several equal rows it takes the nearest. Undefined if the row is gone.
 */
export async function findRow(
  job: Job,
  { line, cells }: ListedRow,
  other?: OtherFile,
): Promise<LineRange | undefined> {
  const file = await fileOf(job, other);
  const isIt = (row: string[]): boolean => cells.every((cell, position) => cell === (row[position] ?? ''));
  const linesFrom = (first: number): LineRange => ({ first, last: first + linesSpanned(cells) - 1 });
  // The rest of the file need not be parsed if the row has stayed.
  const [there] = await fetchRows(file, [line]).catch(() => []);
  if (there && isIt(there)) return linesFrom(line);
  let nearest = Infinity;
  const pieces = textPieces(file.source, file.options.encoding);
  for await (const { rows, lines } of recordBlocks(
    pieces,
    file.source.name,
    file.dialect.delimiter,
    () => 1,
  )) {
    job.checkpoint();
    rows.forEach((row, at) => {
      if (isIt(row) && Math.abs(lines[at] - line) < Math.abs(nearest - line)) nearest = lines[at];
    });
  }
  return nearest === Infinity ? undefined : linesFrom(nearest);
}

async function fileOf(job: Job, other: OtherFile | undefined): Promise<CsvFile> {
  if (other) {
    const { link, encoding } = other;
    const options = job.model.evaluations?.find(({ data }) => data.path === link)?.options ?? { encoding };
    return (await matchColumns(await job.linked(link), job.model, options)).file;
  }
  const { data, options } = trainingOf(job.model);
  return openTrainingCsv(await job.linked(data.path), options);
}
