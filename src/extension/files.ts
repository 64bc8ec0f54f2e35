import { posix } from 'node:path';
import * as vscode from 'vscode';

/** Of trees that have never been saved. */
export const UNSAVED_SCHEME = 'dtree-unsaved';

export function nameOf(uri: vscode.Uri): string {
  return posix.basename(uri.path);
}

/** The name without its ending: `iris` for both iris.csv and iris.dtree.json. */
export function stemOf(uri: vscode.Uri): string {
  return nameOf(uri).replace(/(?<=.)(\.dtree\.json|\.[^.]*)$/, '');
}

export function siblingOf(uri: vscode.Uri, relativePath: string): vscode.Uri {
  return uri.with({ path: posix.join(posix.dirname(uri.path), relativePath) });
}

export function sameUri(one: vscode.Uri, other: vscode.Uri | undefined): boolean {
  return one.toString() === other?.toString();
}

/** Where a document is, or is to be saved. An untitled or unsaved one with no folder is nowhere yet. */
export function placeOf(uri: vscode.Uri): vscode.Uri | undefined {
  if (uri.scheme !== 'untitled' && uri.scheme !== UNSAVED_SCHEME) return uri;
  return uri.path.lastIndexOf('/') > 0 ? uri.with({ scheme: 'file' }) : undefined;
}

export function openDocumentOf(uri: vscode.Uri): vscode.TextDocument | undefined {
  return vscode.workspace.textDocuments.find((document) => sameUri(document.uri, uri));
}

export async function statOf(uri: vscode.Uri): Promise<vscode.FileStat | undefined> {
  try {
    return await vscode.workspace.fs.stat(uri);
  } catch {
    return undefined;
  }
}
