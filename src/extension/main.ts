import type * as vscode from 'vscode';
import { registerCommand } from './commands';
import { registerDebugging } from './debug/registerDebugging';
import { exportTree } from './exportTree';
import { evaluate } from './predict/evaluate';
import { predictFile } from './predict/predictFile';
import { registerPredictSelection } from './predict/predictSelection';
import { Problems } from './problems';
import { openSample } from './samples';
import { registerRetraining } from './train/retrain';
import { registerTraining } from './train/train';
import { explainOversizedFiles } from './trees/sizeLimit';
import { reopenEarlyTrees, startJsonSupport } from './trees/textTabs';
import { registerTreeEditor } from './trees/treeEditor';
import { Trees } from './trees/trees';
import { UnsavedTrees } from './unsaved/unsavedTrees';

export function activate(context: vscode.ExtensionContext): void {
  const trees = new Trees();
  const unsaved = new UnsavedTrees(context);
  context.subscriptions.push(
    trees,
    unsaved,
    new Problems(trees),
    registerTreeEditor(context.extensionUri, trees),
    reopenEarlyTrees(context.workspaceState),
    startJsonSupport(),
    explainOversizedFiles(),
    registerTraining(trees, unsaved, context.workspaceState),
    registerRetraining(trees),
    registerPredictSelection(trees),
    registerDebugging(trees),
    registerCommand('predictFile', async (uri) => predictFile(trees, await trees.choose(uri))),
    registerCommand('evaluate', async (uri) => evaluate(trees, await trees.choose(uri))),
    registerCommand('export', async (uri) => exportTree(await trees.choose(uri))),
    registerCommand('openSample', () => openSample(context)),
  );
}
