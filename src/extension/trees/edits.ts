import * as vscode from 'vscode';
import { InputError } from '../../base/errors';
import { nameOf, UNSAVED_SCHEME } from '../files';
import { isReadOnly } from '../readOnly';

/** VS Code would take the edit, but neither show it as unsaved nor save it. */
export function requireWritable(uri: vscode.Uri): void {
  if (uri.scheme === UNSAVED_SCHEME || !isReadOnly(uri)) return;
  throw new InputError('usage', `${nameOf(uri)} is read-only. To change it, make a copy with Save As.`);
}

export async function applyEdits(uri: vscode.Uri, edits: vscode.TextEdit[]): Promise<void> {
  requireWritable(uri);
  const edit = new vscode.WorkspaceEdit();
  edit.set(uri, edits);
  if (!(await vscode.workspace.applyEdit(edit))) {
    throw new InputError('usage', `VS Code could not change ${nameOf(uri)}. It may be read-only.`);
  }
}
