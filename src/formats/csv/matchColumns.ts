import { InputError } from '../../base/errors';
import type { Warning } from '../../base/warning';
import { quoteSome } from '../../base/wording';
import type { Model } from '../../model/model';
import { isPositionalName, nameFinder } from '../../table/names';
import { matchTrainingFile } from './fingerprint';
import { openCsv, type CsvFile } from './layout/open';
import type { CsvSource, ReadOptions } from './source';

const DIALECT = ['encoding', 'firstLine', 'header', 'delimiter', 'decimal', 'dateOrder', 'allRows'] as const;

export interface Match {
  file: CsvFile;
  /** For each of the model's columns, its position in the file. */
  positions: (number | undefined)[];
  warnings: Warning[];
}

/** Finds a model's columns in a file: by name, or by position where either side has no header. */
export async function matchColumns(source: CsvSource, model: Model, options: ReadOptions): Promise<Match> {
  const names = model.columns.map(({ name }) => name);
  const modelHasNames = !names.every(isPositionalName);
  const file = await openCsv(source, await optionsFor(source, model, options), {
    names,
    headerless: !modelHasNames,
    delimiter: model.training?.options.delimiter,
  });
  // A file can have a real header of Column 1, Column 2.
  if (file.header && (modelHasNames || file.header.cells.some(isPositionalName))) {
    const positions = names.map(nameFinder(file.names));
    // A loose match must not take the column that another name matches exactly.
    const exact = new Set(
      positions.filter((at, column) => at !== undefined && file.names[at] === names[column]),
    );
    const own = positions.map((at, column) =>
      exact.has(at) && file.names[at ?? 0] !== names[column] ? undefined : at,
    );
    return { file, positions: own, warnings: [] };
  }
  const lacksTarget = file.names.length === names.length - 1;
  const positions = names.map((_, column) => {
    if (file.names.length === names.length) return column;
    if (!lacksTarget || column === model.target) return undefined;
    return column > model.target ? column - 1 : column;
  });
  const message = `${file.header ? 'The training file' : source.name} has no header, so columns were matched by position.`;
  return {
    file,
    positions,
    warnings: file.header || modelHasNames ? [{ code: 'by-position', message }] : [],
  };
}

/** What training was told of its file's dialect holds for that file alone. */
async function optionsFor(source: CsvSource, { training }: Model, given: ReadOptions): Promise<ReadOptions> {
  const told = DIALECT.flatMap((name) => {
    const value = training?.options[name];
    return value === undefined || given[name] !== undefined ? [] : [[name, value] as const];
  });
  const isOwn = training && told.length > 0 && (await matchTrainingFile(source, training));
  return isOwn ? { ...given, ...Object.fromEntries(told) } : given;
}

export function absentColumns({ positions }: Match, model: Model, needed: readonly number[]): string[] {
  return needed
    .filter((column) => positions[column] === undefined)
    .map((column) => model.columns[column].name);
}

export function requireColumns(match: Match, model: Model, needed: readonly number[]): void {
  const absent = absentColumns(match, model, needed);
  if (absent.length === 0) return;
  const { source, names, header } = match.file;
  const instead = header
    ? `It has ${quoteSome(names, 12)}.`
    : `It has no header, and ${names.length} columns where the training file had ${model.columns.length}.`;
  throw new InputError(
    'data',
    `${source.name} lacks the ${absent.length > 1 ? 'columns' : 'column'} ${quoteSome(absent, 12)}, which the tree needs. ${instead}`,
  );
}
