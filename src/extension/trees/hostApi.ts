import * as vscode from 'vscode';
import type { HostApi, ListedRow, ListedRows } from '../../present/protocol';
import { askAboutRows, revisedOptions, viewRequests } from '../../tasks/api/viewRequests';
import { varyAnalysis } from '../analyses/analyse';
import { runCommand } from '../commands';
import { readCsv } from '../csv/csvInput';
import { askAndExport } from '../exportTree';
import { nameOf } from '../files';
import { notify, reportingErrors } from '../messages';
import { columnApartFrom } from '../tabs';
import { retrain } from '../train/retrain';
import { linkedUri } from './dataPath';
import type { OpenTree } from './openTree';

/** What a view of a tree can ask for. */
export function hostApi(tree: OpenTree, unloaded: () => AbortSignal): Omit<HostApi, 'ready'> {
  const { uri } = tree.document;
  return {
    ...viewRequests(tree, unloaded),
    retrain: (changes, cleared) =>
      void reportingErrors(() => retrain(tree, (saved) => revisedOptions(saved, changes, cleared))),
    openRows: (selection) => void reportingErrors(() => openRows(tree, selection)),
    revealRow: (row, link) => void reportingErrors(() => revealRow(tree, row, link ?? undefined)),
    varyAnalysis: () => void reportingErrors(() => varyAnalysis(tree)),
    closeAnalysis: () => tree.views.showAnalysis(null),
    closeWhy: () => tree.views.showWhy(null),
    locateData: () => runCommand('locateData', uri),
    exportAs: (format, way) =>
      void reportingErrors(() => askAndExport(tree, { format, copying: way === 'copy' })),
    copy: (text) => void copy(text),
    run: (command) => runCommand(command, uri),
  };
}

async function copy(text: string): Promise<void> {
  await vscode.env.clipboard.writeText(text);
  vscode.window.setStatusBarMessage('$(check) Copied', 3000);
}

async function openRows(tree: OpenTree, selection: ListedRows): Promise<void> {
  const content = await askAboutRows(tree, selection, async (api) =>
    selection.kind === 'analysed'
      ? api.analysedRowsAsCsv(await tree.analysedRequest(), selection.pick)
      : api.rowsAsCsv(selection),
  );
  const document = await vscode.workspace.openTextDocument({ content });
  await vscode.window.showTextDocument(document, columnApartFrom(tree.document.uri, document.uri));
}

async function revealRow(tree: OpenTree, row: ListedRow, link?: string): Promise<void> {
  const uri = link === undefined ? tree.dataUri : linkedUri(tree.document.uri, link);
  if (!uri) return;
  const lines = await readCsv(uri, ({ encoding }) =>
    tree.ask(
      (api) => api.findRow(row, link === undefined ? undefined : { link, encoding }),
      'Finding the row',
    ),
  );
  if (!lines)
    return notify(
      'Warning',
      `The row that was on line ${row.line} of ${nameOf(uri)} has been changed or deleted.`,
    );
  // Unlike showTextDocument, this command also opens files over 50 MB.
  await vscode.commands.executeCommand('vscode.open', uri, {
    viewColumn: columnApartFrom(tree.document.uri, uri),
    selection: new vscode.Range(lines.first - 1, 0, lines.last - 1, Number.MAX_SAFE_INTEGER),
  });
}
