// VS Code 1.114, unlike 1.100, empties an untitled document whenever it makes a custom editor for it: on
// opening, on a split, and by itself soon after a change if no text editor has the document open.
import * as vscode from 'vscode';
import { reportingErrors } from '../messages';
import type { Briefed, OpenTree } from './openTree';

/** Saving or discarding a tree empties it too, but closes it within this time. */
const CLOSING_MS = 500;

/** Puts the text back, with a text tab in the background that keeps VS Code from emptying it again. */
export async function refill(tree: OpenTree, text: string, trainer?: Briefed): Promise<void> {
  const { document } = tree;
  const options = { background: true, preserveFocus: true, preview: false };
  await vscode.commands.executeCommand('vscode.openWith', document.uri, 'default', options);
  await tree.apply({ start: 0, end: Infinity, text }, document.version, trainer);
}

/** Refills an unsaved tree that VS Code empties, as it does after one Undo too many. */
export function keepUnsaved(tree: OpenTree): void {
  const { document } = tree;
  if (!document.isUntitled) return;
  let kept = document.getText();
  let timer: NodeJS.Timeout | undefined;
  const listener = tree.onDidChange(() => {
    clearTimeout(timer);
    if (document.getText() !== '') kept = document.getText();
    else timer = setTimeout(() => void reportingErrors(() => refill(tree, kept)), CLOSING_MS);
  });
  tree.onDidClose(() => {
    clearTimeout(timer);
    listener.dispose();
  });
}
