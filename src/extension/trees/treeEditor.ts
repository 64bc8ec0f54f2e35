import * as vscode from 'vscode';
import { registerCommand } from '../commands';
import { pointAt } from './dataPath';
import { hostApi } from './hostApi';
import { loadPage } from './page';
import { Searches } from './searches';
import type { Trees } from './trees';
import { VIEW_TYPE } from './treeViews';

/** Shows `*.dtree.json` documents as trees. Saving, undo and restoring are VS Code's own. */
export function registerTreeEditor(extensionUri: vscode.Uri, trees: Trees): vscode.Disposable {
  const resolveCustomTextEditor = (document: vscode.TextDocument, panel: vscode.WebviewPanel): void => {
    const tree = trees.of(document);
    const searches = new Searches();
    tree.views.add(panel, hostApi(trees, tree, searches), () => searches.withdrawAll());
    trees.lookedAt(tree);
    panel.onDidChangeViewState(() => panel.active && trees.lookedAt(tree));
    loadPage(panel.webview, extensionUri);
  };
  return vscode.Disposable.from(
    vscode.window.registerCustomEditorProvider(VIEW_TYPE, { resolveCustomTextEditor }),
    vscode.workspace.onWillSaveTextDocument((event) => {
      const data = dataOfOriginal(trees, event.document);
      if (data) event.waitUntil(Promise.resolve(pointAt(event.document, data)));
    }),
    registerCommand('openAsTree', async (uri) => (await trees.choose(uri)).views.reveal()),
    registerCommand('openAsText', async (uri) => {
      const tree = await trees.choose(uri);
      await vscode.window.showTextDocument(tree.document, vscode.ViewColumn.Beside);
    }),
  );
}

/** VS Code has no event for Save As: it copies the text into a document that has no editor, and saves that. */
function dataOfOriginal(trees: Trees, saved: vscode.TextDocument): vscode.Uri | undefined {
  const copied = trees.all.find(
    ({ document }) =>
      document !== saved && document.lineCount === saved.lineCount && document.getText() === saved.getText(),
  );
  return trees.find(saved.uri) ? undefined : copied?.dataUri;
}
