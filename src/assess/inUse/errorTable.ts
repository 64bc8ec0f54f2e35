import { keepRows, rowsUpTo, sum, zeros } from '../../base/arrays';
import { InputError } from '../../base/errors';
import { quote, quoteSome } from '../../base/wording';
import { defaultFocus } from '../../model/decision';
import { LevelMatcher } from '../../table/cells/levelMatcher';
import type { ColumnSchema } from '../../table/columnSchema';
import { wordsOf } from '../../table/names';
import { sharedFloat64, type Column, type TrainingTable } from '../../table/table';
import { chanceBar, contrast, type Moments } from './chance';

export const ERROR_KINDS = {
  'false-alarms': 'Rows wrongly given the class of interest, among those that do not have it',
  misses: 'Rows wrongly not given the class of interest, among those that have it',
};

export interface ErrorChoices {
  only?: keyof typeof ERROR_KINDS;
  /** The class that a probability is of, and that false alarms and misses are of. */
  focus?: string;
  /** The probability from which that class is predicted. */
  cutoff?: number;
}

/** How the rows were judged. */
export interface Judging {
  actual: string;
  /** `size` is the absolute error of a number. */
  measure: 'wrong' | 'size' | keyof typeof ERROR_KINDS;
  classes?: string[];
  focus?: string;
  /** Present if the predictions were read as probabilities. */
  cutoff?: number;
  /** Rows left out for having no prediction. */
  unpredicted: number;
}

export interface Judged {
  judging: Judging;
  /** The file's table with one more column, the error, as its target. */
  table: TrainingTable;
  /** The rows that count. */
  rows: Int32Array;
  /** What was predicted for a row. */
  answerOf: (row: number) => string | number;
}

/** Truths and predictions in one coding: indices into `classes`, or else numbers. */
interface Paired {
  truths: Float64Array;
  answers: Float64Array;
  classes?: string[];
  focus?: number;
  cutoff?: number;
}

/** What a model writes beside its predictions would find the errors, and say nothing of the data. */
const NAMES_OUTPUT =
  /^(?:prediction|predicted|pred|y pred|confidence|probabilit(?:y|ies)|proba?|contribution of)(?: |$)/;
/** The classes of the tree of errors. */
const OUTCOMES: Record<Judging['measure'], string[] | undefined> = {
  wrong: ['right', 'wrong'],
  'false-alarms': ['right', 'false alarm'],
  misses: ['caught', 'missed'],
  size: undefined,
};
const USUAL_CUTOFF = 0.5;
const CLEARLY = 0.001;

/** Sets predictions, which may be one of the table's columns, against its target. */
export function judgeRows(table: TrainingTable, predicted: Column, choices: ErrorChoices): Judged {
  const actual = table.columns[table.target];
  const { truths, answers, classes, cutoff, ...paired } = pair(actual, predicted, choices);
  const { only } = choices;
  if (choices.cutoff !== undefined && cutoff === undefined)
    throw new InputError(
      'usage',
      `A cut-off needs probabilities, and ${quote(predicted.schema.name)} was not read as such.`,
    );
  if (!classes && (only ?? choices.focus) !== undefined)
    throw new InputError(
      'usage',
      `${quote(actual.schema.name)} is read as numbers, so it has no class of interest.`,
    );
  const focus = paired.focus ?? (classes && only && focusAmong(actual, choices.focus));
  if (only && focus === undefined)
    throw new InputError(
      'usage',
      'With three classes or more, false alarms and misses need a class of interest (--focus).',
    );

  const errors = sharedFloat64(table.rowCount);
  const answered = keepRows(rowsUpTo(table.rowCount), (row) => Number.isFinite(answers[row]));
  const rows = keepRows(answered, (at) => !only || (truths[answered[at]] === focus) === (only === 'misses'));
  for (const row of rows) {
    const isWrong = only === 'false-alarms' ? answers[row] === focus : answers[row] !== truths[row];
    errors[row] = classes ? Number(isWrong) : Math.abs(answers[row] - truths[row]);
  }
  const measure = only ?? (classes ? 'wrong' : 'size');
  return {
    judging: {
      actual: actual.schema.name,
      measure,
      classes: classes && actual.schema.levels,
      focus: focus === undefined ? undefined : classes?.[focus],
      cutoff,
      unpredicted: table.rowCount - answered.length,
    },
    table: withErrors(table, predicted, errors, measure),
    rows,
    answerOf: (row) => classes?.[answers[row]] ?? answers[row],
  };
}

