import * as vscode from 'vscode';
import { openDocumentOf, placeOf, siblingOf, statOf, stemOf } from '../files';
import { refill } from './keepUnsaved';
import { applyEdits, type Briefed } from './openTree';
import type { Trees } from './trees';
import { VIEW_TYPE } from './treeViews';

/** Makes the unsaved documents that training results start as. */
export class NewTrees {
  /** Names given to trainings that are still running. */
  private readonly reserved = new Set<string>();

  constructor(private readonly trees: Trees) {}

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
    // Opening it first ties it to its path, so that Save needs no dialog.
    if (placeOf(uri)) await vscode.workspace.openTextDocument(uri);
    const fill = vscode.TextEdit.insert(new vscode.Position(0, 0), text);
    await applyEdits(uri, [fill, vscode.TextEdit.setEndOfLine(vscode.EndOfLine.LF)]);
    await vscode.commands.executeCommand('vscode.openWith', uri, VIEW_TYPE, { preview: false });
    const tree = await this.trees.open(uri);
    if (tree.document.getText() === '') await refill(tree, text, trainer);
    else tree.adopt({ ...trainer, version: tree.document.version });
  }
}

function nameFor(csv: vscode.Uri, number: number): vscode.Uri {
  const name = `${stemOf(csv)}${number === 1 ? '' : `-${number}`}.dtree.json`;
  return csv.scheme === 'file'
    ? siblingOf(csv, name).with({ scheme: 'untitled' })
    : vscode.Uri.from({ scheme: 'untitled', path: name });
}
