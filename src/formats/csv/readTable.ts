import { InputError } from '../../base/errors';
import type { TrainOptions } from '../../base/options';
import type { Warning } from '../../base/warning';
import type { ColumnSchema } from '../../table/columnSchema';
import { typeForTraining } from '../../table/readTraining';
import type { TrainingTable } from '../../table/table';
import type { OnProgress } from '../../table/textTable';
import { DataRows } from './dataRows';
import { newHash } from './fingerprint';
import { openCsv, type CsvFile } from './layout/open';
import type { CsvSource } from './source';

/** Opens a file as training does, so that its header and column names come out the same. */
export async function openTrainingCsv(source: CsvSource, options: TrainOptions): Promise<CsvFile> {
  const file = await openCsv(source, options, {
    names: options.target === undefined ? [] : [options.target],
  });
  if (file.names.length >= 2) return file;
  throw new InputError(
    'data',
    `${source.name} has only one column, and a tree needs a target and something to split on. If its cells are ` +
      'separated by something other than a comma, semicolon, tab, pipe or spaces, set Delimiter (--delimiter).',
  );
}

/** Reads a CSV for training. `trained` holds the columns of a saved tree that learned from this file. */
export async function readTrainingTable(
  source: CsvSource,
  options: TrainOptions,
  onProgress?: OnProgress,
  trained?: readonly ColumnSchema[],
): Promise<TrainingTable> {
  const file = await openTrainingCsv(source, options);
  const hash = newHash();
  const rows = new DataRows(file, { hash });
  const table = await typeForTraining(rows, options, onProgress, trained);
  const warnings = [...file.warnings, ...headerWarnings(file), ...rows.warnings(), ...table.warnings];
  return { ...table, hash: hash.digest('hex'), warnings };
}

function headerWarnings({ header, options, dataLine }: CsvFile): Warning[] {
  if (header || options.header === false) return [];
  const message =
    `Line ${dataLine} looks like data, so the columns are named by position. ` +
    'If it holds their names, set Header row (--header).';
  return [{ code: 'no-header', message, lines: [dataLine] }];
}
