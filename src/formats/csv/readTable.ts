import type { TrainOptions } from '../../base/options';
import type { Warning } from '../../base/warning';
import { quote } from '../../base/wording';
import type { ColumnSchema } from '../../table/columnSchema';
import type { TrainingTable } from '../../table/table';
import { Conventions } from './columns/conventions';
import { codeLevels } from './columns/levels';
import { typeColumns } from './columns/typeColumns';
import { draftColumns, finishColumn, type Draft } from './draft';
import { openCsv, type CsvFile } from './layout/open';
import { LIMITS } from './limits';
import { assignRoles } from './roles';
import type { CsvSource, OnProgress } from './source';
import { checkWeights, dropRowsWithoutTarget, settleTarget, tooManyClasses } from './targetRows';
import { identifierReason, reasonsNotToUse } from './usage';

/** Opens a file as training does, so that its header and column names come out the same. */
export function openTrainingCsv(source: CsvSource, options: TrainOptions): Promise<CsvFile> {
  return openCsv(source, options, { names: options.target === undefined ? [] : [options.target] });
}

/**
 * Reads a CSV into typed columns, and settles the target, the task and which columns a tree may use.
 * `trained` holds the columns of a saved tree that learned from this file.
 */
export async function readTrainingTable(
  source: CsvSource,
  options: TrainOptions,
  onProgress?: OnProgress,
  trained: readonly ColumnSchema[] = [],
): Promise<TrainingTable> {
  const file = await openTrainingCsv(source, options);
  const roles = assignRoles(file, options);
  const conventions = new Conventions(file);
  const read = await typeColumns(file, conventions, roles.demands, onProgress);
  const drafts = draftColumns(file, read.columns, conventions);
  // A saved tree that uses a column has settled how its dates are read.
  for (const [position, draft] of drafts.entries())
    if (trained.at(position)?.used) draft.dateDoubt = undefined;

  const target = drafts[roles.target];
  const targetCells = read.columns[roles.target];
  settleTarget(target, options, targetCells.type === 'category' ? 0 : targetCells.strays.count);
  const rowsRead = read.lines.length;
  const { lines, warnings: skipped } = dropRowsWithoutTarget(drafts, target, read.lines);
  for (const draft of drafts) draft.levels = draft.labelOf && codeLevels(draft.values, draft.labelOf);
  if (target.levels && target.levels.length > LIMITS.classes) throw tooManyClasses(target.name);
  if (roles.weight !== undefined) checkWeights(drafts[roles.weight], lines);

  const reasons = reasonsNotToUse(file, drafts, roles);
  const isKept = (position: number): boolean =>
    reasons[position] === undefined || position === roles.target || position === roles.weight;
  const columnWarnings = drafts.flatMap((draft, position) => {
    if (roles.ignored.has(position) && !isKept(position)) return [];
    return isKept(position) || roles.wanted.has(position) ? draft.warnings : leftOutWarnings(draft);
  });
  return {
    rowCount: lines.length,
    columns: drafts.map((draft, position) => finishColumn(draft, reasons[position], isKept(position))),
    lines,
    target: roles.target,
    rowsRead,
    hash: read.hash,
    warnings: [
      ...file.warnings,
      ...headerWarnings(file),
      ...read.warnings,
      ...skipped,
      ...(options.target === undefined ? targetWarnings(file, roles.target, target) : []),
      ...columnWarnings,
    ],
  };
}

function headerWarnings({ header, options, dataLine }: CsvFile): Warning[] {
  if (header || options.header === false) return [];
  const message =
    `Line ${dataLine} looks like data, so the columns are named by position. ` +
    'If it holds their names, set Header row (--header).';
  return [{ code: 'no-header', message, lines: [dataLine] }];
}

/** For a target that was not asked for. */
function targetWarnings(file: CsvFile, position: number, target: Draft): Warning[] {
  const reason = identifierReason(file, position, target);
  if (reason === undefined) return [];
  const message = `${quote(target.name)} was taken as the target. ${reason} To predict another column, set Target (--target).`;
  return [{ code: 'identifier-target', message, column: target.name }];
}

function leftOutWarnings({ name, dateDoubt }: Draft): Warning[] {
  if (dateDoubt === undefined) return [];
  const message = `${dateDoubt} Until then it is left out.`;
  return [{ code: 'ambiguous-date', message, column: name }];
}
