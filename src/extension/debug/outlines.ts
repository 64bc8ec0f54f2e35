import * as vscode from 'vscode';
import type { Subject } from '../../debug/adapter';
import { stemOf } from '../files';
import type { OpenTree } from '../trees/openTree';

const SCHEME = 'decision-tree-outline';

/** The read-only documents that the debugger steps through. */
export class Outlines implements vscode.TextDocumentContentProvider, vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<vscode.Uri>();
  readonly onDidChange = this.changed.event;
  private readonly texts = new Map<string, string>();
  private readonly registration = vscode.workspace.registerTextDocumentContentProvider(SCHEME, this);

  /** A tree's outline keeps its address, so breakpoints last from one run to the next. */
  publish(tree: OpenTree, kind: Subject['kind'], text: string): vscode.Uri {
    const { uri: treeUri } = tree.document;
    const uri = vscode.Uri.from({
      scheme: SCHEME,
      path: `/${kind}/${stemOf(treeUri)}.dtree-outline`,
      query: treeUri.path,
    });
    const key = uri.toString();
    if (!this.texts.has(key)) tree.onDidClose(() => this.texts.delete(key));
    this.texts.set(key, text);
    this.changed.fire(uri);
    return uri;
  }

  provideTextDocumentContent(uri: vscode.Uri): string {
    return this.texts.get(uri.toString()) ?? 'Debug this tree again to see its outline.';
  }

  dispose(): void {
    this.registration.dispose();
  }
}
