import { InputError } from '../../base/errors';
import type { Warning } from '../../base/warning';
import { Occurrences, quote, quoteSome } from '../../base/wording';
import { splitColumns, type Model } from '../../model/model';
import type { ColumnSchema } from '../../table/columnSchema';
import { sharedFloat64, type Column, type Table } from '../../table/table';
import { LevelMatcher } from './cells/levelMatcher';
import { Conventions } from './columns/conventions';
import { LabelCollector } from './columns/labelCollector';
import { scan } from './columns/scan';
import type { TypedColumn } from './columns/typeColumns';
import { ValueCollector } from './columns/valueCollector';
import type { CsvFile } from './layout/open';
import { LIMITS } from './limits';
import { matchColumns, requireColumns, type Match } from './matchColumns';
import { finishValues, formatFor, hintFrom } from './modelValues';
import type { CsvSource, OnProgress, ReadOptions } from './source';

/** A file's rows in a model's columns. Only those that the tree splits on, and the target, have values. */
export interface ModelTable extends Table, Match {
  /** Whether the file's numbers have decimal commas. */
  decimalComma: boolean;
}

export interface ReadRequest {
  /** Refuse a file without the target column. */
  needsTarget?: boolean;
  onProgress?: OnProgress;
}

/** Reads any CSV for a model. Formats are settled by the file's whole columns, as in training. */
export async function readForModel(
  source: CsvSource,
  model: Model,
  options: ReadOptions = {},
  { needsTarget = false, onProgress }: ReadRequest = {},
): Promise<ModelTable> {
  const match = await matchColumns(source, model, options);
  const { positions } = match;
  // Predictions must line up with the file's rows. A blank row has no target to be scored on.
  const file = { ...match.file, keepsBlankRows: !needsTarget };
  const needed = splitColumns(model);
  requireColumns(match, model, needsTarget ? [...needed, model.target] : needed);

  const conventions = new Conventions(file);
  const collectors = new Map<number, TypedColumn>();
  for (const column of [...needed, model.target]) {
    const position = positions[column];
    if (position !== undefined)
      collectors.set(column, collectorFor(model.columns[column], position, file, conventions));
  }
  const { lines, warnings: rowWarnings } = await scan(file, [...collectors.values()], onProgress);
  await correctFormats(collectors, model, file, conventions);

  const warnings = [...file.warnings, ...match.warnings, ...rowWarnings];
  const columns = model.columns.map((schema, column): Column => {
    const collector = collectors.get(column);
    if (!collector) return { schema, values: sharedFloat64(0) };
    if (collector instanceof LabelCollector) return finishLabels(collector, schema, file, lines, warnings);
    warnings.push(...finishValues(collector, schema, conventions, needsTarget || column !== model.target));
    return { schema, values: collector.values };
  });
  return {
    rowCount: lines.length,
    columns,
    lines,
    file,
    positions,
    warnings,
    decimalComma: conventions.settled('number') === 1,
  };
}

function collectorFor(
  schema: ColumnSchema,
  position: number,
  file: CsvFile,
  conventions: Conventions,
): TypedColumn {
  return schema.levels
    ? new LabelCollector(position, file.marks, LIMITS.categories)
    : new ValueCollector(position, file.marks, formatFor(schema, position, file, conventions));
}

/** Reads again the columns whose first rows suggested the wrong decimal mark or date order. */
async function correctFormats(
  collectors: Map<number, TypedColumn>,
  model: Model,
  file: CsvFile,
  conventions: Conventions,
): Promise<void> {
  conventions.learn([...collectors.values()].filter((collector) => collector instanceof ValueCollector));
  const again: ValueCollector[] = [];
  for (const [column, collector] of collectors) {
    if (collector instanceof LabelCollector) continue;
    const format = conventions.correction(collector, hintFrom(model.columns[column], collector, file));
    if (!format) continue;
    const corrected = new ValueCollector(collector.position, file.marks, format);
    collectors.set(column, corrected);
    again.push(corrected);
  }
  if (again.length > 0) await scan(file, again);
}

function finishLabels(
  { texts, values, overflowed }: LabelCollector,
  schema: ColumnSchema,
  file: CsvFile,
  lines: Uint32Array,
  warnings: Warning[],
): Column {
  const { name, levels: known = [] } = schema;
  if (overflowed)
    throw new InputError('data', `${quote(name)} has too many different values to be categories.`);
  const matcher = new LevelMatcher(known, file.marks);
  const levelOf = Float64Array.from(texts, (text) => matcher.match(text));
  const unseen = new Occurrences();
  for (let row = 0; row < values.length; row++) {
    values[row] = levelOf[values[row]];
    if (values[row] >= known.length) unseen.add(lines[row]);
  }
  const examples = quoteSome(matcher.levels.slice(known.length), 3);
  warnings.push(
    ...guessWarnings(matcher, name),
    ...unseen.report(
      'unseen',
      `${quote(name)} has values that training never saw: ${examples} on ${unseen.where}.`,
      name,
    ),
  );
  return { schema: { ...schema, levels: matcher.levels }, values };
}

function guessWarnings({ guesses }: LevelMatcher, name: string): Warning[] {
  if (guesses.size === 0) return [];
  const [cells, levels] = [guesses.keys(), guesses.values()].map((texts) => quoteSome([...texts], 3));
  const message = `${quote(name)} has ${cells}, which training never saw, read as ${levels}.`;
  return [{ code: 'similar-labels', message, column: name }];
}
