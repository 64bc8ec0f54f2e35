import type { ComponentChildren, VNode } from 'preact';
import { trainingOf, type Model } from '../../../model/model';
import { certaintyOf } from '../../../table/cells/missing';
import type { ColumnSchema } from '../../../table/columnSchema';
import { Choice } from '../controls';
import { control, type ColumnProps } from './draft';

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

const SPELLINGS = [
  ['detected', 'as detected'],
  ['exact', 'all kept apart'],
  ['merged', 'all merged'],
] as const;

/** The warnings that say what these choices show. */
export const READING_WARNINGS = ['missing-mark', 'ambiguous-date', 'ambiguous-number'];

function isWarned({ warnings }: Model, codes: readonly string[], name?: string): boolean {
  return warnings.some(({ code, column }) => codes.includes(code) && column === name);
}

export function hasAmbiguousDates(model: Model, { name }: ColumnSchema): boolean {
  return isWarned(model, ['ambiguous-date'], name);
}

function Line({ words, children }: { words: string; children: ComponentChildren }): VNode {
  return (
    <p>
      <span class="muted">{words}</span> {children}
    </p>
  );
}

/** The texts in a column that could mean missing or be labels, and whether each was read as missing. */
function doubtfulMarks(
  model: Model,
  { name, type, levels = [], missingMarks = [] }: ColumnSchema,
): [string, boolean][] {
  if (type !== 'category') return [];
  // A saved model has no labels for a column that it never asks about, but its warnings quote them.
  const quoted = model.warnings.flatMap(({ code, column, message }) =>
    code === 'missing-mark' && column === name ? message.split('"')[1] : [],
  );
  const denied = levels.length === 0 ? (trainingOf(model).options.notMissing ?? []) : [];
  const texts = new Set([...missingMarks, ...levels.filter(certaintyOf), ...quoted, ...denied]);
  return [...texts]
    .filter((text) => certaintyOf(text) !== 'certain')
    .map((text) => [text, missingMarks.includes(text)]);
}

/** The reader's judgements about a column, each of which the user can overrule. */
export function Readings(props: ColumnProps): VNode {
  const { model, column } = props;
  const { name } = column;
  const { exactLabels = [], mergeLabels = [] } = trainingOf(model).options;
  const told = exactLabels.includes(name) ? 'exact' : mergeLabels.includes(name) ? 'merged' : 'detected';
  const isAmbiguous = hasAmbiguousDates(model, column);
  const [spelling = told, setSpelling] = control(props, 'spelling', name, told);
  const [decimal, setDecimal] = control(props, 'decimal', '', column.decimal);
  const [dateOrder, setDateOrder] = control(
    props,
    'dateOrder',
    '',
    isAmbiguous ? undefined : column.dateOrder,
  );
  const [firstYear, setFirstYear] = control(props, 'firstYear', '', column.firstYear);
  return (
    <>
      {(told !== 'detected' || isWarned(model, ['merged-labels', 'similar-labels'], name)) && (
        <Line words="Spellings are">
          <Choice
            label={`Spellings of ${name}`}
            value={spelling}
            choices={SPELLINGS}
            onChange={setSpelling}
          />
        </Line>
      )}
      {doubtfulMarks(model, column).map(([text, trained]) => {
        const [isMissing, setMissing] = control(props, 'mark', text, trained);
        return (
          <Line key={text} words={`“${text}” is read as`}>
            <Choice
              label={`Meaning of ${text} in ${name}`}
              value={isMissing ? 'missing' : 'value'}
              choices={MEANINGS}
              onChange={(meaning) => setMissing(meaning === 'missing')}
            />
          </Line>
        );
      })}
      {column.decimal && decimal && (
        <Line words="The decimal mark is a">
          <Choice
            label={`Decimal mark of ${name}`}
            value={decimal}
            choices={DECIMALS}
            onChange={setDecimal}
          />
        </Line>
      )}
      {(isAmbiguous || column.dateOrder) && (
        <Line words="Dates are">
          <Choice
            label={`Date order of ${name}`}
            value={dateOrder ?? 'ambiguous'}
            choices={isAmbiguous ? [['ambiguous', 'ambiguous'], ...ORDERS] : ORDERS}
            onChange={(order) => setDateOrder(order === 'ambiguous' ? undefined : order)}
          />
        </Line>
      )}
      {column.firstYear !== undefined && (
        <Line words="Two-digit years start at">
          <input
            type="text"
            size={4}
            aria-label={`First year of ${name}`}
            defaultValue={String(firstYear)}
            key={props.draft.length === 0}
            onChange={({ currentTarget: { value } }) =>
              setFirstYear(/^[12]\d{3}$/.test(value) ? +value : undefined)
            }
          />
        </Line>
      )}
    </>
  );
}

/** The same for the file's rows, where the reader had to judge them. */
export function RowReadings(props: Omit<ColumnProps, 'column'>): VNode {
  const { model } = props;
  const { options } = trainingOf(model);
  const hadHeader = options.header ?? !isWarned(model, ['no-header']);
  const [hasHeader, setHeader] = control(props, 'header', '', hadHeader);
  const [allRows, setAllRows] = control(props, 'allRows', '', options.allRows ?? false);
  const titles = model.warnings.find(({ code }) => code === 'title-rows');
  const [firstLine, setFirstLine] = control(props, 'firstLine', '', options.firstLine);
  // Names are seldom numbers, so those that are may have been data.
  const isHeaderInDoubt =
    options.header !== undefined || !hadHeader || model.columns.some(({ name }) => /^[\d.]+$/.test(name));
  const skipped = model.warnings.filter(({ code }) => code === 'skipped-lines' || code === 'header-rows');
  return (
    <div class="p-column-notes p-small">
      {(titles || options.firstLine) && (
        <Line words="The table starts on line">
          <input
            type="text"
            size={8}
            aria-label="First line of the table"
            title={titles?.message}
            placeholder="detected"
            defaultValue={String(firstLine ?? '')}
            key={props.draft.length === 0}
            onChange={({ currentTarget: { value } }) =>
              setFirstLine(/^[1-9]\d*$/.test(value) ? +value : undefined)
            }
          />
        </Line>
      )}
      {isHeaderInDoubt && (
        <label class="p-column-name">
          <input type="checkbox" checked={hasHeader} onChange={() => setHeader(!hasHeader)} />
          The first row holds the columns’ names
        </label>
      )}
      {(skipped.length > 0 || options.allRows) && (
        <label class="p-column-name" title={skipped.map(({ message }) => message).join('\n')}>
          <input type="checkbox" checked={!allRows} onChange={() => setAllRows(!allRows)} />
          Skip units, notes and totals below the header
        </label>
      )}
    </div>
  );
}
