// An `untitled:` document will not do: VS Code 1.114 reverts one, and so empties it, each time that it makes
// a custom editor for it (`CustomEditorInput.create`).
import * as vscode from 'vscode';
import { Cancelled } from '../../tasks/worker/thread';
import { openDocumentOf, UNSAVED_SCHEME } from '../files';
import { reportingErrors } from '../messages';
import { reopenTab, replaceTab, tabsOf, uriOfTab } from '../tabs';
import { firstSave } from './firstSave';
import { markUnsaved, undoStopsAtMark, unmarked } from './mark';
import { onDisk, UnsavedFiles } from './unsavedFiles';

/** VS Code reverts or saves a tab in order to close it, and an edit in between would bring it back. */
const TIME_TO_CLOSE_MS = 300;

/** Trees that have never been saved. Each is a modified document until Save swaps it for a real file. */
export class UnsavedTrees implements vscode.Disposable {
  private readonly files: UnsavedFiles;
  private readonly autoSaving = new Set<string>();
  private readonly savedAs = new Map<string, vscode.Uri>();
  /** Trees that VS Code takes for saved, although the user cancelled the dialog. */
  private readonly declined = new Set<string>();
  private readonly subscriptions: vscode.Disposable;
  private lastJob: Promise<void> = Promise.resolve();

  constructor({ storageUri, globalStorageUri }: vscode.ExtensionContext) {
    const storage = vscode.Uri.joinPath(vscode.Uri.file((storageUri ?? globalStorageUri).fsPath), 'unsaved');
    this.files = new UnsavedFiles(storage, (uri, content) => this.save(uri, content));
    const { workspace, window } = vscode;
    this.subscriptions = vscode.Disposable.from(
      workspace.registerFileSystemProvider(UNSAVED_SCHEME, this.files, { isCaseSensitive: true }),
      undoStopsAtMark(),
      // Auto Save can strike a restored tree before it has been marked.
      workspace.onWillSaveTextDocument(({ document: { uri }, reason }) => {
        if (reason === vscode.TextDocumentSaveReason.Manual) this.autoSaving.delete(uri.toString());
        else if (uri.scheme === UNSAVED_SCHEME) this.autoSaving.add(uri.toString());
      }),
      workspace.onDidOpenTextDocument(({ uri }) => this.settle(uri)),
      workspace.onDidSaveTextDocument(({ uri }) =>
        this.declined.has(uri.toString()) ? this.settleSoon(uri) : this.settle(uri),
      ),
      // Revert File has no event of its own.
      workspace.onDidChangeTextDocument(({ document }) => document.isDirty || this.settleSoon(document.uri)),
      window.tabGroups.onDidChangeTabs(({ opened, closed }) => {
        for (const tab of [...opened, ...closed]) void this.settle(uriOfTab(tab));
        for (const tab of closed) void this.inTurn(uriOfTab(tab), (uri) => this.afterClosing(tab, uri));
      }),
    );
  }

  /** Makes the document, which `show` must give a tab. */
  async create(uri: vscode.Uri, text: string, show: () => Thenable<unknown>): Promise<void> {
    await this.lastJob;
    this.savedAs.delete(uri.toString());
    await this.files.keep(uri, Buffer.from(unmarked(text)));
    await show();
    await this.settle(uri);
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private async save(uri: vscode.Uri, content: Uint8Array): Promise<void> {
    const key = uri.toString();
    if (this.autoSaving.delete(key)) return;
    try {
      this.savedAs.set(key, await firstSave(uri, content));
      this.declined.delete(key);
    } catch (error) {
      // VS Code would report a cancellation as a failure.
      if (!(error instanceof Cancelled)) throw error;
      this.declined.add(key);
    }
  }

  private settleSoon(uri: vscode.Uri): void {
    if (uri.scheme === UNSAVED_SCHEME) setTimeout(() => void this.settle(uri), TIME_TO_CLOSE_MS);
  }

  /** Sees to it that a document in our scheme either shows as unsaved, or gives way to its real file. */
  private settle(changed: vscode.Uri | undefined): Promise<void> {
    return this.inTurn(changed, async (uri) => {
      const file = (await this.files.holds(uri)) ? this.savedAs.get(uri.toString()) : onDisk(uri);
      if (tabsOf(uri).length === 0) return;
      if (file) return swap(uri, file);
      const document = openDocumentOf(uri);
      if (!document) return;
      await markUnsaved(document);
      this.declined.delete(uri.toString());
    });
  }

  private async afterClosing(tab: vscode.Tab, uri: vscode.Uri): Promise<void> {
    if (tabsOf(uri).length > 0) return;
    if (this.declined.has(uri.toString())) return reopenTab(tab);
    await this.files.forget(uri);
    this.savedAs.delete(uri.toString());
  }

  private inTurn(uri: vscode.Uri | undefined, job: (uri: vscode.Uri) => Promise<void>): Promise<void> {
    if (uri?.scheme !== UNSAVED_SCHEME) return Promise.resolve();
    return (this.lastJob = this.lastJob.then(() => reportingErrors(() => job(uri))));
  }
}

async function swap(uri: vscode.Uri, file: vscode.Uri): Promise<void> {
  // A tab that was saved in order to close it has gone by the time that this answers.
  await vscode.workspace.openTextDocument(file).then(undefined, () => undefined);
  for (const tab of tabsOf(uri)) await replaceTab(tab, file);
}
