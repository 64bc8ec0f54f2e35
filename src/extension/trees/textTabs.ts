import * as vscode from 'vscode';
import { registerCommand } from '../commands';
import { TREE_FILES } from '../fileDialogs';
import { stemOf } from '../files';
import { reportingErrors } from '../messages';
import { activeUri, allTabs, replaceTab, tabsOf, uriOfTab } from '../tabs';
import { TreeFile } from './treeFile';
import { isTreeFile, TEXT_SCHEME, type Trees } from './trees';
import { VIEW_TYPE } from './treeViews';

const CHOSEN = 'trees open as text';

/** "Open tree as text" shows the file, or a read-only text that follows the tree if the file does not hold it. */
export function registerTreeText(trees: Trees): vscode.Disposable {
  const changed = new vscode.EventEmitter<vscode.Uri>();
  const textUri = (tree: vscode.Uri): vscode.Uri =>
    vscode.Uri.from({
      scheme: TEXT_SCHEME,
      path: `/${stemOf(tree)} (read-only).dtree.json`,
      query: tree.toString(),
    });
  return vscode.Disposable.from(
    vscode.workspace.registerTextDocumentContentProvider(TEXT_SCHEME, {
      onDidChange: changed.event,
      provideTextDocumentContent: ({ query }) => trees.find(vscode.Uri.parse(query))?.document.text ?? '',
    }),
    trees.onDidOpen(({ document }) => {
      const text = textUri(document.uri);
      changed.fire(text);
      document.onDidChange(() => changed.fire(text));
      document.onDidClose(() => vscode.window.tabGroups.close(tabsOf(text), true));
    }),
    registerCommand('openAsText', async (uri) => {
      const { document } = await trees.choose(uri);
      const isOnDisk = document instanceof TreeFile && !document.isDirty;
      const text = isOnDisk ? document.uri : textUri(document.uri);
      await vscode.commands.executeCommand('vscode.openWith', text, 'default', vscode.ViewColumn.Beside);
    }),
    registerCommand('openAsTree', async (uri = activeUri()) => {
      const tree = await trees.choose(uri?.scheme === TEXT_SCHEME ? vscode.Uri.parse(uri.query) : uri);
      tree.views.reveal();
    }),
  );
}

function textTabs(): vscode.Tab[] {
  return allTabs().filter(
    ({ input }) =>
      input instanceof vscode.TabInputText && isTreeFile(input.uri) && input.uri.scheme !== 'git',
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
    ([pattern, editor]) =>
      editor === 'default' && !pattern.includes(':') && /(\*|\.dtree)\.json$|^\*$/.test(pattern),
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
