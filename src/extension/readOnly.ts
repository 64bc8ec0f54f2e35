import * as vscode from 'vscode';

/** Whether its file system or the user's settings make a file read-only. VS Code does not hold extensions to them. */
export function isReadOnly(uri: vscode.Uri): boolean {
  if (vscode.workspace.fs.isWritableFileSystem(uri.scheme) === false) return true;
  const files = vscode.workspace.getConfiguration('files', uri);
  const folder = vscode.workspace.getWorkspaceFolder(uri);
  // VS Code's own matcher wants a document, of which it reads only these.
  const document = { uri, languageId: '' } as vscode.TextDocument;
  const matches = (setting: string): boolean =>
    Object.entries(files.get(setting, {}))
      .filter(([, isOn]) => isOn === true)
      .flatMap(([glob]) => (folder ? [glob, new vscode.RelativePattern(folder, glob)] : [glob]))
      .some((pattern) => vscode.languages.match({ pattern }, document) > 0);
  return matches('readonlyInclude') && !matches('readonlyExclude');
}
