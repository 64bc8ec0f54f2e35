import type { Warning } from './warning';

export const ALGORITHM_NAMES = {
  cart: 'CART',
  c45: 'C4.5',
  id3: 'ID3',
  lookahead: 'Lookahead',
};

const LONGEST_QUOTE = 60;

/** One locale, so that a message reads the same on every machine. */
const COUNT = new Intl.NumberFormat('en-US', { signDisplay: 'negative', maximumFractionDigits: 2 });

/** How many lines of the file a warning names. */
export const LINES_NAMED = 10;

/** A user's text inside a message: on one line, and short. */
export function quote(text: string): string {
  const line = text.replace(/[\s\p{Cc}]/gu, ' ');
  return `"${line.length > LONGEST_QUOTE ? `${line.slice(0, LONGEST_QUOTE)}…` : line}"`;
}

export function quoteSome(texts: readonly string[], most = 5): string {
  const rest = texts.length > most ? ` and ${texts.length - most} more` : '';
  return texts.slice(0, most).map(quote).join(', ') + rest;
}

/** Rows, which are fractional where C4.5 spreads them. */
export function formatCount(count: number): string {
  return count > 0 && count < 0.01 ? '<0.01' : COUNT.format(count);
}

/** "1 row", "2.5 rows", "3 leaves". */
export function countOf(count: number, singular: string, plural = `${singular}s`): string {
  const text = formatCount(count);
  return `${text} ${text === '1' ? singular : plural}`;
}

/** Counts the places where something happens, and keeps the first few. */
export class Occurrences {
  count = 0;
  readonly lines: number[] = [];

  constructor(lines: Iterable<number> = []) {
    for (const line of lines) this.add(line);
  }

  add(line: number): void {
    if (this.count++ < LINES_NAMED) this.lines.push(line);
  }

  /** "line 4", or "lines 4, 9, 12 and more". */
  get where(): string {
    const more = this.count > this.lines.length ? ' and more' : '';
    return `${this.count === 1 ? 'line' : 'lines'} ${this.lines.join(', ')}${more}`;
  }

  /** One warning, or none if it never happened. */
  report(code: string, message: string, column?: string): Warning[] {
    if (this.count === 0) return [];
    return [{ code, message, ...(column === undefined ? {} : { column }), lines: this.lines }];
  }
}
