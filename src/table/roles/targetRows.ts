import { InputError } from '../../base/errors';
import type { TrainOptions } from '../../base/options';
import type { Warning } from '../../base/warning';
import { countOf, Occurrences, quote } from '../../base/wording';
import type { ColumnSchema } from '../columnSchema';
import { countKnown, distinctValues } from '../statistics';
import { LIMITS } from '../textTable';
import type { TypedColumn } from '../typing/typeColumns';
import { taskOf } from './target';

/** Makes the target a column of classes or of amounts, or refuses it. */
export function settleTarget(target: TypedColumn, options: TrainOptions, trained?: ColumnSchema): void {
  const { name, reading, values, strays } = target;
  if (reading.type === 'text') throw tooManyClasses(name);
  if (reading.type === 'date') {
    throw new InputError(
      'data',
      `The target ${quote(name)} holds dates. Choose another target, or read it as categories (--categorical).`,
    );
  }
  if (reading.type === 'number' && !trained) {
    if (strays > countKnown(values)) {
      const message = `Regression needs a target of numbers, and ${quote(name)} holds text. To predict it, read it as categories.`;
      throw new InputError('usage', message);
    }
    if (
      (options.task ??
        (options.numeric?.includes(name) && reading.notation ? 'regression' : taskOf(target, options))) ===
      'classification'
    ) {
      const classes = distinctValues(values, LIMITS.classes + 1);
      const codes = new Map(classes.map((value, code) => [value, code]));
      for (let row = 0; row < values.length; row++) values[row] = codes.get(values[row]) ?? NaN;
      target.reading = { type: 'category', levels: classes.map(String), missingMarks: reading.missingMarks };
    }
  }
  if ((target.reading.levels?.length ?? 0) > LIMITS.classes) throw tooManyClasses(name);
}

export function tooManyClasses(name: string): InputError {
  return new InputError(
    'data',
    `The target ${quote(name)} has more than ${countOf(LIMITS.classes, 'different value')}, the limit for classes. ` +
      'Choose another target or, if it holds numbers, regression (--task regression).',
  );
}

/** Removes the rows that have no target from every column, in place. Returns the lines of those that remain. */
export function dropRowsWithoutTarget(
  columns: readonly TypedColumn[],
  target: TypedColumn,
  lines: Uint32Array,
): { lines: Uint32Array; warnings: Warning[] } {
  const { name, values } = target;
  const kept = new Uint32Array(lines.length);
  const skipped = new Occurrences();
  let count = 0;
  for (let row = 0; row < lines.length; row++) {
    if (Number.isFinite(values[row])) kept[count++] = row;
    else skipped.add(lines[row]);
  }
  if (count === 0) throw new InputError('data', `The target ${quote(name)} has no values.`);
  if (skipped.count === 0) return { lines, warnings: [] };
  const compact = <Cells extends Float64Array | Uint32Array>(cells: Cells): Cells => {
    for (let row = 0; row < count; row++) cells[row] = cells[kept[row]];
    return cells.subarray(0, count) as Cells;
  };
  for (const column of columns) {
    column.values = compact(column.values);
    renumberLevels(column);
  }
  const message = `Skipped ${countOf(skipped.count, 'row')} with no usable value for the target ${quote(name)}: ${skipped.where}.`;
  return { lines: compact(lines), warnings: skipped.report('no-target', message, name) };
}

/** Puts a column's levels in order of first appearance again, without those that went with the rows. */
function renumberLevels(column: TypedColumn): void {
  const { values, reading } = column;
  const { levels, spellings } = reading;
  if (!levels) return;
  const kept = distinctValues(values, Infinity).filter((level) => level < levels.length);
  const placeOf = new Map(kept.map((level, place) => [level, place]));
  for (let row = 0; row < values.length; row++) values[row] = placeOf.get(values[row]) ?? NaN;
  const labels = new Set(kept.map((level) => levels[level]));
  column.reading = {
    ...reading,
    levels: [...labels],
    spellings: spellings?.filter(([, label]) => labels.has(label)),
  };
}

export function checkWeights({ name, values }: TypedColumn, lines: Uint32Array): void {
  const row = values.findIndex((weight) => !(weight >= 0 && weight < Infinity));
  if (row >= 0) {
    throw new InputError(
      'data',
      `The weight ${quote(name)} must be a number from 0 up, and on line ${lines[row]} it is not.`,
    );
  }
  if (!values.some((weight) => weight > 0))
    throw new InputError('data', `The weight ${quote(name)} is 0 in every row.`);
}
