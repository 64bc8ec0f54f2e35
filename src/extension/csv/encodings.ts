import { open } from 'node:fs/promises';
import * as vscode from 'vscode';
import { OPTIONS } from '../../base/options';
import { openDocumentOf, statOf } from '../files';
import { answered, plain } from '../messages';

const COMMON_ENCODINGS = {
  'windows-1252': 'Western European, as Excel saves CSV on Windows',
  'utf-16le': 'Unicode, as Excel saves Unicode Text',
  'utf-16be': 'Unicode, big-endian',
  'utf-8': 'Unicode',
  macintosh: 'Western European, from older Macs',
  'windows-1250': 'Central European',
  'windows-1251': 'Cyrillic',
  'windows-1253': 'Greek',
  'windows-1254': 'Turkish',
  'windows-1255': 'Hebrew',
  'windows-1256': 'Arabic',
  'windows-1257': 'Baltic',
  'windows-1258': 'Vietnamese',
  'windows-874': 'Thai',
  gb18030: 'Simplified Chinese',
  big5: 'Traditional Chinese',
  shift_jis: 'Japanese',
  'euc-kr': 'Korean',
};

/** Opening a larger file, just to learn its encoding, would stall the extension host. */
const MOST_BYTES_TO_OPEN = 2_000_000;
const BYTE_ORDER_MARKS = { efbbbf: 'utf8', fffe: 'utf16le', feff: 'utf16be' };
const UTF8 = OPTIONS.encoding.unset;

const named = (id: string): string => id.replace(/^utf8(bom)?$/, UTF8);
const configuredFor = (uri: vscode.Uri): string =>
  vscode.workspace.getConfiguration('files', uri).get('encoding', 'utf8');

/** The encoding that VS Code has for a file, or would open it in. */
export async function editorEncodingOf(uri: vscode.Uri): Promise<string> {
  let document = openDocumentOf(uri);
  if (!document && ((await statOf(uri))?.size ?? Infinity) <= MOST_BYTES_TO_OPEN) {
    // VS Code will not open a binary file. The reader then says what is wrong with it.
    document = await vscode.workspace.openTextDocument(uri).then(undefined, () => undefined);
  }
  return named(
    document?.encoding ?? (await markedEncoding(uri).catch(() => undefined)) ?? configuredFor(uri),
  );
}

async function markedEncoding(uri: vscode.Uri): Promise<string | undefined> {
  let start: Uint8Array;
  if (uri.scheme === 'file') {
    const file = await open(uri.fsPath);
    start = (await file.read(Buffer.alloc(3), 0, 3, 0).finally(() => file.close())).buffer;
  } else start = await vscode.workspace.fs.readFile(uri);
  const hex = Buffer.from(start.subarray(0, 3)).toString('hex');
  return Object.entries(BYTE_ORDER_MARKS).find(([mark]) => hex.startsWith(mark))?.[1];
}

/**
 * The encodings to try on a training file that has changed. It may have been saved anew in another: a mark or the
 * user's choice in the editor says so, and so do bytes that are valid UTF-8.
 */
export async function encodingsAfterChange(uri: vscode.Uri, recorded = UTF8): Promise<string[]> {
  const own = await editorEncodingOf(uri);
  return own === named(configuredFor(uri)) ? [UTF8, recorded, own] : [own, recorded];
}

export async function pickEncoding(fileName: string, failed: string): Promise<string> {
  const items = Object.entries(COMMON_ENCODINGS)
    .filter(([label]) => label !== failed)
    .map(([label, description]) => ({ label, description }));
  const options = {
    title: plain(`${fileName} is not ${failed} text`),
    placeHolder: 'Choose the encoding that it was saved in',
    matchOnDescription: true,
  };
  return (await answered(vscode.window.showQuickPick(items, options))).label;
}
