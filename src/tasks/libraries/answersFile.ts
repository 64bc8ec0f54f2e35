import { CsvWriter } from '../../formats/csv/write';
import { answersFor } from '../../model/ensemble';
import { classesOf, splitColumns } from '../../model/model';
import { uniqueNames } from '../../table/names';
import type { Job } from '../api/job';
import type { CsvInput } from '../api/treeState';
import { writeWhole } from '../writeWhole';

const ROWS_PER_PIECE = 2000;
const DIALECT = {
  delimiter: ',',
  newline: '\n',
  hasBom: false,
  hasSepLine: false,
  encoding: 'utf-8',
} as const;

/**
 * Writes what a summary learns from: a CSV's values in the columns that the model asks about, then the model's
 * answer, and not the true one. It gives the name of that last column.
 */
export async function writeAnswers(job: Job, csv: CsvInput, path: string): Promise<string> {
  const { model } = job;
  const { columns, rowCount, lines, notData } = await job.table(csv);
  const answerOf = answersFor(
    model,
    columns.map(({ values }) => values),
  );
  const asked = splitColumns(model).map((column) => columns[column]);
  const header = uniqueNames([
    ...asked.map(({ schema }) => schema.name),
    `${model.columns[model.target].name} by the model`,
  ]);
  const writer = new CsvWriter(DIALECT);
  const cellsOf = (row: number): string[] => {
    const { value } = answerOf(row);
    const cells = asked.map(({ schema, values }) =>
      Number.isNaN(values[row]) ? '' : (schema.levels?.[values[row]] ?? String(values[row])),
    );
    return [...cells, classesOf(model)[value] ?? String(value)];
  };
  function* pieces(): Generator<string> {
    yield writer.lines([header]);
    for (let from = 0; from < rowCount; from += ROWS_PER_PIECE) {
      job.progress('Predicting', from / rowCount);
      const rows = Array.from({ length: Math.min(ROWS_PER_PIECE, rowCount - from) }, (_, at) => from + at);
      yield writer.lines(rows.filter((row) => !notData.has(lines[row])).map(cellsOf));
    }
  }
  await writeWhole(path, pieces());
  return header[asked.length];
}