function withErrors(
  table: TrainingTable,
  predicted: Column,
  errors: Float64Array,
  measure: Judging['measure'],
): TrainingTable {
  const columns = table.columns.map((column, index): Column => {
    const { schema } = column;
    const isOutput = column === predicted || (schema.used && NAMES_OUTPUT.test(wordsOf(schema.name)));
    if (!isOutput && index !== table.target) return column;
    const reason = isOutput ? "It is the model's own output." : 'It holds the true values.';
    return { ...column, schema: { ...schema, used: false, reason } };
  });
  if (!columns.some(({ schema }) => schema.used))
    throw new InputError(
      'data',
      'Besides the true values and the predictions, there is no column to find errors by.',
    );
  const classes = OUTCOMES[measure];
  let name = classes ? 'answer' : 'absolute error';
  while (columns.some(({ schema }) => schema.name === name)) name += '_';
  const kind: Pick<ColumnSchema, 'type' | 'levels'> = classes
    ? { type: 'category', levels: classes }
    : { type: 'number' };
  const schema = { name, ...kind, used: false, reason: 'It is the target.', missing: 0 };
  return { ...table, columns: [...columns, { schema, values: errors }], target: columns.length };
}

/** Reads predictions as labels, as probabilities of one of two classes, or as numbers. */
function pair(actual: Column, predicted: Column, choices: ErrorChoices): Paired {
  const { levels, name } = actual.schema;
  const { schema, values } = predicted;
  const known = values.filter((value) => !Number.isNaN(value));
  if (known.length === 0) throw new InputError('data', `${quote(schema.name)} has no predictions.`);
  const isNumber = schema.type === 'number';
  if (!levels && isNumber) return { truths: actual.values, answers: values };
  const mismatch = (): InputError => {
    const shown = (column: Column): string =>
      column.schema.levels ? quoteSome(column.schema.levels, 3) : `${column.schema.type}s`;
    const has = `${quote(name)} has ${shown(actual)}, and ${quote(schema.name)} has ${shown(predicted)}`;
    return new InputError('data', `The predictions do not fit the true values: ${has}.`);
  };
  if (!levels || !(isNumber || schema.levels)) throw mismatch();

  const areLabels = !isNumber || (known.every(Number.isInteger) && choices.cutoff === undefined);
  const matcher = new LevelMatcher(actual.schema);
  const codes = new Map<number, number>();
  for (const value of areLabels ? new Set(known) : [])
    codes.set(value, matcher.match(schema.levels?.[value] ?? String(value)));
  const fitting = known.filter((value) => (codes.get(value) ?? NaN) < levels.length).length / known.length;
  const asLabels = {
    truths: actual.values,
    answers: values.map((value) => codes.get(value) ?? NaN),
    classes: matcher.levels,
  };
  if (fitting === 1) return asLabels;

  const whole = schema.unit === '%' ? 100 : 1;
  if (
    isNumber &&
    levels.length === 2 &&
    (choices.cutoff !== undefined || known.every((value) => value >= 0 && value <= whole))
  ) {
    const { cutoff = USUAL_CUTOFF } = choices;
    const focus =
      choices.focus === undefined
        ? classOfScores(actual, values)
        : (focusAmong(actual, choices.focus) as number);
    const answers = values.map((value) =>
      Number.isNaN(value) ? NaN : value / whole >= cutoff ? focus : 1 - focus,
    );
    return { truths: actual.values, answers, classes: levels, focus, cutoff };
  }
  if (fitting > 0.5) return asLabels;
  // A few whole numbers, such as grades, are read as classes, but a model may predict them as amounts.
  const amounts = levels.map(Number);
  if (!isNumber || levels.length < 3 || amounts.some(Number.isNaN)) throw mismatch();
  return { truths: actual.values.map((level) => amounts[level]), answers: values };
}

function focusAmong({ schema, values }: Column, named: string | undefined): number | undefined {
  const { levels = [] } = schema;
  if (named === undefined) {
    const counts = zeros(levels.length);
    for (const level of values) counts[level]++;
    return defaultFocus(levels, counts);
  }
  const focus = new LevelMatcher(schema).match(named);
  if (focus < levels.length) return focus;
  throw new InputError(
    'usage',
    `${quote(schema.name)} has no class ${quote(named)}. It has ${quoteSome(levels, 12)}.`,
  );
}

/** The class that a probability is of: the class of interest, unless the other's rows clearly score higher. */
function classOfScores(actual: Column, scores: Float64Array): number {
  const usual = focusAmong(actual, undefined) as number;
  const [own, other] = [usual, 1 - usual].map((label): Moments => {
    const theirs = [...scores.filter((score, row) => actual.values[row] === label && Number.isFinite(score))];
    const mean = sum(theirs) / theirs.length;
    return {
      rows: theirs.length,
      mean,
      variance: sum(theirs.map((score) => (score - mean) ** 2)) / theirs.length,
    };
  });
  return other.mean > own.mean && contrast(own, other) > chanceBar(CLEARLY) ? 1 - usual : usual;
}
