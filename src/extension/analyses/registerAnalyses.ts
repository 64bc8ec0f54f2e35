import * as vscode from 'vscode';
import { registerCommand } from '../commands';
import type { NewTrees } from '../trees/newTrees';
import type { Trees } from '../trees/trees';
import { analyse, analyseFile, measureImportanceOnFile } from './analyse';
import { compare } from './compare';
import { findErrors } from './findErrors';

export function registerAnalyses(trees: Trees, newTrees: NewTrees): vscode.Disposable {
  return vscode.Disposable.from(
    registerCommand('findErrors', (uri) => findErrors(trees, newTrees, uri)),
    registerCommand('drift', async (uri) => {
      const tree = await trees.choose(uri);
      await analyseFile(tree, `Choose a new file to check against ${tree.name}`, (csv) => ({
        kind: 'drift',
        csv,
      }));
    }),
    registerCommand('compare', async (uri) => compare(trees, await trees.choose(uri))),
    registerCommand('stability', async (uri) => analyse(await trees.choose(uri), { kind: 'stability' })),
    registerCommand('importance', async (uri) => {
      const tree = await trees.choose(uri);
      await ((
        await tree.ask((api) => api.standing())
      ).isTrained
        ? analyse(tree, { kind: 'importance' })
        : measureImportanceOnFile(tree));
    }),
  );
}
