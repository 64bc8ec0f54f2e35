import * as v from 'valibot';
import { InputError } from './errors';

/** What the command line, the settings picker and the docs say about an option. */
export interface OptionSpec<Schema extends v.GenericSchema = v.GenericSchema> {
  schema: Schema;
  /** What the user gives: one of `choices`, a number, text, a column, a list of columns or texts, or nothing. */
  input: 'choice' | 'number' | 'text' | 'column' | 'columns' | 'texts' | 'flag';
  group: 'Model' | 'Growth' | 'Pruning' | 'Score' | 'Decisions' | 'Weights' | 'Columns' | 'Reading';
  title: string;
  help: string;
  /** What happens when it is not given. */
  unset: string;
  /** Whether each text is COLUMN=VALUE. */
  namesColumn?: boolean;
  /** Each value, with what it means. */
  choices?: Record<string, string>;
}

type Words = Pick<OptionSpec, 'group' | 'title' | 'help' | 'unset' | 'namesColumn'>;

function choice<Name extends string>(
  choices: Record<Name, string>,
  words: Words,
): OptionSpec<v.GenericSchema<Name>> {
  const names = Object.keys(choices) as Name[];
  return {
    ...words,
    input: 'choice',
    choices,
    schema: v.picklist(names, `must be one of ${names.join(', ')}`),
  };
}

function whole(least: number, words: Words): OptionSpec<v.GenericSchema<number>> {
  const rule = `must be a whole number from ${least} up`;
  return {
    ...words,
    input: 'number',
    schema: v.pipe(v.number(rule), v.integer(rule), v.minValue(least, rule)),
  };
}

function amount(words: Words): OptionSpec<v.GenericSchema<number>> {
  const rule = 'must be a number from 0 up';
  return { ...words, input: 'number', schema: v.pipe(v.number(rule), v.finite(rule), v.minValue(0, rule)) };
}

function fraction(most: number, words: Words): OptionSpec<v.GenericSchema<number>> {
  const rule = `must be above 0 and at most ${most}`;
  return {
    ...words,
    input: 'number',
    schema: v.pipe(v.number(rule), v.gtValue(0, rule), v.maxValue(most, rule)),
  };
}

function share(words: Words): OptionSpec<v.GenericSchema<number>> {
  const rule = 'must be from 0 to 1';
  return {
    ...words,
    input: 'number',
    schema: v.pipe(v.number(rule), v.minValue(0, rule), v.maxValue(1, rule)),
  };
}

function text(input: 'text' | 'column', words: Words): OptionSpec<v.GenericSchema<string>> {
  return { ...words, input, schema: v.string('must be text') };
}

function list(input: 'texts' | 'columns', words: Words): OptionSpec<v.GenericSchema<string[]>> {
  return { ...words, input, schema: v.array(v.string('must be text'), 'must be a list') };
}

function flag(words: Words): OptionSpec<v.GenericSchema<boolean>> {
  return { ...words, input: 'flag', schema: v.boolean('must be true or false') };
}

