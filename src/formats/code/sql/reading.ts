import { pandasAdvice } from '../header';
import type { Input } from '../inputs';
import { byMeaning, caseVariants, UNREADABLE, type LookUp, type Meaning } from '../lookUps';
import { MISSING_MARKS } from '../patterns';
import { parseAmount } from './amounts';
import { parseDate } from './dates';
import { CELLS, type Layer, type NamedValue, type SqlSyntax } from './sqlSyntax';
import { choice, isAmong, Steps } from './steps';

/** Among numbers and dates, a rarer mark is an error unless training met missing values. That keeps most lists short. */
const COMMON_MARKS = ['', 'na', 'n/a', 'nan', 'null', 'none', '?', '-'];

const GUARDS = ['="', "'=", "'-", "'+", "'@"];

/** A test, or several that must all hold, and the value that the cell then has. */
type Arm = [tests: string | string[], value: string];

/** A column on its way to being read. */
interface Source {
  steps: Steps;
  column: string;
  text: string;
  fail: (reason?: string) => string;
}

/** The layers that read the table's columns, the last of which names each cell as its column is named. */
export function readingLayers(syntax: SqlSyntax, inputs: Input[]): Layer[] {
  if (inputs.length === 0) return [];
  const steps = new Steps(
    syntax,
    inputs.map(({ name }) => name),
  );
  const bindings = inputs.map((input) => bindingOf(steps, input));
  return [...steps.layers(), { name: CELLS, note: 'Each cell is read as training read it.', bindings }];
}

function bindingOf(steps: Steps, input: Input): NamedValue {
  const { syntax } = steps;
  const { name } = input;
  const { column, text } = steps.start(name);
  const type =
    input.kind === 'dates' || (input.kind === 'lookUp' && input.other !== UNREADABLE) ? 'text' : 'number';
  const fail = (reason = ''): string =>
    syntax.fail(
      syntax.concat(syntax.string(`Cannot read the column "${name}"${reason && ` (${reason})`}: `), text),
      type,
    );
  const source = { steps, column, text, fail };
  const [arms, otherwise] =
    input.kind === 'lookUp' ? lookUpArms(source, input) : [valueArms(source, input), fail()];
  const lines = arms.flatMap(([tests, value]) =>
    typeof tests === 'string'
      ? `  WHEN ${tests} THEN ${value}`
      : [...tests.map((test, at) => `  ${at === 0 ? 'WHEN' : '  AND'} ${test}`), `  THEN ${value}`],
  );
  return {
    name,
    type,
    lines: ['CASE', ...lines, `  ELSE ${otherwise}`, 'END'],
  };
}

function valueArms({ steps, column, text }: Source, input: Exclude<Input, LookUp>): Arm[] {
  const { syntax } = steps;
  const { marks } = input;
  const missing: Arm = [
    isAmong(syntax, `lower(${text})`, [...(marks.wereMet ? MISSING_MARKS : COMMON_MARKS), ...marks.texts]),
    'NULL',
  ];
  const { tests, value } =
    input.kind === 'dates' ? parseDate(steps, text, input) : parseAmount(steps, column, text, input);
  const parsed: Arm = [
    tests,
    marks.numbers.reduce((inner, mark) => `nullif(${inner}, ${syntax.double(mark)})`, value),
  ];
  if (input.kind === 'dates') return [missing, parsed];
  const known = input.known.map(([label, number]): Arm => [
    isAmong(syntax, text, [label]),
    syntax.double(number),
  ]);
  // The largest double is on the same side of every cut, and MySQL has no infinity.
  const infinities = (input.notation ? [] : ['', '-']).map((sign): Arm => [
    isAmong(syntax, `lower(${text})`, [`${sign}inf`, `${sign}infinity`]),
    sign + syntax.double(Number.MAX_VALUE),
  ]);
  return [missing, ...known, parsed, ...infinities];
}

function lookUpArms({ steps, column, text, fail }: Source, table: Input & LookUp): [Arm[], string] {
  const { syntax } = steps;
  const { name, mayHoldName, exact, loose, numbers, other, needsMarks, twins, lostInPandas } = table;
  const literal = (meaning: Meaning): string => {
    if (meaning === UNREADABLE) return fail();
    return typeof meaning === 'string'
      ? syntax.string(meaning)
      : Number.isNaN(meaning)
        ? 'NULL'
        : syntax.double(meaning);
  };
  const key = steps.add('key', syntax.strip('end', `lower(${text})`, '.'));
  const arms: Arm[] = [];
  if (lostInPandas !== undefined) arms.push([`${column} IS NULL`, fail(pandasAdvice(lostInPandas))]);
  // Only a number equals both.
  for (const pair of twins)
    arms.push([
      pair.map((twin) => `${column} = ${syntax.string(twin)}`).join(' AND '),
      fail('load it as text'),
    ]);
  for (const [meaning, cells] of byMeaning(exact))
    arms.push([isAmong(syntax, text, cells.flatMap(accentForms)), literal(meaning)]);
  for (const [meaning, cells] of byMeaning(loose))
    arms.push([isAmong(syntax, key, cells.flatMap(loweredForms)), literal(meaning)]);
  if (syntax.mistakesNames && !mayHoldName)
    arms.push([`CAST(${column} AS TEXT) = ${syntax.string(name)}`, fail('the table lacks it')]);
  if (numbers.size > 0) {
    const byNumber = byMeaning(numbers).map(([meaning, list]): [string, string] => [
      `${syntax.toNumber(key)} IN (${list.map(syntax.double).join(', ')})`,
      literal(meaning),
    ]);
    arms.push([syntax.isNumeral(key), choice(byNumber, literal(other))]);
  }
  const marks = needsMarks ? MISSING_MARKS.map((mark) => mark.replace(/\.+$/, '')) : [''];
  arms.push([isAmong(syntax, key, marks), 'NULL']);
  // A spreadsheet's guard, as in ="007", may hide a label.
  if (other !== UNREADABLE) arms.push([isAmong(syntax, `substr(${text}, 1, 2)`, GUARDS), fail()]);
  return [arms, literal(other)];
}

function accentForms(text: string): string[] {
  return [text, text.normalize('NFD')];
}

/** In SQLite and some locales, `lower` changes only A to Z. */
function loweredForms(key: string): string[] {
  const byAscii = caseVariants(key).map((variant) =>
    variant.replace(/[A-Z]/g, (letter) => letter.toLowerCase()),
  );
  return [...accentForms(key), ...byAscii];
}
