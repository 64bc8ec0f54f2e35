import * as vscode from 'vscode';
import { TREE_FILES } from '../fileDialogs';
import { reportingErrors } from '../messages';
import { allTabs, replaceTab, uriOfTab } from '../tabs';
import { VIEW_TYPE } from './treeViews';

const CHOSEN = 'trees open as text';

function textTabs(): vscode.Tab[] {
  return allTabs().filter(
    ({ input }) => input instanceof vscode.TabInputText && TREE_FILES.pattern.test(input.uri.path),
  );
}

/**
 * A new window learns of custom editors only in its first idle moment, and until then opens a tree as text.
 * That starts the extension, by the file's language. Text tabs made while it runs are the user's choice.
 */
export function reopenEarlyTrees(memory: vscode.Memento): vscode.Disposable {
  const chosen = (): string[] => memory.get(CHOSEN, []);
  const associations = vscode.workspace.getConfiguration('workbench').get('editorAssociations', {});
  const prefersText = Object.entries(associations).some(
    ([pattern, editor]) => editor === 'default' && /(\*|\.dtree)\.json$|^\*$/.test(pattern),
  );
  const early = prefersText ? [] : textTabs().filter((tab) => !chosen().includes(String(uriOfTab(tab))));
  void reportingErrors(async () => {
    for (const tab of early) await replaceTab(tab, (tab.input as vscode.TabInputText).uri, VIEW_TYPE);
  });
  return vscode.window.tabGroups.onDidChangeTabs(() => {
    const open = textTabs().map((tab) => String(uriOfTab(tab)));
    if (String(open) !== String(chosen())) void memory.update(CHOSEN, open);
  });
}

/** VS Code's JSON support checks a tree's text against the schema, but starts only for its own languages. */
export function startJsonSupport(): vscode.Disposable {
  const start = (): void => {
    if (vscode.window.visibleTextEditors.some(({ document }) => TREE_FILES.pattern.test(document.uri.path))) {
      void vscode.extensions.getExtension('vscode.json-language-features')?.activate();
    }
  };
  start();
  return vscode.window.onDidChangeVisibleTextEditors(start);
}
