import type { Warning } from '../../base/warning';
import { countOf, quote, quoteSome } from '../../base/wording';
import type { ColumnSchema } from '../../table/columnSchema';
import { sharedFloat64, type Column } from '../../table/table';
import { DATE_ORDERS, DECIMAL_MARKS, likelier } from './cells/reading';
import { ambiguousDates, ambiguousYears, type Conventions } from './columns/conventions';
import { LabelCollector } from './columns/labelCollector';
import { labelColumn } from './columns/levels';
import { summarizeLevels, summarizeValues } from './columns/statistics';
import type { TypedColumn } from './columns/typeColumns';
import type { ValueCollector } from './columns/valueCollector';
import type { CsvFile } from './layout/open';

/** A column that has been read and typed, but not yet judged fit to use. */
export interface Draft {
  name: string;
  type: ColumnSchema['type'];
  values: Float64Array;
  /** Until rows are final, a category's values are codes of cell texts, and these are their labels. */
  labelOf?: (string | undefined)[];
  levels?: string[];
  /** For a column with too many labels to keep, how many of its cells are missing. */
  overflow?: { missing: number };
  /** For dates whose order nothing settles, what to tell the user. */
  dateDoubt?: string;
  spelling: Pick<ColumnSchema, 'hasTime' | 'unit' | 'dateOrder' | 'decimal' | 'marks'>;
  /** What to tell the user if the column is used. */
  warnings: Warning[];
}

export function draftColumns(
  file: CsvFile,
  columns: readonly TypedColumn[],
  conventions: Conventions,
): Draft[] {
  const marksInValues = new Set(
    columns.flatMap((column) => (column.type === 'category' ? [] : [...column.marksSeen])),
  );
  return columns.map((column) => {
    const name = file.names[column.position];
    if (!(column instanceof LabelCollector)) return draftValues(column, name, conventions);
    const { labelOf, marks, warnings } = labelColumn(column, name, file.marks, marksInValues);
    const draft: Draft = {
      name,
      type: 'category',
      values: column.values,
      spelling: marks.length > 0 ? { marks } : {},
      warnings,
    };
    if (!column.overflowed) return { ...draft, labelOf };
    const seen = column.counts.reduce(
      (sum, count, code) => sum + (labelOf[code] === undefined ? count : 0),
      0,
    );
    return { ...draft, type: 'text', overflow: { missing: seen + column.missingAfterOverflow } };
  });
}

function draftValues(column: ValueCollector, name: string, conventions: Conventions): Draft {
  const { type, values, unit, hasTime, format } = column;
  const dateDoubt = type === 'date' ? doubtAboutDates(column, name, conventions) : undefined;
  const dateOrder = type === 'date' && !dateDoubt ? dateOrderOf(column) : undefined;
  const hasDecimal = type === 'number' && conventions.isDecimalChosen(column);
  return {
    name,
    type,
    values,
    dateDoubt,
    spelling: {
      ...(hasTime && { hasTime }),
      ...(unit !== undefined && { unit }),
      ...(dateOrder && { dateOrder }),
      ...(hasDecimal && { decimal: DECIMAL_MARKS[format.convention] }),
    },
    warnings: [...strayWarnings(column, name), ...conventions.decimalWarnings(column)],
  };
}

function doubtAboutDates(column: ValueCollector, name: string, conventions: Conventions): string | undefined {
  const { example, mayComeFirst } = column.shortYears;
  if (example && mayComeFirst && !conventions.hasDateOrder) return ambiguousYears(name, example);
  return conventions.isOpen(column) ? ambiguousDates(name, column.ambiguous) : undefined;
}

/** Undefined if the dates read alike in any order. */
function dateOrderOf({ ambiguous, proofs, format, shortYears }: ValueCollector): ColumnSchema['dateOrder'] {
  if (ambiguous !== undefined || likelier(proofs) !== undefined) return DATE_ORDERS[format.convention];
  return format.yearFirst && shortYears.example ? 'ymd' : undefined;
}

export function strayWarnings(column: ValueCollector, name: string): Warning[] {
  const { strays, strayTexts, type, proofs, ambiguous } = column;
  const message =
    `${quote(name)} has ${countOf(strays.count, 'cell')} that cannot be read as a ${type}, ` +
    `taken as missing: ${quoteSome([...strayTexts].slice(0, 3))} on ${strays.where}.`;
  const both = type === 'date' ? 'day first and month first' : 'decimal points and decimal commas';
  const doubt = ambiguous === undefined ? '' : `, so cells such as ${ambiguous} may be misread`;
  const cause = proofs.includes(0) ? '' : ` The column mixes ${both}${doubt}.`;
  return strays.report('stray-cells', message + cause, name);
}

/** `isKept` says whether training needs its values and labels; `reason` says why the tree may not split on it. */
export function finishColumn(draft: Draft, reason: string | undefined, isKept: boolean): Column {
  const { name, type, values, levels, overflow, spelling } = draft;
  const { missing, histogram } = levels ? summarizeLevels(values, levels, isKept) : summarizeValues(values);
  const schema: ColumnSchema = {
    name,
    type,
    used: reason === undefined,
    ...(reason !== undefined && { reason }),
    ...(levels && isKept && { levels }),
    missing: overflow?.missing ?? missing,
    ...(histogram && { histogram }),
    ...spelling,
  };
  return { schema, values: isKept ? values : sharedFloat64(0) };
}
