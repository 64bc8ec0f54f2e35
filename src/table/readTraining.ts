import type { TrainOptions } from '../base/options';
import type { Warning } from '../base/warning';
import { quote } from '../base/wording';
import type { ColumnSchema } from './columnSchema';
import { readingSchema } from './reading';
import { assignRoles } from './roles/roles';
import { checkWeights, dropRowsWithoutTarget, settleTarget } from './roles/targetRows';
import { identifierReason, reasonsNotToUse } from './roles/usage';
import { summarizeLevels, summarizeValues } from './statistics';
import type { Column, TrainingTable } from './table';
import type { OnProgress, TextTable } from './textTable';
import { typeColumns, type TypedColumn } from './typing/typeColumns';

/**
 * Types a table's columns, and settles the target, the task and which columns a tree may use.
 * `trained` holds the columns of a saved tree that learned from this table.
 */
export async function typeForTraining(
  table: TextTable,
  given: TrainOptions,
  onProgress?: OnProgress,
  trained: readonly ColumnSchema[] = [],
): Promise<Omit<TrainingTable, 'hash'>> {
  const roles = assignRoles(table, given, trained);
  const { options } = roles;
  const { columns, lines: linesRead } = await typeColumns(table, roles.demands, options, onProgress);
  const target = columns[roles.target];
  settleTarget(target, options, trained.at(roles.target));
  const rowsRead = linesRead.length;
  const { lines, warnings: skipped } = dropRowsWithoutTarget(columns, target, linesRead);
  if (roles.weight !== undefined) checkWeights(columns[roles.weight], lines);

  const identifiers = columns.map((column, position) => identifierReason(table, position, column));
  const reasons = reasonsNotToUse(table, columns, roles, identifiers);
  const isKept = (position: number): boolean =>
    reasons[position] === undefined || position === roles.target || position === roles.weight;
  const columnWarnings = columns.flatMap((column, position) => {
    if (roles.ignored.has(position) && !isKept(position)) return [];
    return isKept(position) || roles.wanted.has(position) ? column.warnings : leftOutWarnings(column);
  });
  return {
    rowCount: lines.length,
    columns: columns.map((column, position) =>
      finishColumn(column, reasons[position], isKept(position), reasons[position] === identifiers[position]),
    ),
    lines,
    target: roles.target,
    options,
    rowsRead,
    warnings: [
      ...skipped,
      ...(options.target === undefined ? targetWarnings(target, identifiers[roles.target]) : []),
      ...columnWarnings,
    ],
  };
}

/** `isKept` says whether the model needs its labels; `reason` says why the tree may not split on it. */
function finishColumn(
  column: TypedColumn,
  reason: string | undefined,
  isKept: boolean,
  isIdentifier: boolean,
): Column {
  const { name, values, reading } = column;
  const { type, levels } = reading;
  const summary = levels ? summarizeLevels(values, levels, isKept) : summarizeValues(values);
  const stated = Object.entries(reading).filter(
    ([key, value]) =>
      key in readingSchema.entries &&
      value !== undefined &&
      (key === 'levels' || !Array.isArray(value) || value.length > 0) &&
      (isKept || !['levels', 'spellings', 'steps'].includes(key)),
  );
  const schema: ColumnSchema = {
    name,
    ...Object.fromEntries(stated),
    type: levels && !isKept && isIdentifier ? 'text' : type,
    used: reason === undefined,
    ...(reason !== undefined && { reason }),
    ...(type === 'text' ? { missing: summary.missing } : summary),
  };
  return { schema, values };
}

/** For a target that was not asked for. */
function targetWarnings({ name }: TypedColumn, reason: string | undefined): Warning[] {
  if (reason === undefined) return [];
  const message = `${quote(name)} was taken as the target. ${reason} To predict another column, set Target (--target).`;
  return [{ code: 'identifier-target', message, column: name }];
}

function leftOutWarnings({ name, doubt, warnings }: TypedColumn): Warning[] {
  if (doubt === undefined) return warnings.filter(({ code }) => code === 'mixed-types');
  return [{ code: 'ambiguous-date', message: `${doubt} Until then it is left out.`, column: name }];
}
