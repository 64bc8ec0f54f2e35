import type { Warning } from '../../base/warning';
import { quote } from '../../base/wording';
import { splitColumns, type Model } from '../../model/model';
import type { Column } from '../../table/table';
import { sampleRows } from '../sample';
import { importance } from '../score/importance';
import type { RowPlan } from '../validation/rowPlan';
import { Foresight } from './foresight';
import { formulaFor } from './formulas';
import { recodingOf } from './recodings';

/** Shares of the baseline's error that one column removes: enough by itself, and enough if no other comes near. */
const BARS = {
  classification: { alone: 0.985, amongWeak: 0.9 },
  regression: { alone: 0.995, amongWeak: 0.97 },
};
const WEAK = 0.4;
const STRONG = 0.8;
/** Being blank is no measurement, so less makes it suspect. */
const BLANK_BAR = 0.85;
/** A tree leans on a leak, so only columns with this much of its importance start an inquiry. */
const LEANED_ON = 0.3;
/** The larger part of a formula has at least this much. */
const LEANED_ON_IN_PART = 0.1;
/** With more columns that each tell the target, the problem is simply easy. */
const MOST_LEAKS = 3;
const LEAST_ROWS = 30;
const ROWS_TO_BE_SURE = 200;
const LEAST_WRONG_ROWS = 8;
const CELLS_COMPARED = 300_000;

/** Columns that give the target away, unless edits have taken them all out of the tree. */
export function leakageWarnings({ table, groups, settings }: RowPlan, model: Model): Warning[] {
  const target = table.columns[table.target];
  const used = table.columns.filter(({ schema }) => schema.used);
  const shares = importance(model);
  const leanedOn = (least: number): Column[] => table.columns.filter((_, column) => shares[column] >= least);
  // A row that is judged by its own copy, or by the day before, is foretold by anything.
  const cases = groups?.filter((first, row) => first === row);
  const rows = sampleRows(cases?.length ?? table.rowCount, sampleSize(model)).map((at) => cases?.[at] ?? at);
  const isMeasure = ({ schema }: Column): boolean => schema.type !== 'date' && schema.name !== settings.time;

  const name = quote(target.schema.name);
  const findings = new Map<Column, string>();
  const suspects = leanedOn(LEANED_ON);
  if (used.length > 1 && rows.length >= LEAST_ROWS) {
    for (const [column, how] of tellingColumns(model, target, suspects, used, rows, isMeasure)) {
      const subject = quote(column.schema.name);
      findings.set(
        column,
        `${how === 'blank' ? `Whether ${subject} is blank` : `${subject} alone`} all but gives away ${name}.`,
      );
    }
  }
  const recoding = (column: Column): string | undefined => {
    const kind = isMeasure(column) ? recodingOf(column, target, rows, used.length) : undefined;
    if (kind === 'copy') return `${quote(column.schema.name)} is a copy of ${name}.`;
    // A table of one column is a lookup, and meant to be one.
    return kind && used.length > 1
      ? `${quote(column.schema.name)} alone gives away ${name}: it is a recoding of it.`
      : undefined;
  };
  for (const column of used) {
    const finding = recoding(column);
    if (finding) findings.set(column, finding);
  }
  const formula =
    findings.size === 0 ? formulaFor(target, leanedOn(LEANED_ON_IN_PART), used, rows) : undefined;
  if (formula) {
    const { left, words, right, isScaled } = formula;
    const finding = `${name} is ${quote(left.schema.name)} ${words} ${quote(right.schema.name)}${isScaled ? ', up to a constant factor' : ''}.`;
    for (const column of [left, right]) findings.set(column, finding);
  }

  const isAsked = splitColumns(model).some((column) => findings.has(table.columns[column]));
  if (model.training?.sizing.by === 'hand' && !isAsked) return [];
  return Array.from(findings, ([{ schema }, finding]) => {
    const doubt = formula
      ? `If ${quote(schema.name)} is known only with the target`
      : 'If it is derived from the target, or known only afterwards';
    return {
      code: 'leakage',
      message: `${finding} ${doubt}, it is leakage: leave it out and retrain.`,
      column: schema.name,
    };
  });
}

/** Columns that all but tell the target, by their values or by being blank. */
function tellingColumns(
  model: Model,
  target: Column,
  suspects: Column[],
  used: Column[],
  rows: Int32Array,
  isMeasure: (column: Column) => boolean,
): [Column, 'values' | 'blank'][] {
  if (suspects.length === 0) return [];
  const isClass = model.task === 'classification';
  const foresight = new Foresight(rows, target.values, isClass);
  if (foresight.baselineError < (isClass ? LEAST_WRONG_ROWS : Number.MIN_VALUE)) return [];
  const { alone, amongWeak } = BARS[model.task];
  const tellsByBlank = ({ schema, values }: Column): boolean =>
    schema.missing > 0 && foresight.ofBlanks(values) >= BLANK_BAR;
  const strengthOf = (column: Column, least?: number): number =>
    isMeasure(column) ? foresight.ofValues(column.values, least) : 0;
  if (!suspects.some((column) => tellsByBlank(column) || strengthOf(column, amongWeak) >= amongWeak))
    return [];

  const compared = [...new Set([...suspects, ...used.slice(0, CELLS_COMPARED / rows.length)])];
  const strengths = compared.map((column) => strengthOf(column));
  const standsAlone = strengths.filter((strength) => strength > WEAK).length === 1;
  // On a few rows, two good measurements can both be faultless by luck.
  const isDoubtful =
    rows.length < ROWS_TO_BE_SURE && strengths.filter((strength) => strength > STRONG).length > 1;
  const bar = standsAlone ? amongWeak : isDoubtful ? Infinity : alone;
  const found = compared.flatMap((column, index): [Column, 'values' | 'blank'][] => {
    if (tellsByBlank(column)) return [[column, 'blank']];
    return strengths[index] >= bar ? [[column, 'values']] : [];
  });
  return found.length > MOST_LEAKS ? [] : found;
}

/** Large enough to hold about a hundred rows outside the commonest class. */
function sampleSize(model: Model): number {
  const { samples, counts = [0] } = model.trees[0].node(0);
  const minority = 1 - Math.max(...counts) / samples;
  return Math.min(50_000, Math.max(2000, 100 / minority));
}
