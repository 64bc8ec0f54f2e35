import * as vscode from 'vscode';
import { InputError } from '../../base/errors';
import type { RowSelection, TreeEdit } from '../../explain/types';
import type { FromData, HostApi, Ticket } from '../../present/protocol';
import type { WorkerApi } from '../../tasks/worker/thread';
import type { Withdrawal } from '../../tasks/worker/withdrawal';
import { runCommand } from '../commands';
import { stampOf } from '../csv/csvInput';
import { nameOf } from '../files';
import { messageOf, reportingErrors } from '../messages';
import { columnApartFrom } from '../tabs';
import { retrain } from '../train/retrain';
import type { Work } from '../workerClient';
import { DataMissing, type OpenTree } from './openTree';
import type { Searches } from './searches';
import { checkSize } from './sizeLimit';
import type { Trees } from './trees';

/** What a view of a tree can ask for. */
export function hostApi(trees: Trees, tree: OpenTree, searches: Searches): Omit<HostApi, 'ready'> {
  const { uri } = tree.document;
  const search = <Value>(
    ticket: Ticket,
    work: (worker: WorkerApi, withdrawal: Withdrawal) => Promise<Value>,
  ): Promise<FromData<Value>> =>
    outcomeOf(searches.run(ticket, (withdrawal) => withData(tree, (worker) => work(worker, withdrawal))));
  let lastEdit: Promise<unknown> = Promise.resolve();
  return {
    inspect: (path, ticket) => search(ticket, (worker, withdrawal) => worker.inspect(path, withdrawal)),
    picture: (path, column, ticket) =>
      search(ticket, (worker, withdrawal) => worker.picture(path, column, withdrawal)),
    rows: (selection, offset, limit) =>
      outcomeOf(askAboutRows(tree, selection, (worker) => worker.rows(selection, offset, limit))),
    shoots: (ticket) => search(ticket, (worker, withdrawal) => worker.shoots(withdrawal)),
    withdraw: (ticket) => searches.withdraw(ticket),
    // In turn, so that each starts from the result of the one before.
    edit: (edit) => (lastEdit = outcomeOf(lastEdit.then(() => applyEdit(tree, edit)))),
    retrain: (changes) =>
      void reportingErrors(() => retrain(trees, tree, (saved) => ({ ...saved, ...changes }))),
    openRows: (selection) => void reportingErrors(() => openRows(tree, selection)),
    revealLine: (line, file) => void reportingErrors(() => revealLine(tree, line, file)),
    locateData: () => runCommand('locateData', uri),
    copy: (text) => void copy(text),
    run: (command) => runCommand(command, uri),
  };
}

async function copy(text: string): Promise<void> {
  await vscode.env.clipboard.writeText(text);
  vscode.window.setStatusBarMessage('$(check) Copied', 3000);
}

async function outcomeOf<Value>(job: Promise<Value>): Promise<FromData<Value>> {
  try {
    return { status: 'ok', value: await job };
  } catch (error) {
    const changed = error instanceof InputError && error.kind === 'data-changed';
    const status = error instanceof DataMissing ? 'missing' : changed ? 'changed' : 'failed';
    return { status, message: messageOf(error) };
  }
}

/** The view shows that it is waiting, so only the long first read of the file gets a notification. */
async function withData<Value>(tree: OpenTree, work: Work<Value>): Promise<Value> {
  await tree.loadData();
  return tree.askWithData(work);
}

async function askAboutRows<Value>(
  tree: OpenTree,
  selection: RowSelection,
  work: Work<Value>,
): Promise<Value> {
  if (selection.kind === 'node' || selection.of === 'score') return withData(tree, work);
  const { evaluated } = tree;
  if (evaluated && evaluated.stamp !== (await stampOf(evaluated.uri))) {
    throw new InputError(
      'data',
      `${nameOf(evaluated.uri)} has changed since it was evaluated. Evaluate it again.`,
    );
  }
  return tree.ask(work);
}

async function applyEdit(tree: OpenTree, edit: TreeEdit): Promise<null> {
  const { version } = tree.document;
  const { change, size } = await tree.askWithData((worker) => worker.edit(edit), `Changing ${tree.name}`);
  checkSize(size);
  await tree.apply(change, version);
  return null;
}

async function openRows(tree: OpenTree, selection: RowSelection): Promise<void> {
  const content = await askAboutRows(tree, selection, (worker) => worker.rowsAsCsv(selection));
  const document = await vscode.workspace.openTextDocument({ content });
  await vscode.window.showTextDocument(document, columnApartFrom(tree.document.uri, document.uri));
}

async function revealLine(tree: OpenTree, line: number, file: 'training' | 'evaluation'): Promise<void> {
  const uri = file === 'training' ? tree.dataUri : tree.evaluated?.uri;
  if (!uri) throw new DataMissing(uri);
  // Unlike showTextDocument, this command also opens files over 50 MB.
  await vscode.commands.executeCommand('vscode.open', uri, {
    viewColumn: columnApartFrom(tree.document.uri, uri),
    selection: new vscode.Range(line - 1, 0, line - 1, Number.MAX_SAFE_INTEGER),
  });
}
