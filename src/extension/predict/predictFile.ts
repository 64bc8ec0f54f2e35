import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import * as vscode from 'vscode';
import { countOf } from '../../present/numbers';
import { pickCsv } from '../csv/chooseCsv';
import { pickDestination } from '../fileDialogs';
import { nameOf, stemOf } from '../files';
import { notify } from '../messages';
import type { OpenTree } from '../trees/openTree';
import type { Trees } from '../trees/trees';
import type { WorkerClient } from '../workerClient';
import { requireFit } from './selectedRows';

export async function predictFile(trees: Trees, tree: OpenTree): Promise<void> {
  const input = await pickCsv(`Choose a file to predict with ${tree.name}`, tree.document.uri);
  await trees.csvFiles.read(input, (csv) => requireFit(tree, csv));
  const name = `${stemOf(input)}.predictions${path.posix.extname(input.path) || '.csv'}`;
  const output = await pickDestination('Save the predictions', name, [
    input,
    tree.dataUri,
    tree.document.uri,
  ]);
  // Cancelling ends the worker in mid-write, so it writes in a folder that is then removed whole.
  const folder = await mkdtemp(
    path.join(output.scheme === 'file' ? path.dirname(output.fsPath) : tmpdir(), '.dtree-'),
  );
  const draft = path.join(folder, nameOf(output));
  let worker: WorkerClient | undefined;
  try {
    const predictor = (worker = await tree.newWorker());
    const { rows, warnings } = await trees.csvFiles.read(input, (csv) =>
      predictor.run((api) => api.predictFile(csv, draft), `Predicting ${nameOf(input)}`),
    );
    await vscode.workspace.fs.rename(vscode.Uri.file(draft), output, { overwrite: true });
    const done = [`Wrote predictions for ${countOf(rows, 'row')} to ${nameOf(output)}.`, ...warnings];
    notify(warnings.length > 0 ? 'Warning' : 'Information', done.join(' '), {
      Open: () => vscode.commands.executeCommand('vscode.open', output),
    });
  } finally {
    worker?.dispose();
    await worker?.exited;
    await rm(folder, { recursive: true, force: true });
  }
}
