import * as vscode from 'vscode';
import { sameUri } from './files';

/** A tab knows its file even when that is too large for extensions to see. */
export function uriOfTab(tab: vscode.Tab | undefined): vscode.Uri | undefined {
  const input = tab?.input;
  return input instanceof vscode.TabInputText || input instanceof vscode.TabInputCustom
    ? input.uri
    : undefined;
}

export function allTabs(): vscode.Tab[] {
  return vscode.window.tabGroups.all.flatMap((group) => group.tabs);
}

export function activeUri(): vscode.Uri | undefined {
  return uriOfTab(vscode.window.tabGroups.activeTabGroup.activeTab);
}

/** A column in which to show a file without hiding another. */
export function columnApartFrom(kept: vscode.Uri, shown: vscode.Uri): vscode.ViewColumn {
  const groups = vscode.window.tabGroups.all.filter((group) => !sameUri(kept, uriOfTab(group.activeTab)));
  const holder = groups.find((group) => group.tabs.some((tab) => sameUri(shown, uriOfTab(tab))));
  return (holder ?? groups.at(0))?.viewColumn ?? vscode.ViewColumn.Beside;
}

export function tabsOf(uri: vscode.Uri): vscode.Tab[] {
  return allTabs().filter((tab) => sameUri(uri, uriOfTab(tab)));
}

function editorOf({ input }: vscode.Tab): string {
  return input instanceof vscode.TabInputCustom ? input.viewType : 'default';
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
