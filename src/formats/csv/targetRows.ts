import { InputError } from '../../base/errors';
import type { TrainOptions } from '../../base/options';
import type { Warning } from '../../base/warning';
import { countOf, Occurrences, quote } from '../../base/wording';
import { countKnown, distinctValues } from './columns/statistics';
import { inferTask } from './columns/target';
import type { Draft } from './draft';
import { LIMITS } from './limits';

/** Makes the target a column of classes or of amounts, or refuses it. */
export function settleTarget(target: Draft, options: TrainOptions, strays: number): void {
  const { name, type, values } = target;
  if (target.overflow) throw tooManyClasses(name);
  if (type === 'date') {
    throw new InputError(
      'data',
      `The target ${quote(name)} holds dates. Choose another target, or read it as categories (--categorical).`,
    );
  }
  if (type !== 'number') return;
  if (options.task === 'regression' && strays > countKnown(values)) {
    throw new InputError('usage', `Regression needs a target of numbers, and ${quote(name)} holds text.`);
  }
  if ((options.task ?? inferTask(name, values, options)) === 'regression') return;
  const classes = distinctValues(values, LIMITS.classes + 1);
  if (classes.length > LIMITS.classes) throw tooManyClasses(name);
  const codes = new Map(classes.map((value, code) => [value, code]));
  for (let row = 0; row < values.length; row++) values[row] = codes.get(values[row]) ?? classes.length;
  Object.assign(target, { type: 'category', labelOf: [...classes.map(String), undefined], spelling: {} });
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
  drafts: readonly Draft[],
  target: Draft,
  lines: Uint32Array,
): { lines: Uint32Array; warnings: Warning[] } {
  const { name, values, labelOf } = target;
  const kept = new Uint32Array(lines.length);
  const skipped = new Occurrences();
  let count = 0;
  for (let row = 0; row < lines.length; row++) {
    if (labelOf ? labelOf[values[row]] !== undefined : Number.isFinite(values[row])) kept[count++] = row;
    else skipped.add(lines[row]);
  }
  if (count === 0) throw new InputError('data', `The target ${quote(name)} has no values.`);
  if (skipped.count === 0) return { lines, warnings: [] };
  const compact = <Cells extends Float64Array | Uint32Array>(cells: Cells): Cells => {
    for (let row = 0; row < count; row++) cells[row] = cells[kept[row]];
    return cells.subarray(0, count) as Cells;
  };
  for (const draft of drafts) if (!draft.overflow) draft.values = compact(draft.values);
  const message = `Skipped ${countOf(skipped.count, 'row')} with no usable value for the target ${quote(name)}: ${skipped.where}.`;
  return { lines: compact(lines), warnings: skipped.report('no-target', message, name) };
}

export function checkWeights({ name, values }: Draft, lines: Uint32Array): void {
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
