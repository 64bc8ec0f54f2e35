import * as vscode from 'vscode';
import { CSV_FILES, pickFile } from '../fileDialogs';
import { activeUri, allTabs, uriOfTab } from '../tabs';

/** The CSV that a command is for: its argument, the active editor's, or the user's pick. */
export async function chooseCsv(uri: vscode.Uri | undefined, title: string): Promise<vscode.Uri> {
  if (uri) return uri;
  const active = activeUri();
  const pasted = active?.scheme === 'untitled';
  return active && (pasted || CSV_FILES.pattern.test(active.path)) ? active : pickCsv(title, active);
}

export function pickCsv(title: string, near: vscode.Uri | undefined, wanted?: string): Promise<vscode.Uri> {
  const open = allTabs().flatMap((tab) => uriOfTab(tab) ?? []);
  return pickFile(
    CSV_FILES,
    title,
    open.filter((uri) => uri.scheme !== 'git'),
    near,
    wanted,
  );
}
