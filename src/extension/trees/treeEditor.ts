import * as vscode from 'vscode';
import { InputError } from '../../base/errors';
import { refuseToReplace } from '../../tasks/writeWhole';
import { TREE_FILES } from '../fileDialogs';
import { nameOf, sameUri, siblingOf, statOf } from '../files';
import { reportingErrors } from '../messages';
import { activeUri, replaceTab, tabsOf } from '../tabs';
import { relinked } from './dataPath';
import { hostApi } from './hostApi';
import { loadPage } from './page';
import type { TreeDocument } from './treeDocument';
import { TreeFile } from './treeFile';
import type { Trees } from './trees';
import { VIEW_TYPE } from './treeViews';

type Change = vscode.CustomDocumentEditEvent<TreeFile>;

/** Draws a document in a panel. */
export function showTree(
  extensionUri: vscode.Uri,
  trees: Trees,
  document: TreeDocument,
  panel: vscode.WebviewPanel,
): void {
  const tree = trees.of(document);
  tree.views.add(panel, (unloaded) => hostApi(tree, unloaded));
  trees.lookedAt(tree);
  panel.onDidChangeViewState(() => panel.active && trees.lookedAt(tree));
  loadPage(panel.webview, extensionUri);
}

export function registerTreeEditor(extensionUri: vscode.Uri, trees: Trees): vscode.Disposable {
  return vscode.window.registerCustomEditorProvider(VIEW_TYPE, new TreeEditor(extensionUri, trees), {
    supportsMultipleEditorsPerDocument: true,
  });
}

/** The editor of `*.dtree.json` files. */
class TreeEditor implements vscode.CustomEditorProvider<TreeFile> {
  private readonly changed = new vscode.EventEmitter<Change>();
  readonly onDidChangeCustomDocument = this.changed.event;

  constructor(
    private readonly extensionUri: vscode.Uri,
    private readonly trees: Trees,
  ) {}

  async openCustomDocument(
    uri: vscode.Uri,
    { backupId }: vscode.CustomDocumentOpenContext,
  ): Promise<TreeFile> {
    const expected = this.trees.expected(uri)?.document;
    const document =
      expected?.() ?? (await (backupId ? TreeFile.restore(uri, backupId) : TreeFile.read(uri)));
    document.onDidEdit((edit) => this.changed.fire({ document, ...edit }));
    return document;
  }

  resolveCustomEditor(document: TreeFile, panel: vscode.WebviewPanel): void {
    const isFirstView = !this.trees.find(document.uri);
    const original = this.trees.expected(document.uri)?.original;
    showTree(this.extensionUri, this.trees, document, panel);
    if (original?.past.length) {
      document.inherit(original);
      saveOnceChanged(document);
    }
    if (isFirstView && document.isDirty) this.markUnsaved(document);
    panel.onDidChangeViewState(() => {
      if (!panel.active) return;
      if (document.isNew) this.markUnsaved(document);
      // Not every drive tells of changes.
      else void document.followFile();
    });
  }

  saveCustomDocument(document: TreeFile): Promise<void> {
    return document.save();
  }

  async saveCustomDocumentAs(document: TreeFile, chosen: vscode.Uri): Promise<void> {
    if (sameUri(chosen, document.uri)) return document.save(true);
    const tree = this.trees.of(document);
    const file = await treeFileFor(chosen, tree.dataUri);
    await vscode.workspace.fs.writeFile(file, Buffer.from(relinked(document.text, document.uri, file)));
    const original = { uri: document.uri, past: document.past };
    if (!this.trees.find(file)) this.trees.expect(file, { original, memory: await tree.views.memory() });
    await giveWay(document, file);
    // Or VS Code would open the name as it was typed.
    if (file !== chosen) throw new vscode.CancellationError();
  }

  /** A new tree goes back to what training gave, and is still unsaved. */
  async revertCustomDocument(document: TreeFile): Promise<void> {
    await document.revert();
    // "Don't Save" reverts too. By the time that VS Code has answered anything, that tab is closed or left.
    await vscode.commands.getCommands();
    if (document.isNew && sameUri(document.uri, activeUri())) this.markUnsaved(document);
  }

  backupCustomDocument(
    document: TreeFile,
    { destination }: vscode.CustomDocumentBackupContext,
  ): Promise<vscode.CustomDocumentBackup> {
    return document.backup(destination);
  }

  /** Tells VS Code of content that no edit made, and so no Undo takes back: a training's, or a backup's. */
  private markUnsaved(document: TreeFile): void {
    if (!document.isClosed) this.changed.fire({ document } as Change);
  }
}

/** Puts the copy that Save As made in the original's place. Left to do so, VS Code 1.100 would ask to save that too. */
async function giveWay(original: TreeFile, copy: vscode.Uri): Promise<void> {
  const { executeCommand } = vscode.commands;
  const hadNoFile = original.isNew;
  original.isNew = false;
  if (sameUri(original.uri, activeUri())) {
    const options = { viewColumn: vscode.window.tabGroups.activeTabGroup.viewColumn, preview: false };
    await executeCommand('vscode.openWith', copy, VIEW_TYPE, { ...options, background: true });
    if (sameUri(original.uri, activeUri()))
      await executeCommand('workbench.action.revertAndCloseActiveEditor');
    await executeCommand('vscode.openWith', copy, VIEW_TYPE, options);
  }
  await original.revert();
  if (hadNoFile) for (const tab of tabsOf(original.uri)) await replaceTab(tab, copy);
}

/** Has VS Code take the last of the inherited steps for the saved one, as soon as it has heard of them. */
function saveOnceChanged(document: TreeFile): void {
  const listener = vscode.window.tabGroups.onDidChangeTabs(() => {
    if (!tabsOf(document.uri).some((tab) => tab.isDirty)) return;
    listener.dispose();
    void reportingErrors(() => vscode.workspace.save(document.uri));
  });
  document.onDidClose(() => void listener.dispose());
}

/** The name chosen in Save As, with a tree's ending. No file of another kind is ever replaced. */
async function treeFileFor(chosen: vscode.Uri, data: vscode.Uri | undefined): Promise<vscode.Uri> {
  if (data?.scheme === 'file') await refuseToReplace(data.fsPath, chosen.fsPath);
  if (TREE_FILES.pattern.test(chosen.path)) return chosen;
  const file = siblingOf(chosen, `${nameOf(chosen).replace(/(\.dtree)?(\.json)?$/i, '')}.dtree.json`);
  if (await statOf(chosen)) {
    throw new InputError('usage', `${nameOf(chosen)} is not a tree, so it is kept. Choose another name.`);
  }
  if (await statOf(file)) throw new InputError('usage', `${nameOf(file)} exists. Choose another name.`);
  return file;
}
