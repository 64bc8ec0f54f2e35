import * as vscode from 'vscode';
import { countOf } from '../../base/wording';
import { CSV_FILES, filesInWorkspace, TREE_FILES } from '../fileDialogs';
import { sameUri, statOf } from '../files';
import { reportingErrors } from '../messages';
import { isReadOnly } from '../readOnly';
import { relinked, type Renaming } from './dataPath';
import { TreeFile } from './treeFile';
import type { Trees } from './trees';

const { fs } = vscode.workspace;

/** Keeps the links between trees and their CSVs when VS Code moves either, or a folder that holds them. */
export function followRenames(trees: Trees): vscode.Disposable {
  /** VS Code closes a tree that moves and opens it anew, without its unsaved changes. */
  async function prepare({ files }: vscode.FileWillRenameEvent): Promise<void> {
    const move = moveBy(files.map(({ oldUri, newUri }) => [oldUri, newUri]));
    for (const { document, views } of trees.all) {
      const to = move(document.uri);
      if (sameUri(to, document.uri)) continue;
      const unsaved = document instanceof TreeFile && document.isDirty ? document.snapshot : undefined;
      const resume = unsaved && (() => TreeFile.resume(to, unsaved, move));
      trees.expect(to, { document: resume, memory: await views.memory() });
    }
  }

  async function follow({ files }: vscode.FileRenameEvent): Promise<void> {
    if (!(await Promise.all(files.map(({ newUri }) => canBreakLink(newUri)))).includes(true)) return;
    const move = moveBy(files.map(({ oldUri, newUri }) => [oldUri, newUri]));
    const moveBack = moveBy(files.map(({ oldUri, newUri }) => [newUri, oldUri]));
    for (const { document } of trees.all) {
      const stayed =
        sameUri(document.uri, move(document.uri)) && sameUri(document.uri, moveBack(document.uri));
      if (document instanceof TreeFile && stayed) document.relink(document.uri, move);
    }
    // A tab in the background has no document, and so no backup.
    for (const uri of trees.inTabs()) if (trees.expected(uri)?.document) await trees.open(uri);
    const found = [
      ...files.map(({ newUri }) => newUri),
      ...trees.inTabs(),
      ...(await filesInWorkspace(TREE_FILES)),
    ];
    const unique = new Map(
      found.filter(({ path }) => TREE_FILES.pattern.test(path)).map((uri) => [String(uri), uri]),
    );
    let changed = 0;
    for (const uri of unique.values()) {
      if (isReadOnly(uri) || !(await statOf(uri))) continue;
      const before = Buffer.from(await fs.readFile(uri)).toString();
      const after = relinked(before, moveBack(uri), uri, move);
      if (after === before) continue;
      await fs.writeFile(uri, Buffer.from(after));
      changed++;
      const document = trees.find(uri)?.document;
      if (document instanceof TreeFile) await document.followFile();
    }
    if (changed > 0)
      vscode.window.setStatusBarMessage(`Updated the path to the CSV in ${countOf(changed, 'tree')}`, 10_000);
  }

  // In turn, as each starts from the links that the one before left.
  let last = Promise.resolve();
  return vscode.Disposable.from(
    vscode.workspace.onWillRenameFiles((event) => event.waitUntil(prepare(event))),
    vscode.workspace.onDidRenameFiles(
      (event) => (last = last.then(() => reportingErrors(() => follow(event)))),
    ),
  );
}

function moveBy(pairs: [from: vscode.Uri, to: vscode.Uri][]): Renaming {
  return (uri) => {
    const address = uri.toString();
    for (const [from, to] of pairs.map((pair) => pair.map(String))) {
      if (`${address}/`.startsWith(`${from}/`)) return vscode.Uri.parse(to + address.slice(from.length));
    }
    return uri;
  };
}

async function canBreakLink(uri: vscode.Uri): Promise<boolean> {
  const isData = CSV_FILES.extensions.some((ending) => uri.path.toLowerCase().endsWith(`.${ending}`));
  return (
    isData || TREE_FILES.pattern.test(uri.path) || (await statOf(uri))?.type === vscode.FileType.Directory
  );
}
