import * as vscode from 'vscode';
import { openDocumentOf, placeOf, sameUri, siblingOf, statOf, stemOf, UNSAVED_SCHEME } from '../files';
import type { UnsavedTrees } from '../unsaved/unsavedTrees';
import type { Briefed } from './openTree';
import type { Trees } from './trees';
import { VIEW_TYPE } from './treeViews';

/** Makes the unsaved documents that training results start as. */
export class NewTrees {
  /** Names given to trainings that are still running. */
  private readonly reserved = new Set<string>();

  constructor(
    private readonly trees: Trees,
    private readonly unsaved: UnsavedTrees,
  ) {}

  /** Runs `work` with a name, beside the CSV, that no file, document or other training has. */
  async withName(csv: vscode.Uri, work: (uri: vscode.Uri) => Promise<void>): Promise<void> {
    for (let number = 1; ; number++) {
      const uri = nameFor(csv, number);
      const place = placeOf(uri);
      if (place && (await statOf(place))) continue;
      const key = uri.toString();
      if (this.reserved.has(key) || openDocumentOf(uri) || this.trees.inTabs().map(String).includes(key))
        continue;
      this.reserved.add(key);
      return work(uri).finally(() => this.reserved.delete(key));
    }
  }

  async open(uri: vscode.Uri, text: string, trainer: Briefed): Promise<void> {
    // As the tree opens, or its first question would start a second worker.
    const listener = this.trees.onDidOpen((tree) => sameUri(tree.document.uri, uri) && tree.adopt(trainer));
    try {
      await this.unsaved.create(uri, text, () =>
        vscode.commands.executeCommand('vscode.openWith', uri, VIEW_TYPE, { preview: false }),
      );
      await this.trees.open(uri);
    } finally {
      listener.dispose();
    }
  }
}

export function nameFor(csv: vscode.Uri, number = 1): vscode.Uri {
  const name = `${stemOf(csv)}${number === 1 ? '' : `-${number}`}.dtree.json`;
  return csv.scheme === 'file'
    ? siblingOf(csv, name).with({ scheme: UNSAVED_SCHEME })
    : vscode.Uri.from({ scheme: UNSAVED_SCHEME, path: `/${name}` });
}
