import { sum } from '../base/arrays';
import { InputError } from '../base/errors';
import type { TrainOptions } from '../base/options';
import type { Warning } from '../base/warning';
import { Occurrences, quote, quoteSome } from '../base/wording';
import { cellReader } from './cellReader';
import { hashOfLabel } from './cells/labels';
import { LevelMatcher } from './cells/levelMatcher';
import type { ColumnSchema } from './columnSchema';
import { hasValues, type Reading } from './reading';
import { countKnown } from './statistics';
import { sharedFloat64, type Column, type Table } from './table';
import { LIMITS, type OnProgress, type TextTable } from './textTable';
import { adaptReading, type Adapted } from './typing/adapt';
import { collect, type Plan } from './typing/collect';
import { TextCollector, type Collector } from './typing/collectors';
import { matchScale } from './typing/scale';
import { strayWarnings } from './typing/typeColumns';

/** In fewer rows, a column can be empty by chance. */
const ROWS_TO_BE_EMPTY = 5;

/** One of a model's columns, and where a later table has it. */
export interface Wanted {
  column: number;
  position: number;
  /** Whether the answer depends on it, so that a misread is refused. */
  matters: boolean;
}

export interface LaterTable extends Table {
  /** By the model's column: its reading, in this table's dialect. Absent for one that was not read. */
  readings: (Reading | undefined)[];
  /** Whether the table's numbers have decimal commas. */
  decimalComma: boolean;
  warnings: Warning[];
}

/** Reads a table's cells as a model's columns were read in training. Only those that are wanted get values. */
export async function readAsTrained(
  table: TextTable,
  schemas: readonly ColumnSchema[],
  wanted: readonly Wanted[],
  options: TrainOptions,
  onProgress?: OnProgress,
): Promise<LaterTable> {
  const plans = wanted.map(({ column, position }): Plan<Adapted> => {
    const schema = schemas[column];
    const labels = { ...schema, missingMarks: [...(schema.missingMarks ?? []), ...(options.missing ?? [])] };
    return {
      position,
      limit: schema.levels ? LIMITS.categories : LIMITS.inferredCategories,
      settle: (tally, around) =>
        hasValues(schema) ? adaptReading(tally, schema, around) : { reading: labels, warnings: [] },
    };
  });
  const { columns: collected, lines, around } = await collect(table, plans, options, onProgress);
  const columns = schemas.map((schema): Column => ({ schema, values: sharedFloat64(0) }));
  const readings: LaterTable['readings'] = [];
  const warnings = wanted.flatMap(({ column, matters }, index) => {
    const { cells, settled } = collected[index];
    readings[column] = settled.reading;
    columns[column].values = cells.values;
    return cells instanceof TextCollector && !hasValues(settled.reading)
      ? finishLabels(columns[column], cells, settled.reading, lines, options)
      : finishValues(schemas[column], cells, settled, lines, matters, options);
  });
  for (const { column, matters } of wanted) {
    const { schema, values } = columns[column];
    if (!matters || lines.length < ROWS_TO_BE_EMPTY || countKnown(values) > 0) continue;
    const message = `${quote(schema.name)} has no values here, so every row is taken as missing it.`;
    warnings.push({ code: 'empty-column', message, column: schema.name });
  }
  const marks = collected.flatMap(({ settled }) => settled.reading.decimal ?? []);
  const decimalComma =
    (options.decimal ?? marks.at(0) ?? (around.provenFor('number') ? 'comma' : 'point')) === 'comma';
  return { rowCount: lines.length, columns, lines, readings, decimalComma, warnings };
}

function finishValues(
  schema: ColumnSchema,
  cells: Collector,
  adapted: Adapted,
  lines: Uint32Array,
  matters: boolean,
  { keepScale }: TrainOptions,
): Warning[] {
  const { name, type, unit, missing, histogram } = schema;
  const { reading, doubt, hasOtherUnit } = adapted;
  if (cells instanceof TextCollector) cells.decode(cellReader(reading), lines);
  const { strays, values } = cells;
  if (matters && doubt) throw new InputError('data', doubt);
  // A column that was mostly unreadable in training may be so again.
  const wasReadable = missing < sum(histogram?.counts ?? [Infinity]);
  if (
    matters &&
    wasReadable &&
    strays.count > countKnown(values) &&
    (strays.count >= 3 || type === 'date' || hasOtherUnit)
  ) {
    throw new InputError(
      'data',
      `${quote(name)} held ${type}s${unit ? ` in ${unit}` : ''} in training, but here it has ` +
        `${quoteSome([...strays.examples])} on ${strays.where}.`,
    );
  }
  const isAmount = type === 'number' && !schema.steps && !hasOtherUnit;
  return [
    ...strayWarnings(name, adapted, strays),
    ...adapted.warnings,
    ...(isAmount ? matchScale(values, keepScale ? schema.unit : reading.unit, schema) : []),
  ];
}

/** Unseen labels go after the column's levels. A column that was left out has none, and gets its labels' hashes. */
function finishLabels(
  column: Column,
  cells: TextCollector,
  reading: Reading,
  lines: Uint32Array,
  { notMissing }: TrainOptions,
): Warning[] {
  const { name, levels: known } = column.schema;
  if (!known) {
    if (!cells.overflowed) cells.decode(hashOfLabel, lines);
    return [];
  }
  if (cells.overflowed)
    throw new InputError('data', `${quote(name)} has too many different values to be categories.`);
  const matcher = new LevelMatcher(reading, notMissing);
  cells.decode((text) => matcher.match(text), lines);
  column.schema = { ...column.schema, levels: matcher.levels };
  // A saved model has no labels for a column that it never asks about.
  if (known.length === 0) return [];
  const unseen = new Occurrences();
  for (let row = 0; row < lines.length; row++) if (cells.values[row] >= known.length) unseen.add(lines[row]);
  const examples = quoteSome(matcher.levels.slice(known.length), 3);
  const [texts, levels] = [matcher.guesses.keys(), matcher.guesses.values()].map((some) =>
    quoteSome([...some], 3),
  );
  const similar = `${quote(name)} has ${texts}, which training never saw, read as ${levels}.`;
  return [
    ...(matcher.guesses.size > 0 ? [{ code: 'similar-labels', message: similar, column: name }] : []),
    ...unseen.report(
      'unseen',
      `${quote(name)} has values that training never saw: ${examples} on ${unseen.where}.`,
      name,
    ),
  ];
}
