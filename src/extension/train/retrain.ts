import * as vscode from 'vscode';
import type { TrainOptions } from '../../base/options';
import { describeRetraining } from '../../present/retraining';
import { fileMissing } from '../../tasks/api/caller';
import { registerCommand, runCommand } from '../commands';
import { pickCsv } from '../csv/chooseCsv';
import { sourceOf, stampOf } from '../csv/csvInput';
import { nameOf } from '../files';
import { notify, reportingErrors } from '../messages';
import { withTrainingFile } from '../trees/dataPath';
import type { OpenTree } from '../trees/openTree';
import type { Trees } from '../trees/trees';
import { pickOptions } from './pickOptions';
import { Trainer } from './trainer';

type Revise = (saved: TrainOptions, trainer: Trainer) => TrainOptions | Promise<TrainOptions>;

/** The retraining that each tree is waiting for. A later one replaces it. */
const running = new WeakMap<OpenTree, Trainer>();

export function registerRetraining(trees: Trees): vscode.Disposable {
  return vscode.Disposable.from(
    registerCommand('retrain', async (uri) => retrain(trees, await trees.choose(uri), (saved) => saved)),
    registerCommand('retrainWithOptions', async (uri) => {
      const tree = await trees.choose(uri);
      const { target } = await tree.ask((worker) => worker.summary());
      await retrain(trees, tree, (saved, { survey }) =>
        pickOptions(`Retrain ${tree.name}`, { ...saved, target }, survey),
      );
    }),
    registerCommand('locateData', async (uri) => locateData(trees, await trees.choose(uri))),
  );
}

/** Trains again as one undoable edit, and says what changed. */
export async function retrain(
  trees: Trees,
  tree: OpenTree,
  revise: Revise,
  csv = tree.dataUri,
): Promise<void> {
  const { uri, version } = tree.document;
  if (!csv || !(await stampOf(csv))) {
    // This throws if the model is damaged, which is then the better message.
    await tree.ask((worker) => worker.summary());
    notify('Error', fileMissing(csv ? vscode.workspace.asRelativePath(csv) : 'The training file').message, {
      'Locate it...': () => locateData(trees, tree),
    });
    return;
  }
  const before = await tree.ask((worker) => worker.summary());
  // A file that has been saved anew may no longer be in the encoding that it had.
  const encoding =
    before.options.encoding && (await isTrainingFile(tree, csv)) ? before.options.encoding : undefined;
  running.get(tree)?.worker.dispose();
  const trainer = new Trainer(trees.csvFiles, csv, tree.startWorker());
  running.set(tree, trainer);
  const job = async (): Promise<void> => {
    const trained = await trainer.train(await revise({ ...before.options, encoding }, trainer), uri);
    tree.apply(trained.text, version);
    tree.adopt(trainer.worker);
    running.delete(tree);
    notify('Information', describeRetraining(tree.name, before, trained.summary));
  };
  await reportingErrors(job, { 'Retrain with options...': () => runCommand('retrainWithOptions', uri) });
  if (running.get(tree) === trainer) trainer.worker.dispose();
}

async function isTrainingFile(tree: OpenTree, csv: vscode.Uri): Promise<boolean> {
  const source = await sourceOf(csv);
  return tree.ask((worker) => worker.isTrainingFile(source), `Reading ${source.name}`);
}

async function locateData(trees: Trees, tree: OpenTree): Promise<void> {
  const csv = await pickCsv(`Locate the file that ${tree.name} was trained on`, tree.document.uri);
  if (await isTrainingFile(tree, csv)) {
    tree.document.edit(withTrainingFile(tree.document.text, tree.document.uri, csv));
    notify('Information', `${nameOf(csv)} is the file that ${tree.name} was trained on.`);
  } else {
    notify('Warning', `${nameOf(csv)} differs from the file that ${tree.name} was trained on.`, {
      'Retrain on it': () => retrain(trees, tree, (saved) => saved, csv),
      'Choose another...': () => locateData(trees, tree),
    });
  }
}
