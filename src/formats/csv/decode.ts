import type { Hash } from 'node:crypto';
import { StringDecoder } from 'node:string_decoder';
import { InputError } from '../../base/errors';
import { bytePieces } from './bytes';
import type { CsvSource } from './source';

const REPLACEMENT = '\uFFFD';

export const HOW_TO_CHOOSE_ENCODING =
  'Choose its encoding, such as windows-1252 or utf-16le: in VS Code with "Reopen with Encoding", ' +
  'on the command line with --encoding.';

/** The library that VS Code decodes with, which knows VS Code's ids. It is slow to load, and UTF-8 does without it. */
export async function loadIconv(): Promise<typeof import('iconv-lite')> {
  return (await import('iconv-lite')).default;
}

/** The library's name for an encoding. */
export async function encodingOf(source: CsvSource, encoding = 'utf8'): Promise<string> {
  const name = 'text' in source ? 'utf8' : encoding.toLowerCase().replace(/[^a-z\d]|bom$|sig$/g, '');
  if (name === 'utf8' || (await loadIconv()).encodingExists(name)) return name;
  throw new InputError('usage', `The encoding "${encoding}" is not supported. Save the file as UTF-8.`);
}

export interface TextPiece {
  text: string;
  fraction: number;
}

/** A source's text in order, with its byte order mark. No piece ends between the halves of a CRLF. */
export async function* textPieces(
  source: CsvSource,
  encoding: string | undefined,
): AsyncGenerator<TextPiece> {
  const name = await encodingOf(source, encoding);
  const decoder =
    name === 'utf8' ? new StringDecoder() : (await loadIconv()).getDecoder(name, { stripBOM: false });
  let held = '';
  let isChecked = false;
  const checked = async (text: string): Promise<string> => {
    if (isChecked || !text.includes(REPLACEMENT)) return text;
    await refuseBadBytes(source, name, encoding);
    isChecked = true;
    return text;
  };
  for await (const { bytes, fraction } of bytePieces(source)) {
    const text = held + (await checked(decoder.write(bytes)));
    held = text.endsWith('\r') ? '\r' : '';
    yield { text: held ? text.slice(0, -1) : text, fraction };
  }
  yield { text: held + (await checked(decoder.end() ?? '')), fraction: 1 };
}

/** The same with LF line ends and no byte order mark. It is fed to `hash`. */
export async function* plainPieces(
  source: CsvSource,
  encoding: string | undefined,
  hash?: Hash,
): AsyncGenerator<TextPiece> {
  let atStart = true;
  for await (const piece of textPieces(source, encoding)) {
    const text = withUnixLineEnds(atStart ? piece.text.replace(/^\uFEFF/, '') : piece.text);
    atStart = false;
    hash?.update(text);
    yield { ...piece, text };
  }
}

/** The decoder puts U+FFFD for bytes that it cannot read, but a file of Unicode may hold that very character. */
async function refuseBadBytes(source: CsvSource, name: string, encoding = 'utf-8'): Promise<void> {
  const iconv = await loadIconv();
  const decoder = iconv.getDecoder(name);
  const written = name.startsWith('utf')
    ? iconv.encode(REPLACEMENT, name, { addBOM: false }).toString('latin1')
    : '';
  let [line, tail] = [1, ''];
  const check = (text: string, own: number): void => {
    const parts = text.split(REPLACEMENT);
    line += countLineBreaks(parts.slice(0, own + 1).join(''));
    if (parts.length <= own + 1) return;
    throw new InputError(
      'encoding',
      `Line ${line} of ${source.name} is not ${encoding.toUpperCase()} text. ` +
        `${HOW_TO_CHOOSE_ENCODING} If it is a workbook or another binary file, save it as CSV first.`,
    );
  };
  for await (const { bytes } of bytePieces(source)) {
    const raw = tail + bytes.toString('latin1');
    check(decoder.write(bytes), written ? raw.split(written).length - 1 : 0);
    tail = written && raw.slice(1 - written.length);
  }
  check(decoder.end() ?? '', 0);
}

export function withUnixLineEnds(text: string): string {
  return text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text;
}

export function countLineBreaks(text: string): number {
  let count = 0;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) count++;
  return count;
}
