import { pandasAdvice } from '../header';
import type { Amounts, Input } from '../inputs';
import { byMeaning, UNREADABLE, type LookUp, type Meaning } from '../lookUps';
import type { HelperName, Language } from './language';

/** Writes calls of helpers, which look alike in every language, and notes which are used. */
export class Calls {
  readonly used = new Set<HelperName>();

  constructor(readonly language: Language) {}

  name(helper: HelperName): string {
    this.used.add(helper);
    return helper;
  }

  call(helper: HelperName, ...values: string[]): string {
    return `${this.name(helper)}(${values.join(', ')})`;
  }

  literal(value: Meaning): string {
    const { language } = this;
    if (value === UNREADABLE) return language.none;
    if (typeof value === 'string') return language.string(value);
    return Number.isNaN(value) ? language.nan : language.double(value);
  }

  list(values: Meaning[]): string {
    return `[${values.map((value) => this.literal(value)).join(', ')}]`;
  }

  /** A list with a line for each item. */
  lines(items: string[], level = 0): string {
    const margin = this.language.indent.repeat(level);
    const lines = items.map((item) => `${margin}${this.language.indent}${item},\n`);
    return items.length > 0 ? `[\n${lines.join('')}${margin}]` : '[]';
  }
}

/** The table that says how to read each column. */
export function columnsTable(calls: Calls, inputs: Input[]): string {
  const { language } = calls;
  const rows = inputs.map((input) => `[${language.string(input.name)}, ${readerOf(calls, input)}]`);
  // A row by name keeps the last of two equal headers. Asking for both shows whether they were told apart.
  for (const { namesake } of inputs)
    if (namesake && !inputs.some(({ name }) => name === namesake))
      rows.push(`[${language.string(namesake)}, ${calls.name('tidy')}]`);
  const note = language.comment('Each column, and how training read it.');
  return `${note}\n${language.constant('COLUMNS', calls.lines(rows), '[string, Reader][]')}`;
}

function readerOf(calls: Calls, input: Input): string {
  if (input.kind === 'lookUp') return lookUpReader(calls, input);
  const marks = [...input.marks.texts, ...input.marks.numbers].map((mark) => calls.literal(mark));
  if (input.kind === 'dates') {
    const parser = calls.call('dates', calls.literal(input.dateOrder ?? ''), String(input.firstYear));
    return calls.call('amount', parser, ...marks);
  }
  let reader = calls.call('amount', parserOf(calls, input), ...marks);
  if (input.known.length > 0) reader = calls.call('exactly', tableOf(calls, input.known), reader);
  return input.thousands.includes('.') ? calls.call('ungrouped', reader) : reader;
}

function parserOf(calls: Calls, amounts: Amounts): string {
  const { notation, units, isCurrency, leastBare, decimal, thousands, hasBounds } = amounts;
  let parser: string;
  if (notation === 'duration') parser = calls.name('duration');
  else if (notation && notation !== 'short')
    parser = calls.call('clock', notation === 'minutes' ? '60' : '3600');
  else {
    parser = calls.name('number');
    if (notation) parser = calls.call('abbreviated', parser);
    if (thousands || decimal === ',' || isCurrency)
      parser = calls.call('separated', parser, calls.literal(thousands), calls.literal(decimal));
  }
  if (units.length > 0) parser = calls.call('unit', parser, calls.list(units), String(leastBare));
  return hasBounds ? calls.call('bounded', parser) : parser;
}

function lookUpReader(calls: Calls, { exact, loose, numbers, other, twins, lostInPandas }: LookUp): string {
  let reader = calls.call('labels', tableOf(calls, [...loose, ...numbers]), calls.literal(other));
  if (exact.size > 0) reader = calls.call('exactly', tableOf(calls, exact), reader);
  if (twins.length > 0) reader = calls.call('textual', calls.list(twins.map(([text]) => +text)), reader);
  // Only Python is fed by pandas.
  if (lostInPandas === undefined || !calls.language.helpers.nonnull) return reader;
  return calls.call('nonnull', calls.literal(pandasAdvice(lostInPandas)), reader);
}

function tableOf(calls: Calls, entries: Iterable<[string | number, Meaning]>): string {
  return calls.lines(
    byMeaning(entries).map(([meaning, cells]) => calls.list([meaning, ...cells])),
    1,
  );
}
