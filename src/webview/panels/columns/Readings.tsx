import type { VNode } from 'preact';
import type { Model } from '../../../model/model';
import { certaintyOf } from '../../../table/cells/missing';
import type { ColumnSchema } from '../../../table/columnSchema';
import { Choice } from '../controls';
import type { ColumnProps } from './ColumnRow';
import { choose } from './draft';

const MEANINGS = [
  ['missing', 'missing'],
  ['value', 'a value'],
] as const;

const ORDERS = [
  ['dmy', 'day first'],
  ['mdy', 'month first'],
  ['ymd', 'year first'],
] as const;

const DECIMALS = [
  ['point', 'point (1,234.5)'],
  ['comma', 'comma (1.234,5)'],
] as const;

/** The warnings that say what these choices show. */
export const READING_WARNINGS = ['missing-mark', 'ambiguous-date', 'ambiguous-number'];

export function hasAmbiguousDates({ warnings }: Model, { name }: ColumnSchema): boolean {
  return warnings.some(({ code, column }) => code === 'ambiguous-date' && column === name);
}

/** The texts in a column that could mean missing or be labels, and how each was read. */
function doubtfulMarks({ levels, missingMarks = [] }: ColumnSchema): { text: string; missing: boolean }[] {
  if (!levels) return [];
  return [
    ...missingMarks
      .filter((text) => certaintyOf(text) !== 'certain')
      .map((text) => ({ text, missing: true })),
    ...levels.filter(certaintyOf).map((text) => ({ text, missing: false })),
  ];
}

/** The reader's judgements about a column, each of which the user can overrule for the whole file. */
export function Readings({ model, column, draft, onChange }: ColumnProps): VNode {
  const { name, decimal } = column;
  const marks = doubtfulMarks(column);
  const dates = hasAmbiguousDates(model, column) ? 'ambiguous' : column.dateOrder;
  return (
    <>
      {marks.map(({ text, missing }) => (
        <p key={text}>
          <span class="muted">“{text}” is read as</span>{' '}
          <Choice
            label={`Meaning of ${text} in ${name}`}
            value={(draft.marks.get(text) ?? missing) ? 'missing' : 'value'}
            choices={MEANINGS}
            onChange={(meaning) =>
              onChange({ ...draft, marks: choose(draft.marks, text, meaning === 'missing', missing) })
            }
          />
        </p>
      ))}
      {decimal && (
        <p>
          <span class="muted">The decimal mark is a</span>{' '}
          <Choice
            label={`Decimal mark of ${name}`}
            value={draft.decimal ?? decimal}
            choices={DECIMALS}
            onChange={(mark) => onChange({ ...draft, decimal: mark === decimal ? undefined : mark })}
          />
        </p>
      )}
      {dates && (
        <p>
          <span class="muted">Dates are</span>{' '}
          <Choice
            label={`Date order of ${name}`}
            value={draft.dateOrder ?? dates}
            choices={dates === 'ambiguous' ? [['ambiguous', 'ambiguous'], ...ORDERS] : ORDERS}
            onChange={(order) =>
              onChange({ ...draft, dateOrder: order === dates || order === 'ambiguous' ? undefined : order })
            }
          />
        </p>
      )}
    </>
  );
}
