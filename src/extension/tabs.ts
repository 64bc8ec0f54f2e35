import * as vscode from 'vscode';
import { allTabs, sameUri, uriOfTab } from './files';

export function tabsOf(uri: vscode.Uri): vscode.Tab[] {
  return allTabs().filter((tab) => sameUri(uri, uriOfTab(tab)));
}

function editorOf({ input }: vscode.Tab): string {
  return input instanceof vscode.TabInputCustom ? input.viewType : 'default';
}

export async function reopenTab(closed: vscode.Tab): Promise<void> {
  await vscode.commands.executeCommand('vscode.openWith', uriOfTab(closed), editorOf(closed), {
    preview: false,
  });
}

/** Opens a file in a tab's stead, by default in the same kind of editor. */
export async function replaceTab(tab: vscode.Tab, file: vscode.Uri, editor = editorOf(tab)): Promise<void> {
  const { viewColumn, isActive } = tab.group;
  const old = uriOfTab(tab);
  await vscode.commands.executeCommand('vscode.openWith', file, editor, {
    viewColumn,
    preview: false,
    background: !tab.isActive,
    preserveFocus: !(isActive && tab.isActive),
  });
  // VS Code may have made its tab objects anew by now.
  const left = (old ? tabsOf(old) : []).filter(
    (each) => each.group.viewColumn === viewColumn && editorOf(each) === editorOf(tab) && !each.isDirty,
  );
  await vscode.window.tabGroups.close(left, true);
}
