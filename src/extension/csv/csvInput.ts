import * as vscode from 'vscode';
import { InputError } from '../../base/errors';
import type { CsvSource } from '../../formats/csv/source';
import type { CsvInput } from '../../tasks/api/treeState';
import { nameOf, openDocumentOf, statOf } from '../files';
import { editorEncodingOf, pickEncoding } from './encodings';

/** What VS Code shows in place of bytes that it could not decode. */
const REPLACEMENT = '\uFFFD';

/** Text that changes whenever the CSV does. Undefined if there is no such file. */
export async function stampOf(uri: vscode.Uri): Promise<string | undefined> {
  const unsaved = unsavedDocument(uri);
  if (unsaved) return `${uri.toString()} version ${unsaved.version}`;
  const stat = await statOf(uri);
  return stat && `${uri.toString()} ${stat.size} ${stat.mtime}`;
}

function unsavedDocument(uri: vscode.Uri): vscode.TextDocument | undefined {
  const document = openDocumentOf(uri);
  return document?.isDirty || document?.isUntitled ? document : undefined;
}

/** The CSV as the user sees it, with any unsaved changes. */
export async function sourceOf(uri: vscode.Uri): Promise<CsvSource> {
  const name = nameOf(uri);
  const unsaved = unsavedDocument(uri);
  if (unsaved) return { name, text: await decodedText(unsaved) };
  if (uri.scheme === 'file') return { name, path: uri.fsPath };
  return { name, bytes: await vscode.workspace.fs.readFile(uri) };
}

/** Refuses text that VS Code has misread. A file that itself has the replacement character is read as it is. */
async function decodedText(document: vscode.TextDocument): Promise<string> {
  const text = document.getText();
  const at = text.indexOf(REPLACEMENT);
  if (at < 0) return text;
  const saved = (await statOf(document.uri)) && (await vscode.workspace.fs.readFile(document.uri));
  if (saved && Buffer.from(saved).includes(REPLACEMENT)) return text;
  const cure = saved
    ? 'Saving it now would lose them. Revert the file, and use "Reopen with Encoding".'
    : 'Open the original file in its own encoding, or save this text to use it as it is.';
  const line = document.positionAt(at).line + 1;
  throw new InputError(
    'data',
    `${nameOf(document.uri)} has characters that could not be decoded (${REPLACEMENT}), first on line ${line}. ${cure}`,
  );
}

/** Runs work on a CSV in the first of some encodings that fits, by default VS Code's for it. If none does, it asks. */
export async function readCsv<Result>(
  uri: vscode.Uri,
  work: (csv: CsvInput & { encoding: string }) => Promise<Result>,
  encodings?: readonly string[],
): Promise<Result> {
  const [first, ...others] = new Set(encodings ?? [await editorEncodingOf(uri)]);
  const source = await sourceOf(uri);
  for (let encoding = first; ;) {
    try {
      return await work({ source, encoding });
    } catch (error) {
      if (!(error instanceof InputError && error.kind === 'encoding') || 'text' in source) throw error;
      encoding = others.shift() ?? (await pickEncoding(source.name, encoding));
    }
  }
}
