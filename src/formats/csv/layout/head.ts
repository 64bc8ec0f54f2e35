import { InputError } from '../../../base/errors';
import { countLineBreaks, HOW_TO_CHOOSE_ENCODING, textPieces, withUnixLineEnds } from '../decode';
import { LIMITS } from '../limits';
import type { CsvSource } from '../source';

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

export async function readHead(source: CsvSource, encoding: string | undefined): Promise<Head> {
  let raw = '';
  let lines = 0;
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
  refuseOtherFormats(raw.slice(0, 4096), source.name);
  const hasBom = raw.startsWith('\uFEFF');
  const text = withUnixLineEnds(hasBom ? raw.slice(1) : raw);
  return {
    text: isWholeFile && !text.endsWith('\n') ? `${text}\n` : text,
    isWholeFile,
    hasBom,
    newline: /\r\n?|\n/.exec(raw)?.[0] ?? '\n',
  };
}

function refuseOtherFormats(start: string, name: string): void {
  const controls = start.match(/[^\P{Cc}\t\r\n]/gu)?.length ?? 0;
  if (controls > BINARY_SHARE * start.length) {
    throw new InputError(
      'encoding',
      `${name} is a binary file, or text in another encoding. Save a workbook as CSV first. ` +
        `If it is text: ${HOW_TO_CHOOSE_ENCODING}`,
    );
  }
  if (/^\s*(?:\[\s*)?\{\s*"|^\s*<(?:\?xml|!doctype|html)/i.test(start)) {
    throw new InputError('data', `${name} holds JSON, XML or HTML, not CSV.`);
  }
}
