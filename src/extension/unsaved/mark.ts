// VS Code asks before closing only a document that an edit has modified. So a new tree is stored without its
// last line break, and an edit adds it.
import * as vscode from 'vscode';
import { sameUri, UNSAVED_SCHEME } from '../files';
import { isReadOnly } from '../readOnly';
import { activeUri } from '../tabs';

/** The manifest turns Auto Save off for it. */
const UNSAVED_LANGUAGE = 'decision-tree-unsaved';

export function unmarked(text: string): string {
  return text.trimEnd();
}

export async function markUnsaved(document: vscode.TextDocument): Promise<void> {
  if (document.languageId !== UNSAVED_LANGUAGE) {
    await vscode.languages.setTextDocumentLanguage(document, UNSAVED_LANGUAGE);
  }
  // A read-only pattern can match it too, and VS Code never counts a read-only document as modified.
  if (isReadOnly(document.uri) && sameUri(document.uri, activeUri())) {
    await vscode.commands.executeCommand('workbench.action.files.setActiveEditorWriteableInSession');
  }
  if (document.isDirty) return;
  const edit = new vscode.WorkspaceEdit();
  edit.insert(document.uri, document.lineAt(document.lineCount - 1).range.end, '\n');
  await vscode.workspace.applyEdit(edit);
}

/** Redoes the mark when one Undo too many takes it back. A new edit would lose the steps to redo. */
export function undoStopsAtMark(): vscode.Disposable {
  let undone: vscode.TextDocument | undefined;
  return vscode.workspace.onDidChangeTextDocument(({ document, contentChanges, reason }) => {
    if (document.uri.scheme !== UNSAVED_SCHEME) return;
    // That the document is no longer modified can come as an event of its own.
    if (contentChanges.length > 0) {
      undone = reason === vscode.TextDocumentChangeReason.Undo ? document : undefined;
    }
    if (undone !== document || document.isDirty) return;
    undone = undefined;
    void (sameUri(document.uri, activeUri())
      ? vscode.commands.executeCommand('redo')
      : markUnsaved(document));
  });
}
