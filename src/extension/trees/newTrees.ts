import { access, constants } from 'node:fs/promises';
import { homedir } from 'node:os';
import * as vscode from 'vscode';
import { placeOf, siblingOf, statOf, stemOf } from '../files';
import { isReadOnly } from '../readOnly';
import type { WorkerClient } from '../workerClient';
import { TreeFile } from './treeFile';
import type { Trees } from './trees';
import { VIEW_TYPE } from './treeViews';

/** Opens what training gives, as documents that are not yet on disk. */
export class NewTrees {
  /** Names given to trainings that are still running. */
  private readonly reserved = new Set<string>();

  constructor(
    private readonly trees: Trees,
    /** The folder of the samples' copies, where a user would never find a tree. */
    private readonly samples: vscode.Uri,
  ) {}

  /** Runs `work` with a name that no file, document or other training has. */
  async withName(csv: vscode.Uri, work: (uri: vscode.Uri) => Promise<void>): Promise<void> {
    const folder = await this.folderFor(csv);
    for (let number = 1; ; number++) {
      const uri = vscode.Uri.joinPath(folder, `${stemOf(csv)}${number === 1 ? '' : `-${number}`}.dtree.json`);
      const place = placeOf(uri) ?? uri;
      if (await statOf(place)) continue;
      const key = place.toString();
      if (this.reserved.has(key) || this.trees.inTabs().some((tab) => String(placeOf(tab)) === key)) continue;
      this.reserved.add(key);
      const named = isReadOnly(place) ? uri.with({ scheme: 'untitled' }) : uri;
      return work(named).finally(() => this.reserved.delete(key));
    }
  }

  async open(uri: vscode.Uri, text: string, trainer: WorkerClient): Promise<void> {
    this.trees.expect(uri, { document: () => TreeFile.create(uri, text), trainer });
    await vscode.commands.executeCommand('vscode.openWith', uri, VIEW_TYPE, { preview: false });
    await this.trees.open(uri);
  }

  /**
   * A tree that has its file's address from the start is saved there in place, and keeps its Undo. An untitled one is
   * saved only through a dialog, which suits one with no place of its own, and is all that Auto Save leaves alone.
   */
  private async folderFor(csv: vscode.Uri): Promise<vscode.Uri> {
    const beside = siblingOf(csv, '.');
    const isFit = csv.scheme === 'file' && beside.path !== this.samples.path && (await isWritable(beside));
    const autoSaves = vscode.workspace.getConfiguration('files', csv).get('autoSave') !== 'off';
    if (isFit && !autoSaves) return beside;
    const workspace = vscode.workspace.workspaceFolders?.find(({ uri }) => uri.scheme === 'file')?.uri;
    return (isFit ? beside : (workspace ?? vscode.Uri.file(homedir()))).with({ scheme: 'untitled' });
  }
}

function isWritable(folder: vscode.Uri): Promise<boolean> {
  return access(folder.fsPath, constants.W_OK).then(
    () => true,
    () => false,
  );
}