/** Every training option. A key in kebab case is its command-line flag. */
// prettier-ignore
export const OPTIONS = {
  target: text('column', { group: 'Model', title: 'Target', unset: 'the likeliest column, else the last',
    help: 'The column to predict.' }),
  task: choice({ classification: 'Predict a class', regression: 'Predict a number' }, {
    group: 'Model', title: 'Task', unset: 'inferred from the target', help: 'What kind of answer the tree gives.' }),
  algorithm: choice({
    cart: 'CART: two-way splits, for classes or numbers',
    c45: 'C4.5: gain ratio, a branch for each category',
    id3: 'ID3: information gain, a branch for each category',
    lookahead: 'Lookahead: the best whole tree within the limit on leaves or depth',
  }, { group: 'Model', title: 'Algorithm', unset: 'cart', help: 'How splits are shaped and chosen.' }),
  criterion: choice({
    gini: 'Gini impurity', entropy: 'Entropy, in bits', error: 'Classification error', variance: 'Variance, for regression',
  }, { group: 'Model', title: 'Criterion', unset: 'to suit the algorithm and task', help: 'The impurity that splits reduce.' }),

  maxDepth: whole(0, { group: 'Growth', title: 'Maximum depth', unset: 'no limit; 64 for the default tree',
    help: 'The most questions on the way to a leaf.' }),
  maxLeaves: whole(1, { group: 'Growth', title: 'Maximum leaves', unset: 'no limit; 8 for lookahead',
    help: 'Grow the best splits first, up to this many leaves.' }),
  minSamplesSplit: whole(2, { group: 'Growth', title: 'Minimum rows to split', unset: 'to suit the algorithm',
    help: 'A node with fewer rows becomes a leaf.' }),
  minSamplesLeaf: whole(1, { group: 'Growth', title: 'Minimum rows in a leaf', unset: 'to suit the algorithm',
    help: 'The fewest rows that a branch may take. For C4.5, two branches must have this many.' }),
  minGain: amount({ group: 'Growth', title: 'Minimum gain', unset: '0',
    help: "The least gain, as shown at the node, that a split needs. It is not scaled by the node's share of rows." }),
  monotone: list('texts', { group: 'Growth', title: 'Monotone columns', unset: 'none', namesColumn: true,
    help: 'COLUMN=up or COLUMN=down: the rate, or the mean, never goes the other way as the column rises.' }),

  prune: choice({
    auto: "The algorithm's own: cross-validation for CART and lookahead, pessimistic for C4.5, none for ID3",
    none: 'Keep the whole tree',
    'cost-complexity': 'Weakest links first, with a given or cross-validated alpha',
    pessimistic: "C4.5's error estimates, with subtree raising",
    'reduced-error': 'Remove branches that do not help on validation rows',
    'early-stop': 'Split only where that helps on validation rows',
  }, { group: 'Pruning', title: 'Pruning', unset: 'auto', help: 'How the tree is cut back.' }),
  ccpAlpha: amount({ group: 'Pruning', title: 'Cost-complexity alpha', unset: 'chosen by cross-validation',
    help: 'The price of a leaf in cost-complexity pruning, as in scikit-learn.' }),
  confidence: fraction(0.5, { group: 'Pruning', title: 'Pruning confidence', unset: '0.25',
    help: 'The confidence factor of pessimistic pruning. Lower prunes more.' }),

  score: choice({
    auto: 'Cross-validation, with fewer folds as data grows',
    none: 'No score',
    cv: 'Five-fold cross-validation at any size',
    holdout: 'Keep a test part out of training',
  }, { group: 'Score', title: 'Score', unset: 'auto', help: 'How the tree is tested on rows that it has not seen.' }),
  testFraction: fraction(0.9, { group: 'Score', title: 'Test fraction', unset: '0.25',
    help: 'The share of rows that a holdout keeps for testing.' }),
  group: text('column', { group: 'Score', title: 'Group column', unset: 'an identifier that repeats',
    help: 'Test on unseen groups: rows with one value of this column stay together, and the tree does not split on it.' }),
  time: text('column', { group: 'Score', title: 'Time column', unset: 'a date, if later rows do worse',
    help: 'Test on later rows, by this column of dates or numbers.' }),
  shuffle: flag({ group: 'Score', title: 'Shuffle', unset: 'groups, copies and time are detected',
    help: 'Test on shuffled rows, whatever their groups and dates.' }),
  seed: whole(0, { group: 'Score', title: 'Seed', unset: '0', help: 'Decides which rows go to which fold or test part.' }),

  focus: text('text', { group: 'Decisions', title: 'Class of interest', unset: 'of two, the costlier, the "yes" or the rarer',
    help: 'The class whose rate is shown.' }),
  cost: list('texts', { group: 'Decisions', title: 'Costs', unset: 'every error costs 1',
    help: 'What it costs to get a row of a class wrong, as CLASS=N.' }),
  cutoff: share({ group: 'Decisions', title: 'Cut-off', unset: 'the cheapest or likeliest class wins',
    help: 'Predict the class of interest where its rate is at least this.' }),

  classWeight: choice({ balanced: 'Every class weighs the same in total' }, {
    group: 'Weights', title: 'Class weights', unset: 'every row weighs the same', help: 'Weight rows by their class.' }),
  weight: text('column', { group: 'Weights', title: 'Weight column', unset: 'none',
    help: 'A column of numbers, from 0 up, that weights each row.' }),
  weightAs: choice({
    counts: 'Each row is taken that many times, in the tree and its score',
    importance: 'The tree heeds the weights, and the score counts each row once',
  }, { group: 'Weights', title: 'Read weights as', unset: 'counts, if they are whole numbers',
    help: 'What the weight column means.' }),

  ignore: list('columns', { group: 'Columns', title: 'Leave out', unset: 'none',
    help: 'A column that the tree may not split on.' }),
  include: list('columns', { group: 'Columns', title: 'Put back', unset: 'none',
    help: 'A column to use although it looks like an identifier or free text.' }),
  numeric: list('columns', { group: 'Columns', title: 'Read as numbers', unset: 'inferred',
    help: 'A column to read as numbers.' }),
  categorical: list('columns', { group: 'Columns', title: 'Read as categories', unset: 'inferred',
    help: 'A column to read as categories.' }),
  ordered: list('texts', { group: 'Columns', title: 'Ordered labels', unset: 'bands and times only', namesColumn: true,
    help: "A column's labels from the lowest up, as COLUMN=low,mid,high." }),
  exactLabels: list('columns', { group: 'Columns', title: 'Exact labels', unset: 'inferred',
    help: 'A column whose spellings, such as AA and Aa, are never merged.' }),
  mergeLabels: list('columns', { group: 'Columns', title: 'Merge spellings', unset: 'inferred',
    help: 'A column whose labels are the same in any letter case.' }),

  delimiter: text('text', { group: 'Reading', title: 'Delimiter', unset: 'detected',
    help: 'The character between cells, "tab" or "space".' }),
  encoding: text('text', { group: 'Reading', title: 'Encoding', unset: 'utf-8',
    help: "The file's text encoding, such as windows-1252 or utf-16le." }),
  firstLine: whole(1, { group: 'Reading', title: 'First line', unset: 'titles are detected',
    help: 'The line on which the table starts, with its header if it has one.' }),
  header: flag({ group: 'Reading', title: 'Header row', unset: 'detected',
    help: 'Whether the first row of the table holds column names.' }),
  allRows: flag({ group: 'Reading', title: 'Every row is data', unset: 'units, notes and totals are detected',
    help: 'Skip no row below the header.' }),
  missing: list('texts', { group: 'Reading', title: 'Marks for missing', unset: 'blanks and the usual marks',
    help: 'A cell text that means missing in every column.' }),
  notMissing: list('texts', { group: 'Reading', title: 'Not marks for missing', unset: 'none',
    help: 'A cell text, such as NA, that is a category of its own.' }),
  decimal: choice({ point: '1,234.5', comma: '1.234,5' }, {
    group: 'Reading', title: 'Decimal mark', unset: 'detected', help: 'The decimal mark of numbers.' }),
  dateOrder: choice({ dmy: 'Day first', mdy: 'Month first', ymd: 'Year first' }, {
    group: 'Reading', title: 'Date order', unset: 'detected', help: 'How to read a date such as 01/02/2024 or 24-03-01.' }),
  keepScale: flag({ group: 'Reading', title: 'Keep the scale', unset: 'converted, with a note',
    help: 'In a later file, never take 0.45 for 45%, or the reverse.' }),
  firstYear: whole(1000, { group: 'Reading', title: 'First year', unset: 'inferred',
    help: 'The first of the hundred years that a year of two digits can be.' }),
} satisfies Record<string, OptionSpec>;

export type OptionName = keyof typeof OPTIONS;
export type TrainOptions = { [Name in OptionName]?: v.InferOutput<(typeof OPTIONS)[Name]['schema']> };

export const optionsSchema = v.object(
  Object.fromEntries(Object.entries(OPTIONS).map(([name, spec]) => [name, v.optional(spec.schema)])),
) as v.GenericSchema<TrainOptions>;

/** Checks each value, and puts the keys in the table's order so that equal options save as equal bytes. */
export function parseOptions(given: unknown): TrainOptions {
  const result = v.safeParse(optionsSchema, given, { abortEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues;
  const name = issue.path?.[0].key as OptionName;
  throw new InputError('usage', `${OPTIONS[name].title} ${issue.message}.`);
}
