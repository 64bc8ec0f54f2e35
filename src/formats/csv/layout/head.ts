import { InputError } from '../../../base/errors';
import { LIMITS } from '../../../table/textTable';
import { bytePieces } from '../bytes';
import { countLineBreaks, HOW_TO_CHOOSE_ENCODING, textPieces, withUnixLineEnds } from '../decode';
import type { CsvSource, ReadOptions } from '../source';

const ENOUGH_LINES = 64;
const ENOUGH_TEXT = 120_000;
/** Stray control characters turn up in real text, but not this densely. */
const BINARY_SHARE = 0.1;

/** The start of a file, from which its layout is worked out. */
export interface Head {
  /** Without a byte order mark, and with LF line ends. */
  text: string;
  isWholeFile: boolean;
  hasBom: boolean;
  newline: string;
}

export async function readHead(source: CsvSource, { encoding, firstLine = 1 }: ReadOptions): Promise<Head> {
  await refuseOtherFiles(source);
  let raw = '';
  let lines = 1 - firstLine;
  let isWholeFile = true;
  for await (const { text, fraction } of textPieces(source, encoding)) {
    raw += text;
    lines += countLineBreaks(withUnixLineEnds(text));
    const enough = (lines >= ENOUGH_LINES && raw.length >= ENOUGH_TEXT) || raw.length > LIMITS.rowLength;
    if (enough && fraction < 1) {
      isWholeFile = false;
      break;
    }
  }
  if (raw.trim() === '') throw new InputError('data', `${source.name} is empty.`);
  refuseBinary(raw.slice(0, 4096), source.name);
  const hasBom = raw.startsWith('\uFEFF');
  const text = withUnixLineEnds(hasBom ? raw.slice(1) : raw);
  return {
    text: isWholeFile && !text.endsWith('\n') ? `${text}\n` : text,
    isWholeFile,
    hasBom,
    newline: /\r\n?|\n/.exec(raw)?.[0] ?? '\n',
  };
}

/** By their first bytes, read as Latin-1: formats that are taken for CSV, and what to do with each. */
const OTHER_FILES: [start: string | RegExp, what: string][] = [
  ['\x1F\x8B', 'a gzip archive. Unpack it first'],
  [/^BZh\d1AY/, 'a bzip2 archive. Unpack it first'],
  ['\xFD7zXZ', 'an xz archive. Unpack it first'],
  ['\x28\xB5\x2F\xFD', 'a Zstandard archive. Unpack it first'],
  ['7z\xBC\xAF', 'a 7-Zip archive. Unpack it first'],
  [/^PK[^ -~]{2}.*(?:xl\/|\[Content_Types\])/s, 'an Excel workbook (xlsx). Save the sheet as CSV first'],
  [/^PK[^ -~]{2}.*opendocument/s, 'an OpenDocument spreadsheet (ods). Save the sheet as CSV first'],
  ['PK\x03\x04', 'a zip archive, or a workbook (xlsx). Unpack it, or save the sheet as CSV first'],
  ['\xD0\xCF\x11\xE0', 'an Excel workbook (xls). Save the sheet as CSV first'],
  [/^PAR1[^ -~]/, 'a Parquet file. Convert it to CSV first'],
  ['ARROW1\0', 'an Arrow (Feather) file. Convert it to CSV first'],
  ['SQLite format 3', 'an SQLite database. Export a table as CSV first'],
  ['%PDF-', 'a PDF document'],
  [/^(?:\s|%.*[\r\n])*@relation\b/i, 'an ARFF file. Convert it to CSV first'],
  [/^\s*(?:\[\s*)?\{\s*"/, 'JSON'],
  [/^\s*<(?:\?xml|!doctype|html)/i, 'XML or HTML'],
];

async function refuseOtherFiles(source: CsvSource): Promise<void> {
  for await (const { bytes } of bytePieces(source)) {
    const start = bytes.toString('latin1').replace(/^\xEF\xBB\xBF/, '');
    const found = OTHER_FILES.find(([sign]) =>
      typeof sign === 'string' ? start.startsWith(sign) : sign.test(start),
    );
    if (found) throw new InputError('data', `${source.name} is not CSV but ${found[1]}.`);
    return;
  }
}

function refuseBinary(start: string, name: string): void {
  const controls = start.match(/[^\P{Cc}\t\r\n]/gu)?.length ?? 0;
  if (controls > BINARY_SHARE * start.length) {
    throw new InputError(
      'encoding',
      `${name} is a binary file, or text in another encoding. Save a workbook as CSV first. ` +
        `If it is text: ${HOW_TO_CHOOSE_ENCODING}`,
    );
  }
}
