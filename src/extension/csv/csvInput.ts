import * as vscode from 'vscode';
import { InputError } from '../../base/errors';
import { OPTIONS } from '../../base/options';
import type { CsvSource } from '../../formats/csv/source';
import type { CsvInput } from '../../tasks/api/treeState';
import { nameOf, openDocumentOf, statOf } from '../files';
import { pickEncoding } from './encodings';

/** Opening a larger file, just to learn its encoding, would stall the extension host. */
const MOST_BYTES_TO_OPEN = 2_000_000;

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
  if (unsaved) return { name, text: unsaved.getText() };
  if (uri.scheme === 'file') return { name, path: uri.fsPath };
  return { name, bytes: await vscode.workspace.fs.readFile(uri) };
}

async function encodingOf(uri: vscode.Uri): Promise<string> {
  const configured = vscode.workspace.getConfiguration('files', uri).get('encoding', 'utf8');
  let document = openDocumentOf(uri);
  if (!document && ((await statOf(uri))?.size ?? Infinity) <= MOST_BYTES_TO_OPEN) {
    // VS Code will not open a binary file. The reader then says what is wrong with it.
    document = await vscode.workspace.openTextDocument(uri).then(undefined, () => undefined);
  }
  return (document?.encoding ?? configured).replace(/^utf8(bom)?$/, OPTIONS.encoding.unset);
}

/** Reads CSVs in the encoding that VS Code has for them, and asks for another when that does not fit. */
export class CsvFiles {
  /** By stamp and the encoding that failed, so that a choice lapses when either changes. */
  private readonly chosenEncodings = new Map<string, string>();

  async read<Result>(
    uri: vscode.Uri,
    work: (csv: CsvInput) => Promise<Result>,
    given?: string,
  ): Promise<Result> {
    const first = given ?? (await encodingOf(uri));
    const key = `${await stampOf(uri)} ${first}`;
    const source = await sourceOf(uri);
    for (let encoding = this.chosenEncodings.get(key) ?? first; ;) {
      try {
        return await work({ source, encoding });
      } catch (error) {
        if (!(error instanceof InputError && error.kind === 'encoding')) throw error;
        encoding = await pickEncoding(source.name, encoding);
        this.chosenEncodings.set(key, encoding);
      }
    }
  }
}
