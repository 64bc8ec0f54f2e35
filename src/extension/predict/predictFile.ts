import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import * as vscode from 'vscode';
import { fileError } from '../../formats/csv/bytes';
import { countOf } from '../../present/numbers';
import type { ExtraName } from '../../tasks/extraColumns';
import { pickCsv } from '../csv/chooseCsv';
import { readCsv } from '../csv/csvInput';
import { pickDestination } from '../fileDialogs';
import { nameOf, stemOf } from '../files';
import { answered, notify } from '../messages';
import type { OpenTree } from '../trees/openTree';
import { requireFit } from './fit';

export async function predictFileCommand(tree: OpenTree): Promise<void> {
  const input = await pickCsv(`Choose a file to predict with ${tree.name}`, tree.document.uri);
  const encoding = await readCsv(input, (csv) => requireFit(tree, csv).then(() => csv.encoding));
  const extras = await askExtras(tree);
  const name = `${stemOf(input)}.predictions${path.posix.extname(input.path) || '.csv'}`;
  const output = await pickDestination('Save the predictions', name, [
    input,
    tree.dataUri,
    tree.document.uri,
  ]);
  const { rows, warnings } = await writeThroughDraft(output, (draft) =>
    readCsv(
      input,
      (csv) => tree.askApart((api) => api.predictFile(csv, draft, extras), `Predicting ${nameOf(input)}`),
      [encoding],
    ),
  );
  const done = [
    `Wrote predictions for ${countOf(rows, 'row')} to ${nameOf(output)}.`,
    ...warnings.map(({ message }) => message),
  ];
  notify(warnings.length > 0 ? 'Warning' : 'Information', done.join(' '), {
    Open: () => vscode.commands.executeCommand('vscode.open', output),
  });
}

const EXTRA_WORDS: Record<ExtraName, { label: string; description: string }> = {
  segment: { label: 'Segment', description: "The name of the row's leaf" },
  rule: { label: 'Rule', description: 'The conditions that lead there' },
  probabilities: { label: 'Probabilities', description: 'A column for each class' },
  contributions: { label: 'Contributions', description: 'How much each column moved the answer' },
};

async function askExtras(tree: OpenTree): Promise<ExtraName[]> {
  const items = (await tree.ask((api) => api.extrasOffered())).map((name) => ({
    ...EXTRA_WORDS[name],
    name,
  }));
  const options = {
    title: 'Add to each prediction',
    placeHolder: 'Tick any, or press Enter for none',
    canPickMany: true,
  } as const;
  return (await answered(vscode.window.showQuickPick(items, options))).map(({ name }) => name);
}

/** Cancelling ends a worker in mid-write, so it writes in a folder that is then removed whole. */
export async function writeThroughDraft<Result>(
  output: vscode.Uri,
  write: (draft: string) => Promise<Result>,
): Promise<Result> {
  const parent = output.scheme === 'file' ? path.dirname(output.fsPath) : tmpdir();
  const folder = await mkdtemp(path.join(parent, '.dtree-')).catch((error) => {
    throw fileError('write', nameOf(output), error);
  });
  try {
    const draft = path.join(folder, nameOf(output));
    const result = await write(draft);
    await vscode.workspace.fs.rename(vscode.Uri.file(draft), output, { overwrite: true });
    return result;
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
