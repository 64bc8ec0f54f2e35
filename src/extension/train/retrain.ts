import * as vscode from 'vscode';
import type { TrainOptions } from '../../base/options';
import { describeKeptEdits, describeRetraining } from '../../present/retraining';
import { fileMissing } from '../../tasks/api/caller';
import { registerCommand, runCommand } from '../commands';
import { pickCsv } from '../csv/chooseCsv';
import { sourceOf, stampOf } from '../csv/csvInput';
import { encodingsAfterChange } from '../csv/encodings';
import { nameOf } from '../files';
import { notify, reportingErrors } from '../messages';
import { withTrainingFile } from '../trees/dataPath';
import type { OpenTree } from '../trees/openTree';
import type { Trees } from '../trees/trees';
import { pickOptions } from './pickOptions';
import { refreshCommand } from './refresh';
import { Trainer } from './trainer';

type Revise = (saved: TrainOptions, trainer: Trainer) => TrainOptions | Promise<TrainOptions>;

/** The retraining that each tree is waiting for. A later one replaces it. */
const running = new WeakMap<OpenTree, Trainer>();

export function registerRetraining(trees: Trees): vscode.Disposable {
  return vscode.Disposable.from(
    registerCommand('retrain', async (uri) => retrain(await trees.choose(uri), (saved) => saved)),
    registerCommand('retrainWithOptions', async (uri) => {
      const tree = await trees.choose(uri);
      await retrain(tree, (saved, { survey }) => pickOptions(`Retrain ${tree.name}`, saved, survey));
    }),
    registerCommand('retrainWithoutEdits', async (uri) =>
      retrain(await trees.choose(uri), (saved) => saved, undefined, false),
    ),
    registerCommand('refresh', async (uri) => refreshCommand(await trees.choose(uri))),
    registerCommand('locateData', async (uri) => locateData(await trees.choose(uri))),
  );
}

/** Trains again as one undoable edit, makes the tree's edits again where they still apply, and says what changed. */
export async function retrain(
  tree: OpenTree,
  revise: Revise,
  csv = tree.dataUri,
  keepsEdits = true,
): Promise<void> {
  const { uri, version } = tree.document;
  if (!csv || !(await stampOf(csv))) {
    // This throws if the model is damaged, which is then the better message.
    await tree.ask((worker) => worker.summary());
    notify('Error', fileMissing(csv ? vscode.workspace.asRelativePath(csv) : 'The training file').message, {
      'Locate it...': () => locateData(tree),
    });
    return;
  }
  const before = await tree.ask((worker) => worker.summary());
  const { encoding: recorded, ...saved } = before.options;
  const isUnchanged = recorded !== undefined && (await isTrainingFile(tree, csv));
  const encodings = isUnchanged ? [recorded] : await encodingsAfterChange(csv, recorded);
  running.get(tree)?.worker.dispose();
  const trainer = new Trainer(csv, tree.startWorker(), encodings);
  running.set(tree, trainer);
  const job = async (): Promise<void> => {
    // The target is named even if it was left to the default, which a new last column would change.
    const fresh = await trainer.train(await revise({ ...saved, target: before.target }, trainer), uri);
    const trained =
      keepsEdits && (before.edits.length > 0 || before.hasUnrecordedEdits)
        ? await trainer.worker.run((api) => api.keepEdits(before), `Editing ${tree.name}`)
        : { ...fresh, kept: 0, lost: [] };
    const { text } = tree.document;
    tree.apply(trained.text, version);
    tree.beforeRetraining = text;
    tree.adopt(trainer.worker);
    running.delete(tree);
    // A notification would cover the view's own buttons.
    const outcome = describeRetraining(before, trained.summary) + describeKeptEdits(trained);
    if (!tree.views.tell(outcome)) notify('Information', `${outcome}: ${tree.name}`);
    if (trained.lost.length > 0)
      notify('Warning', `Not kept: ${trained.lost.join(' ')} Undo brings back the edited tree.`);
  };
  await reportingErrors(job, { 'Retrain with options...': () => runCommand('retrainWithOptions', uri) });
  if (running.get(tree) === trainer) trainer.worker.dispose();
}

async function isTrainingFile(tree: OpenTree, csv: vscode.Uri): Promise<boolean> {
  const source = await sourceOf(csv);
  return tree.ask((worker) => worker.isTrainingFile(source), `Reading ${source.name}`);
}

async function locateData(tree: OpenTree): Promise<void> {
  const title = `Locate the file that ${tree.name} was trained on`;
  const csv = await pickCsv(title, tree.document.uri, tree.dataUri && nameOf(tree.dataUri));
  if (await isTrainingFile(tree, csv)) {
    tree.document.edit(withTrainingFile(tree.document.text, tree.document.uri, csv));
    notify('Information', `${nameOf(csv)} is the file that ${tree.name} was trained on.`);
  } else {
    notify('Warning', `${nameOf(csv)} differs from the file that ${tree.name} was trained on.`, {
      'Retrain on it': () => retrain(tree, (saved) => saved, csv),
      'Choose another...': () => locateData(tree),
    });
  }
}
