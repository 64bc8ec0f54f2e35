import * as vscode from 'vscode';
import type { TrainOptions } from '../../base/options';
import { registerCommand, runCommand } from '../commands';
import { chooseCsv } from '../csv/chooseCsv';
import { nameOf } from '../files';
import { answered, plain, reportingErrors } from '../messages';
import { pickWithActive } from '../quickPick';
import type { NewTrees } from '../trees/newTrees';
import { WorkerClient } from '../workerClient';
import { columnChoices } from './askValue';
import { pickOptions } from './pickOptions';
import { Trainer } from './trainer';

export function registerTraining(newTrees: NewTrees, memory: vscode.Memento): vscode.Disposable {
  async function train(csv: vscode.Uri, ask: (trainer: Trainer) => Promise<TrainOptions>): Promise<void> {
    const trainer = new Trainer(csv, new WorkerClient());
    try {
      const options = await ask(trainer);
      await newTrees.withName(csv, async (uri) => {
        const trained = await trainer.train(options, uri);
        await newTrees.open(uri, trained.text, trainer.worker);
      });
    } catch (error) {
      trainer.worker.dispose();
      throw error;
    }
  }

  async function askOptions({ csv, survey }: Trainer): Promise<TrainOptions> {
    const key = `options ${csv.toString()}`;
    const options = await pickOptions(titleFor(csv), memory.get<TrainOptions>(key, {}), survey);
    await memory.update(key, options);
    return options;
  }

  const command = (name: string, ask: (trainer: Trainer) => Promise<TrainOptions>): vscode.Disposable =>
    registerCommand(name, async (uri) => {
      const csv = await chooseCsv(uri, 'Choose a file to train on');
      await reportingErrors(() => train(csv, ask), {
        'Train with options...': () => runCommand('trainWithOptions', csv),
      });
    });
  return vscode.Disposable.from(command('train', askTarget), command('trainWithOptions', askOptions));
}

function titleFor(csv: vscode.Uri): string {
  return `Train a decision tree on ${nameOf(csv)}`;
}

async function askTarget(trainer: Trainer): Promise<TrainOptions> {
  const survey = await trainer.survey({});
  const items = columnChoices(survey);
  const { value } = await answered(
    pickWithActive(items, {
      title: plain(titleFor(trainer.csv)),
      placeholder: 'Which column should the tree predict?',
      active: items[survey.target],
    }),
  );
  return { target: value };
}
