import { posix } from 'node:path';
import * as vscode from 'vscode';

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

/** The working file that a document stands for: it may be untitled, or a version from Git. */
export function placeOf(uri: vscode.Uri): vscode.Uri | undefined {
  if (uri.scheme !== 'untitled' && uri.scheme !== 'git') return uri;
  return uri.path.startsWith('/') ? uri.with({ scheme: 'file', query: '' }) : undefined;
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

/** Hears of changes to a file, on disk or in a text editor. */
export function watchFile(uri: vscode.Uri, onChange: () => void): vscode.Disposable {
  const edits = vscode.Disposable.from(
    vscode.workspace.onDidChangeTextDocument((event) => {
      if (sameUri(event.document.uri, uri) && event.contentChanges.length > 0) onChange();
    }),
    // Closing it can discard what was typed.
    vscode.workspace.onDidCloseTextDocument((document) => sameUri(document.uri, uri) && onChange()),
  );
  if (uri.scheme === 'untitled') return edits;
  // The file's own name could be read as a pattern.
  const watcher = vscode.workspace.createFileSystemWatcher(
    new vscode.RelativePattern(siblingOf(uri, '.'), '*'),
  );
  for (const event of [watcher.onDidChange, watcher.onDidCreate, watcher.onDidDelete]) {
    event((changed) => nameOf(changed) === nameOf(uri) && onChange());
  }
  return vscode.Disposable.from(edits, watcher);
}
