import Papa from 'papaparse';
import { loadIconv } from './decode';
import type { Dialect } from './layout/open';
import { escapeForPattern, SPACES } from './records';

/** What may follow a sign without making a formula: nothing, or a number with its currency or unit. */
const HARMLESS = String.raw`(?:-*|inf|infinity|[$€£¥]?[\d.,][\d.,' \u00A0\u202F]*(?:e[+-]?\d+)?[%$€£¥°a-z]{0,4})`;
const FORMULA = new RegExp(String.raw`^(?:[\t\r]|\s*(?:[=@]|[+-](?!${HARMLESS} *$)))`, 'i');

/** Writes records in a file's dialect. A cell that a spreadsheet would run gets an apostrophe before it. */
export class CsvWriter {
  /** Finds anything in joined cells that might be a formula. It errs towards yes. */
  private readonly suspect: RegExp;
  readonly delimiter: string;
  /** A cell that was given an apostrophe, if any was. */
  guarded?: string;

  constructor(private readonly dialect: Pick<Dialect, 'delimiter' | 'newline'> & Partial<Dialect>) {
    this.delimiter = dialect.delimiter[0];
    const mark = escapeForPattern(this.delimiter);
    const tab = dialect.delimiter === '\t' ? '' : '\\t';
    this.suspect = new RegExp(`[=@${tab}]|[+-](?![\\d.]*(?:${mark}|$))`);
  }

  /** What comes before the first record. */
  preamble(): string {
    const { hasSepLine, delimiter, newline } = this.dialect;
    return hasSepLine ? `sep=${delimiter}${newline}` : '';
  }

  /** Each row as one record, without its line end. `arePlain` promises that no cell needs quotes. */
  records(rows: readonly (readonly string[])[], arePlain = false): string[] {
    const { delimiter } = this;
    // Between runs of spaces, an empty cell would vanish.
    const quotes = this.dialect.delimiter === SPACES && ((cell: string) => cell === '');
    return rows.map((row) => {
      const joined = row.join(delimiter);
      const isPlain = arePlain || (!/["\r\n]/.test(joined) && !row.some((cell) => cell.includes(delimiter)));
      if (isPlain && !quotes && (!this.suspect.test(joined) || !row.some((cell) => FORMULA.test(cell))))
        return joined;
      this.guarded ??= row.find((cell) => FORMULA.test(cell));
      return Papa.unparse([row], { delimiter, quotes, escapeFormulae: FORMULA });
    });
  }

  lines(rows: readonly (readonly string[])[]): string {
    return this.records(rows)
      .map((record) => record + this.dialect.newline)
      .join('');
  }
}

/**
 * Text as the bytes of a file like the input. A legacy encoding may lack a label's characters, so it becomes UTF-8,
 * with the byte order mark that tells a spreadsheet so.
 */
export async function* encodeLike(dialect: Dialect, texts: AsyncIterable<string>): AsyncGenerator<Buffer> {
  const { encoding, hasBom } = dialect;
  const isUnicode = encoding.startsWith('utf');
  const iconv = isUnicode && encoding !== 'utf8' ? await loadIconv() : undefined;
  const encode = (text: string): Buffer =>
    iconv?.encode(text, encoding, { addBOM: false }) ?? Buffer.from(text);
  if (hasBom || !isUnicode || encoding === 'utf16') yield encode('\uFEFF');
  for await (const text of texts) yield encode(text);
}
