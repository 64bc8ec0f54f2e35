import Papa from 'papaparse';
import { InputError } from '../../base/errors';
import { countOf, formatCount } from '../../base/wording';
import { LIMITS, type Records } from '../../table/textTable';
import { countLineBreaks, type TextPiece } from './decode';

const PADDING = /("[^"\n]*")|(^[ \t]+|[ \t]+$)|[ \t]+/gm;

export interface Block extends Records {
  /** Whether the text had no quotes, so that no cell holds a delimiter or a line break. */
  arePlain: boolean;
  /** The share of the file read so far. */
  fraction: number;
}

export interface ParsedRecords extends Records {
  /** The unfinished record at the end, and its line. */
  rest: string;
  nextLine: number;
  /** The line of the first record whose quotes are malformed. */
  badQuoteLine?: number;
}

/** As a delimiter, any run of spaces and tabs. */
export const SPACES = '  ';

/**
 * Splits text into its complete records. It must start at a record, and its lines must end in LF. A quote inside
 * quotes is written twice, or has a backslash before it: the text is read in whichever way fits it better.
 */
export function parseRecords(raw: string, delimiter: string, firstLine: number): ParsedRecords {
  const text =
    delimiter === SPACES
      ? raw.replace(PADDING, (_, quoted?: string, end?: string) => quoted ?? (end ? '' : ' '))
      : raw;
  let parsed = parseStandard(text, delimiter[0], firstLine);
  if (text.includes('\\"')) {
    const unescaped = parseStandard(
      text.replace(/\\(["\\])/g, (_, mark: string) => (mark === '"' ? '""' : mark)),
      delimiter[0],
      firstLine,
    );
    const advantage = faultsIn(parsed) - faultsIn(unescaped);
    if (advantage > 0 || (advantage === 0 && /\\"[\p{L}\d ]/u.test(text))) parsed = unescaped;
  }
  // The unfinished record is read again with the next piece, so it must be as it was written.
  let start = raw.length;
  for (let breaks = countLineBreaks(parsed.rest); breaks >= 0; breaks--)
    start = start > 0 ? raw.lastIndexOf('\n', start - 1) : -1;
  return { ...parsed, rest: raw.slice(start + 1) };
}

function faultsIn({ rows, rest, badQuoteLine }: ParsedRecords): number {
  return (
    new Set(rows.map(({ length }) => length)).size + +(badQuoteLine !== undefined) + +rest.includes('\n')
  );
}

function parseStandard(raw: string, delimiter: string, firstLine: number): ParsedRecords {
  const hasQuotes = raw.includes('"');
  const text = hasQuotes ? regularQuotes(raw, delimiter) : raw;
  // Papa's "fast mode" splits every line twice, and measures slower.
  const parser = new Papa.Parser({ delimiter, newline: '\n', fastMode: false });
  const { data: rows, errors, meta } = parser.parse(text, 0, true) as Papa.ParseResult<string[]>;
  const rest = text.slice(meta.cursor);
  const spansLines = hasQuotes && countLineBreaks(text) - countLineBreaks(rest) > rows.length;
  const lines: number[] = [];
  let nextLine = firstLine;
  for (const row of rows) {
    lines.push(nextLine);
    nextLine += spansLines ? linesSpanned(row) : 1;
  }
  // A fault in the unfinished record has no line yet, and may vanish once the rest of it has come.
  return { rows, lines, rest, nextLine, badQuoteLine: lines.at(errors.at(0)?.row ?? rows.length) };
}

export function linesSpanned(row: readonly string[]): number {
  return row.reduce((lines, cell) => lines + countLineBreaks(cell), 1);
}

/**
 * Rewrites two habits that Papa Parse would misread: padding before an opening quote, and an unquoted
 * cell that starts with a quoted word ("Weird Al" Yankovic).
 */
function regularQuotes(text: string, delimiter: string): string {
  const mark = escapeForPattern(delimiter);
  const plain = `[^"\\n${mark}]`;
  const padding = delimiter === ' ' ? '' : ' *';
  const quotedWord = `"${plain}+"${padding}[^"\\s${mark}][^\\n${mark}]*(?=[\\n${mark}])`;
  const needsWork = new RegExp(`(?:^|[\\n${mark}])(?: +"|${quotedWord})`);
  if (!needsWork.test(text)) return text;
  const cells = new RegExp(`(?<=^|[\\n${mark}])${padding}(?:(${quotedWord})|("[^"]*(?:""[^"]*)*"?))`, 'g');
  return text.replace(cells, (_, literal?: string, quoted?: string) => {
    return quoted ?? `"${literal?.replaceAll('"', '""')}"`;
  });
}

export function escapeForPattern(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
}

/**
 * Streams a file's records. Before each block it asks `nextWanted` for the line of the next record
 * that matters, and skips to it without parsing; Infinity ends the stream.
 */
export async function* recordBlocks(
  pieces: AsyncIterable<TextPiece>,
  name: string,
  delimiter: string,
  nextWanted: () => number,
): AsyncGenerator<Block> {
  let pending = '';
  let line = 1;
  let unfinished = 0;

  function take(fraction: number): Block {
    const { rows, lines, rest, nextLine, badQuoteLine } = parseRecords(pending, delimiter, line);
    if (badQuoteLine !== undefined) throw unclosedQuote(name, badQuoteLine);
    if (pending.length > LIMITS.cellLength) checkCellLengths(rows, lines, name);
    if (rest.length > LIMITS.rowLength) {
      throw rest.includes('\n') ? unclosedQuote(name, nextLine) : tooLong(name, nextLine);
    }
    const arePlain = !pending.includes('"');
    [pending, line, unfinished] = [rest, nextLine, rest.length];
    return { rows, lines, arePlain, fraction };
  }

  for await (const { text, fraction } of pieces) {
    pending += text;
    const wanted = nextWanted();
    if (wanted === Infinity) return;
    let start = 0;
    for (let end; line < wanted && (end = pending.indexOf('\n', start)) >= 0; line++) start = end + 1;
    pending = pending.slice(start);
    // A record longer than a piece is parsed again only when it has doubled, so the work stays linear.
    if (line >= wanted && pending.length >= 2 * unfinished) yield take(fraction);
  }
  if (pending === '' || line < nextWanted()) return;
  pending += pending.endsWith('\n') ? '' : '\n';
  const last = take(1);
  if (pending !== '') throw unclosedQuote(name, line);
  yield last;
}

function checkCellLengths(rows: string[][], lines: number[], name: string): void {
  const row = rows.findIndex((cells) => cells.some((cell) => cell.length > LIMITS.cellLength));
  if (row >= 0) throw tooLong(name, lines[row]);
}

export function tooLong(name: string, line: number): InputError {
  return new InputError(
    'data',
    `Line ${line} of ${name} is too long. The limit is ${countOf(LIMITS.cellLength, 'character')} ` +
      `in a cell and ${formatCount(LIMITS.rowLength)} in a row.`,
  );
}

export function unclosedQuote(name: string, line: number): InputError {
  return new InputError(
    'data',
    `Line ${line} of ${name} has a quote (") that is not closed at the end of its cell. ` +
      'Close it, and write any quote inside a quoted cell twice ("").',
  );
}
