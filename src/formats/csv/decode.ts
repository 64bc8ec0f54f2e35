import type { Hash } from 'node:crypto';
import { InputError } from '../../base/errors';
import { bytePieces } from './bytes';
import type { CsvSource } from './source';

/** VS Code's ids for encodings, rewritten as the labels that `TextDecoder` knows. */
const LABELS: [RegExp, string][] = [
  [/^utf-?8-?(bom|sig)$/, 'utf-8'],
  [/^utf16(le|be)$/, 'utf-16$1'],
  [/^windows(\d+)$/, 'windows-$1'],
  [/^iso8859(\d+)$/, 'iso-8859-$1'],
  [/^(koi8|euc)([a-z]+)$/, '$1-$2'],
  [/^(shiftjis|cp932)$/, 'shift_jis'],
  [/^macroman$/, 'macintosh'],
  [/^(big5hkscs|cp950)$/, 'big5'],
  [/^latin-1$/, 'latin1'],
];

export const HOW_TO_CHOOSE_ENCODING =
  'Choose its encoding, such as windows-1252 or utf-16le: in VS Code with "Reopen with Encoding", ' +
  'on the command line with --encoding.';

/** It keeps a byte order mark, so that files written from this one can have it too. */
export function decoderFor(source: CsvSource, encoding = 'utf-8', fatal = true): TextDecoder {
  const id = 'text' in source ? 'utf-8' : encoding.toLowerCase();
  const label = LABELS.reduce((name, [pattern, standard]) => name.replace(pattern, standard), id);
  try {
    return new TextDecoder(label, { fatal, ignoreBOM: true });
  } catch {
    throw new InputError('usage', `The encoding "${encoding}" is not supported. Save the file as UTF-8.`);
  }
}

export interface TextPiece {
  text: string;
  fraction: number;
}

/** A source's text in order. No piece ends between the halves of a CRLF. */
export async function* textPieces(
  source: CsvSource,
  encoding: string | undefined,
  hash?: Hash,
): AsyncGenerator<TextPiece> {
  const decoder = decoderFor(source, encoding);
  let held = '';
  try {
    for await (const { bytes, fraction } of bytePieces(source)) {
      hash?.update(bytes);
      const text = held + decoder.decode(bytes, { stream: true });
      held = text.endsWith('\r') ? '\r' : '';
      yield { text: held ? text.slice(0, -1) : text, fraction };
    }
    yield { text: held + decoder.decode(), fraction: 1 };
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_ENCODING_INVALID_ENCODED_DATA') throw error;
    throw new InputError(
      'encoding',
      `Line ${await firstBadLine(source, encoding)} of ${source.name} is not ${decoder.encoding.toUpperCase()} text. ` +
        `${HOW_TO_CHOOSE_ENCODING} If it is a workbook or another binary file, save it as CSV first.`,
    );
  }
}

async function firstBadLine(source: CsvSource, encoding: string | undefined): Promise<number> {
  const decoder = decoderFor(source, encoding, false);
  let line = 1;
  for await (const { bytes } of bytePieces(source)) {
    const [good, bad] = decoder.decode(bytes, { stream: true }).split('\uFFFD', 2);
    line += countLineBreaks(good);
    if (bad !== undefined) break;
  }
  return line;
}

export function withUnixLineEnds(text: string): string {
  return text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text;
}

export function countLineBreaks(text: string): number {
  let count = 0;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) count++;
  return count;
}
