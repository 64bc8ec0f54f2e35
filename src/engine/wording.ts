import type { Warning } from '../engine/model/schema';

const LONGEST_QUOTE = 60;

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

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en-US')} ${noun}${count === 1 ? '' : 's'}`;
}

/** Counts the places where something happens, and keeps the first few. */
export class Occurrences {
  count = 0;
  readonly lines: number[] = [];

  add(line: number): void {
    if (this.count++ < LINES_NAMED) this.lines.push(line);
  }

  /** "line 4", or "lines 4, 9, 12, …". */
  get where(): string {
    const more = this.count > this.lines.length ? ', …' : '';
    return `${this.count === 1 ? 'line' : 'lines'} ${this.lines.join(', ')}${more}`;
  }

  /** One warning, or none if it never happened. */
  report(code: string, message: string, column?: string): Warning[] {
    if (this.count === 0) return [];
    return [{ code, message, ...(column === undefined ? {} : { column }), lines: this.lines }];
  }
}
