import type * as vscode from 'vscode';
import { wordsOf } from '../../table/names';
import type { ErrorRequest } from '../../tasks/analyses/errorStudy';
import { chooseCsv, pickCsv } from '../csv/chooseCsv';
import { readCsv } from '../csv/csvInput';
import { nameOf, siblingOf, stemOf } from '../files';
import { bindTo } from '../libraries/binding';
import { answered, plain } from '../messages';
import { pickWithActive } from '../quickPick';
import { activeUri } from '../tabs';
import { columnChoices } from '../train/askValue';
import { Trainer } from '../train/trainer';
import type { NewTrees } from '../trees/newTrees';
import type { OpenTree } from '../trees/openTree';
import type { Trees } from '../trees/trees';
import { WorkerClient } from '../workerClient';
import { runOnFile, show } from './analyse';

const NAMES_PREDICTION =
  /(?:^| )(?:pred|predicted|prediction|guess|forecast|yhat|score|prob|proba|probability)(?: |$)/;
const NAMES_TRUTH = /(?:^| )(?:actual|true|truth|observed)(?: |$)/;

/** On a tree it asks for a labelled file, and on a CSV for its two columns. The result is a new tree, of the errors. */
export async function findErrors(trees: Trees, newTrees: NewTrees, uri?: vscode.Uri): Promise<void> {
  const tree = trees.find(uri ?? activeUri());
  const csv = tree
    ? await pickCsv(`Choose a labelled file to find the errors of ${tree.name} in`, tree.document.uri)
    : await chooseCsv(uri, 'Choose a file of true values and predictions');
  const worker = new WorkerClient();
  try {
    const of = tree ? await modelFor(tree, csv) : await askColumns(trees, new Trainer(csv, worker));
    const outcome = await runOnFile(
      csv,
      (input) => ({ kind: 'errors', csv: input, of }),
      (request, title) => worker.run((api) => api.analyse(request), title),
    );
    const text = await worker.run((api) => api.modelText());
    await newTrees.withName(
      csv.with({ path: siblingOf(csv, `${stemOf(csv)}-errors.csv`).path }),
      async (named) => {
        await newTrees.open(named, text, worker);
        show(await trees.open(named), outcome);
      },
    );
  } catch (error) {
    worker.dispose();
    throw error;
  }
}

async function modelFor(tree: OpenTree, csv: vscode.Uri): Promise<ErrorRequest['of']> {
  await readCsv(csv, (input) => bindTo(tree, input, { target: true }));
  return { name: tree.name, model: tree.document.text };
}

async function askColumns(trees: Trees, { csv, survey }: Trainer): Promise<ErrorRequest['of']> {
  const surveyed = await survey({});
  const columns = columnChoices(surveyed);
  const title = plain(`Find where a model errs on ${nameOf(csv)}`);
  const named = (pattern: RegExp): (typeof columns)[number] | undefined =>
    columns.find(({ value }) => pattern.test(wordsOf(value)));
  const models = trees.all
    .filter(({ views }) => views.analysis?.kind !== 'errors')
    .map((tree) => ({ label: plain(tree.name), description: 'predict with this open tree', tree }));
  const predicted = await answered(
    pickWithActive([...models, ...columns], {
      title,
      placeholder: "Which column holds the model's predictions?",
      active: named(NAMES_PREDICTION) ?? models.at(0) ?? columns.at(-1),
    }),
  );
  if ('tree' in predicted) return modelFor(predicted.tree, csv);
  const others = columns.filter((column) => column !== predicted);
  const { target } = await survey({
    ignore: columns.flatMap(({ value }) =>
      value === predicted.value || value === 'confidence' ? value : [],
    ),
  });
  const actual = await answered(
    pickWithActive(others, {
      title,
      placeholder: 'Which column holds the true values?',
      active: named(NAMES_TRUTH) ?? columns[target],
    }),
  );
  return { actual: actual.value, predicted: predicted.value };
}
