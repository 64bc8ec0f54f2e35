import type * as vscode from 'vscode';
import { registerAnalyses } from './analyses/registerAnalyses';
import { registerCommand } from './commands';
import { registerDebugging } from './debug/registerDebugging';
import { askAndExport } from './exportTree';
import { registerLibraryCommands } from './libraries/commands';
import { registerModelEditor } from './libraries/modelEditor';
import { evaluateOnFile } from './predict/evaluate';
import { predictFileCommand } from './predict/predictFile';
import { registerPredictSelection } from './predict/predictSelection';
import { Problems } from './problems';
import { openSample, samplesFolder } from './samples';
import { registerRetraining } from './train/retrain';
import { registerTraining } from './train/train';
import { NewTrees } from './trees/newTrees';
import { followRenames } from './trees/renames';
import { registerTreeText, reopenEarlyTrees, startJsonSupport } from './trees/textTabs';
import { registerTreeEditor } from './trees/treeEditor';
import { Trees } from './trees/trees';

/** It exports the open trees for the in-host tests, which have no other way to see a custom document. */
export function activate(context: vscode.ExtensionContext): { trees: Trees } {
  const trees = new Trees();
  const newTrees = new NewTrees(trees, samplesFolder(context));
  context.subscriptions.push(
    trees,
    new Problems(trees),
    registerTreeEditor(context.extensionUri, trees),
    reopenEarlyTrees(context.workspaceState),
    startJsonSupport(),
    registerTreeText(trees),
    followRenames(trees),
    registerTraining(newTrees, context.workspaceState),
    registerRetraining(trees),
    registerPredictSelection(trees),
    registerAnalyses(trees, newTrees),
    registerDebugging(trees),
    registerModelEditor(context.extensionUri, trees),
    registerLibraryCommands(trees, newTrees),
    registerCommand('predictFile', async (uri) => predictFileCommand(await trees.choose(uri))),
    registerCommand('evaluate', async (uri) => evaluateOnFile(await trees.choose(uri))),
    registerCommand('export', async (uri) => askAndExport(await trees.choose(uri))),
    registerCommand('openSample', () => openSample(context)),
  );
  return { trees };
}
