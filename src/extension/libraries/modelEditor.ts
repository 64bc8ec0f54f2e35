import * as vscode from 'vscode';
import { checkLimit } from '../../formats/libraries/refusals';
import { referenceTo } from '../../present/libraries/source';
import { registerCommand } from '../commands';
import { MODEL_FILES, pickFile } from '../fileDialogs';
import { statOf, watchFile } from '../files';
import { activeUri } from '../tabs';
import { TreeDocument } from '../trees/treeDocument';
import { showTree } from '../trees/treeEditor';
import { viewTypeOf, type Trees } from '../trees/trees';
import { MODEL_VIEW_TYPE } from '../trees/treeViews';

/** "Open as decision tree", and the editor that it opens. That editor never writes, and is no file's default. */
export function registerModelEditor(extensionUri: vscode.Uri, trees: Trees): vscode.Disposable {
  const provider: vscode.CustomReadonlyEditorProvider<TreeDocument> = {
    openCustomDocument: openModel,
    resolveCustomEditor: (document, panel) => showTree(extensionUri, trees, document, panel),
  };
  return vscode.Disposable.from(
    vscode.window.registerCustomEditorProvider(MODEL_VIEW_TYPE, provider, {
      supportsMultipleEditorsPerDocument: true,
    }),
    registerCommand('openModel', async (given) => {
      const active = activeUri();
      const uri =
        given ?? (await pickFile(MODEL_FILES, 'Open as decision tree', active ? [active] : [], active));
      await vscode.commands.executeCommand('vscode.openWith', uri, viewTypeOf(uri), { preview: false });
    }),
  );
}

/** The document follows its file, so that saving the model again in Python shows the new one. */
async function openModel(uri: vscode.Uri): Promise<TreeDocument> {
  let read = await referenceOf(uri);
  const document = new TreeDocument(uri, read);
  const follow = async (): Promise<void> => {
    const now = (await statOf(uri)) ? await referenceOf(uri) : read;
    if (now !== read) document.edit((read = now));
  };
  const watcher = watchFile(uri, () => void follow().catch(() => undefined));
  document.onDidClose(() => void watcher.dispose());
  return document;
}

async function referenceOf(uri: vscode.Uri): Promise<string> {
  const { size, mtime } = await vscode.workspace.fs.stat(uri);
  if (uri.scheme === 'file') return referenceTo({ path: uri.fsPath, stamp: `${size} ${mtime}` });
  checkLimit(size, 'textBytes', 'bytes, for a file that is not on a disk');
  return referenceTo({ base64: Buffer.from(await vscode.workspace.fs.readFile(uri)).toString('base64') });
}
