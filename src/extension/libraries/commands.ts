import * as vscode from 'vscode';
import { InputError } from '../../base/errors';
import { faithfulness } from '../../present/libraries/outputs';
import { registerCommand } from '../commands';
import { pickCsv } from '../csv/chooseCsv';
import { readCsv } from '../csv/csvInput';
import { pickDestination } from '../fileDialogs';
import { nameOf, stemOf } from '../files';
import { notify } from '../messages';
import { writeThroughDraft } from '../predict/predictFile';
import { selectedRows } from '../predict/selectedRows';
import { Trainer } from '../train/trainer';
import { dataPathFor } from '../trees/dataPath';
import type { NewTrees } from '../trees/newTrees';
import type { OpenTree } from '../trees/openTree';
import type { Trees } from '../trees/trees';
import { WorkerClient } from '../workerClient';
import { bindTo } from './binding';

/** A summary is for reading at a glance. Its Size slider makes it larger. */
const SUMMARY_LEAVES = 12;

export function registerLibraryCommands(trees: Trees, newTrees: NewTrees): vscode.Disposable {
  return vscode.Disposable.from(
    registerCommand('attachData', async (uri) => attachData(await trees.choose(uri))),
    registerCommand('summarise', async (uri) => summarise(await trees.choose(uri), newTrees)),
    registerCommand('why', async (uri) => {
      const { tree, csv, ranges } = await selectedRows(trees, uri);
      tree.views.showWhy(await tree.ask((api) => api.why(csv, ranges), `Explaining a row with ${tree.name}`));
      tree.views.reveal();
    }),
  );
}

async function attachData(tree: OpenTree): Promise<void> {
  const { uri } = tree.document;
  if ((await tree.ask((api) => api.standing())).isTrained) {
    throw new InputError(
      'usage',
      `${tree.name} has its training file. To use another, run "Evaluate on file...".`,
    );
  }
  const data = await pickCsv(`Attach data to ${tree.name}`, uri);
  const link = dataPathFor(uri, data);
  const title = `Reading ${nameOf(data)}`;
  await readCsv(data, async (csv) => {
    await bindTo(tree, csv, { target: true, afresh: true });
    await tree.edit((api) => api.attach(csv, link), title);
    await tree.edit(async (api) => api.keepEvaluation((await api.evaluate(csv, link)).evaluation), title);
  });
}

/** The tree is trained on a file of the model's answers, so that it can be inspected, resized and retrained as any is. */
async function summarise(tree: OpenTree, newTrees: NewTrees): Promise<void> {
  const { uri } = tree.document;
  const { task, hasAttached } = await tree.ask((api) => api.standing());
  const data = hasAttached ? tree.dataUri : undefined;
  const rows = data ?? (await pickCsv(`Choose rows for ${tree.name} to answer`, uri));
  await readCsv(rows, (csv) => bindTo(tree, csv));
  const file = await pickDestination(
    "Save the model's answers, for the tree to learn from",
    `${stemOf(uri)}.answers.csv`,
    [uri, rows],
  );
  const target = await writeThroughDraft(file, (draft) =>
    readCsv(rows, (csv) => tree.ask((api) => api.writeAnswers(csv, draft), `Predicting ${nameOf(rows)}`)),
  );
  const trainer = new Trainer(file, new WorkerClient(), ['utf-8']);
  try {
    await newTrees.withName(file, async (place) => {
      const { text, summary } = await trainer.train({ target, task, maxLeaves: SUMMARY_LEAVES }, place);
      await newTrees.open(place, text, trainer.worker);
      notify('Information', faithfulness(tree.name, summary));
    });
  } catch (error) {
    trainer.worker.dispose();
    throw error;
  }
}
