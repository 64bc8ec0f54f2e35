import { InputError } from '../../../base/errors';
import type { Warning } from '../../../base/warning';
import { countOf, formatCount, Occurrences, quote } from '../../../base/wording';
import { tidy } from '../../../table/cells/labels';
import { anyOf } from '../../../table/cells/missing';
import { looseName, uniqueNames } from '../../../table/names';
import { LIMITS } from '../../../table/textTable';
import { noRows } from '../../../table/typing/collect';
import { encodingOf } from '../decode';
import { linesSpanned, parseRecords, tooLong, unclosedQuote } from '../records';
import type { CsvSource, ReadOptions } from '../source';
import { declaredDelimiter, detectDelimiter } from './delimiter';
import { readHead, type Head } from './head';
import { findTableStart, type TopRows } from './header';
import { RowProfile } from './profile';

const SAMPLE_ROWS = 300;

/** How a file is written, so that files made from it can be written alike. */
export interface Dialect extends Pick<Head, 'hasBom' | 'newline'> {
  delimiter: string;
  hasSepLine: boolean;
  encoding: string;
}

/** A file whose layout is settled. */
export interface CsvFile {
  source: CsvSource;
  options: ReadOptions;
  dialect: Dialect;
  /** A different name for each column, without the empty ones at the end. */
  names: string[];
  /** The header's trimmed cells, one for each name. */
  header?: { cells: string[]; line: number; lacksFirst: boolean };
  /** Cells in a row, with the empty ones at the end. */
  fullWidth: number;
  /** The line from which data starts. */
  dataLine: number;
  /** The line below the header, or below any titles. Blank rows and more of the header lie before `dataLine`. */
  bodyLine: number;
  /** The first rows of data, trimmed. */
  sample: string[][];
  isSampleWhole: boolean;
  profile: RowProfile;
  warnings: Warning[];
}

/** Reads the start of a file and settles its layout. What is `likely`, from a model or a target, helps. */
export async function openCsv(
  source: CsvSource,
  options: ReadOptions,
  likely: { names: readonly string[]; delimiter?: string; headerless?: boolean },
): Promise<CsvFile> {
  const head = await readHead(source, options);
  const expected = new Set(likely.names.map(looseName));
  const declared = declaredDelimiter(head.text);
  const hasSepLine = declared !== undefined;
  const firstLine = Math.max(options.firstLine ?? 1, hasSepLine ? 2 : 1);
  const text = head.text
    .split('\n')
    .fill('', 0, firstLine - 1)
    .join('\n');
  if (options.firstLine && text.trim() === '')
    throw new InputError('usage', `First line: ${source.name} has nothing from line ${firstLine} on.`);
  const delimiter =
    (options.delimiter === undefined ? declared : undefined) ??
    detectDelimiter(text, expected, options.delimiter, likely.delimiter);
  const top = topRows(text, delimiter, anyOf(options.missing), source.name);
  const start = findTableStart(top, options, expected, likely.headerless);
  const sample = top.rows.slice(start.firstData);
  if (sample.length === 0) throw top.cutShort ?? noRows(source.name);

  const headerRow = start.header === undefined ? undefined : alignHeader(top.rows[start.header], sample);
  const fullWidth = headerRow?.length ?? top.profile.width;
  const width = 1 + Math.max(...[headerRow ?? [], ...sample].map((row) => lastFilled(row, fullWidth)));
  if (width > LIMITS.columns) {
    const limit = formatCount(LIMITS.columns);
    throw new InputError('data', `${source.name} has ${countOf(width, 'column')}. The limit is ${limit}.`);
  }
  const cells = headerRow?.slice(0, width) ?? new Array<string>(width).fill('');
  const { hasBom, newline } = head;
  return {
    source,
    options,
    dialect: {
      delimiter,
      hasSepLine,
      hasBom,
      newline,
      encoding: await encodingOf(source, options.encoding),
    },
    names: uniqueNames(cells),
    header:
      start.header === undefined
        ? undefined
        : { cells, line: top.lines[start.header], lacksFirst: headerRow !== top.rows[start.header] },
    fullWidth,
    dataLine: top.lines[start.firstData],
    bodyLine: top.ends[start.header ?? start.firstData - 1] ?? firstLine,
    sample,
    isSampleWhole: head.isWholeFile && top.rows.length < SAMPLE_ROWS,
    profile: top.profile,
    warnings: skippedAbove(top, start.firstData, start.header),
  };
}

interface Top extends TopRows {
  lines: number[];
  /** The line after each row. */
  ends: number[];
  /** Why the rows end early, if they do. */
  cutShort?: InputError;
}

function topRows(text: string, delimiter: string, isMark: (text: string) => boolean, name: string): Top {
  const parsed = parseRecords(text, delimiter, 1);
  if (parsed.badQuoteLine !== undefined) throw unclosedQuote(name, parsed.badQuoteLine);
  const fault = parsed.rest.includes('\n') ? unclosedQuote : tooLong;
  const cutShort = parsed.rest === '' ? undefined : fault(name, parsed.nextLine);
  const rows: string[][] = [];
  const lines: number[] = [];
  const ends: number[] = [];
  for (const [index, raw] of parsed.rows.entries()) {
    const row = raw.map(tidy);
    if (row.every(isFiller)) continue;
    lines.push(parsed.lines[index]);
    ends.push(parsed.lines[index] + linesSpanned(raw));
    if (rows.push(row) === SAMPLE_ROWS) break;
  }
  if (rows.length === 0) throw cutShort ?? new InputError('data', `${name} is empty.`);
  const afterGap = lines.map((line, index) => line > (ends[index - 1] ?? 1));
  return { rows, lines, ends, afterGap, cutShort, profile: new RowProfile(rows, isMark) };
}

/** Blank, or only the delimiters that saving again in another dialect leaves behind. */
export function isFiller(cell: string): boolean {
  return /^[\s,;]*$/.test(cell);
}

function lastFilled(row: readonly string[], width: number): number {
  return row.slice(0, width).findLastIndex((cell) => !isFiller(cell));
}

/** R writes no header cell above its row numbers. */
function alignHeader(header: string[], sample: string[][]): string[] {
  const hasRowNames =
    sample.length > 2 &&
    sample.every((row) => row.length === header.length + 1) &&
    sample.some((row) => !isFiller(row[header.length])) &&
    sample.every((row, index) => row[0] === String(index + 1));
  return hasRowNames ? ['', ...header] : header;
}

function skippedAbove(top: Top, firstData: number, header = firstData): Warning[] {
  const report = (from: number, to: number, code: string, what: string, remedy: string): Warning[] => {
    if (from >= to) return [];
    const skipped = new Occurrences(top.lines.slice(from, to));
    const example = quote(top.rows[from].filter(Boolean).join(' '));
    return skipped.report(code, `Skipped ${skipped.where} above the data, as ${what}: ${example}.${remedy}`);
  };
  return [
    ...report(
      0,
      header,
      'title-rows',
      'a title',
      ' If the table starts there, set First line (--first-line).',
    ),
    ...report(
      header + 1,
      firstData,
      'header-rows',
      'units or more of the header',
      ' If it is data, set Every row is data (--all-rows).',
    ),
  ];
}
