import * as vscode from 'vscode';
import { InputError } from '../../base/errors';
import { countOf, formatCount } from '../../present/numbers';
import { registerCommand } from '../commands';
import { nameOf } from '../files';
import { notify, plain } from '../messages';
import { columnApartFrom } from '../tabs';
import type { OpenTree } from '../trees/openTree';
import type { Trees } from '../trees/trees';
import { Annotations } from './annotations';
import { selectedRows } from './selectedRows';

export function registerPredictSelection(trees: Trees): vscode.Disposable {
  let shown: { annotations: Annotations; tree: OpenTree } | undefined;

  function replace(next?: typeof shown): void {
    shown?.annotations.dispose();
    shown?.tree.views.highlight([]);
    shown = next;
    void vscode.commands.executeCommand('setContext', 'decisionTree.hasPredictions', next !== undefined);
  }

  async function predict(given?: vscode.Uri): Promise<void> {
    const { tree, uri, csv, ranges, editor } = await selectedRows(trees, given);
    const versions = (): string => `${tree.document.version} ${editor?.document.version}`;
    const before = versions();
    replace();
    const title = `Predicting rows of ${nameOf(uri)}`;
    const result = await tree.ask((worker) => worker.labelRows(csv, ranges), title);
    if (versions() !== before) {
      throw new InputError('usage', 'The rows or the tree changed in the meantime. Predict them again.');
    }
    if (editor) {
      // The answers stand before the rows, where a selection to the end of a wide row has scrolled away from.
      // Only a range of two lines or more is revealed from the very edge.
      const top = Math.max(0, editor.selection.active.line - 1);
      editor.revealRange(new vscode.Range(top, 0, top + 1, 0));
      const annotations = new Annotations(editor.document, tree, csv, result, () => replace());
      replace({ annotations, tree });
      annotations.draw();
      tree.views.reveal();
    } else {
      const content = await tree.ask((worker) => worker.listRows(csv, ranges));
      const list = await vscode.workspace.openTextDocument({ content });
      await vscode.window.showTextDocument(list, columnApartFrom(uri, list.uri));
    }
    tree.views.highlight(result.paths);
    if (result.warnings.length > 0) notify('Warning', result.warnings.join(' '));
    const mistakes = result.labels.filter((label) => label.wrong).length;
    const wrong = mistakes > 0 ? `; ${formatCount(mistakes)} wrong` : '';
    vscode.window.setStatusBarMessage(
      plain(`${tree.name} predicted ${countOf(result.labels.length, 'row')}${wrong}`),
      10_000,
    );
  }

  return vscode.Disposable.from(
    registerCommand('predictSelection', predict),
    registerCommand('clearPredictions', () => replace()),
    { dispose: () => replace() },
  );
}
