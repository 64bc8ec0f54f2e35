import * as vscode from 'vscode';
import { ERROR_KINDS, type ErrorChoices } from '../../assess/inUse/errorTable';
import { InputError } from '../../base/errors';
import type { Warning } from '../../base/warning';
import type { Analysis } from '../../present/analyses/analysis';
import type { AnalysisRequest } from '../../tasks/analyses/analysisTasks';
import type { ErrorRequest } from '../../tasks/analyses/errorStudy';
import type { CsvInput } from '../../tasks/api/treeState';
import { pickCsv } from '../csv/chooseCsv';
import { readCsv, stampOf } from '../csv/csvInput';
import { bindTo } from '../libraries/binding';
import { answered, notify, plain } from '../messages';
import { dataPathFor } from '../trees/dataPath';
import type { Analysed, OpenTree } from '../trees/openTree';

const PROGRESS: Record<AnalysisRequest['kind'], string> = {
  errors: 'Finding errors',
  drift: 'Checking for drift',
  diff: 'Comparing trees',
  stability: 'Checking stability',
  importance: 'Measuring importance',
};

export interface AnalysisOutcome extends Analysed {
  analysis: Analysis;
  warnings: Warning[];
}

type Run = (
  request: AnalysisRequest,
  progressTitle: string,
) => Promise<Pick<AnalysisOutcome, 'analysis' | 'warnings'>>;

/** Runs an analysis of a CSV, and notes the file as it then was. */
export async function runOnFile(
  uri: vscode.Uri,
  requestFor: (csv: CsvInput) => AnalysisRequest,
  run: Run,
): Promise<AnalysisOutcome> {
  const file = { uri, stamp: await stampOf(uri) };
  return readCsv(uri, async (csv) => {
    const request = requestFor(csv);
    return { request, file, ...(await run(request, PROGRESS[request.kind])) };
  });
}

export function show(tree: OpenTree, { analysis, warnings, ...analysed }: AnalysisOutcome): void {
  tree.analysed = analysed;
  tree.views.showAnalysis({
    ...analysis,
    link: analysed.file && dataPathFor(tree.document.uri, analysed.file.uri),
  });
  tree.views.reveal();
  if (warnings.length > 0) notify('Warning', warnings.map(({ message }) => message).join(' '));
}

async function showOn(tree: OpenTree, work: (run: Run) => Promise<AnalysisOutcome>): Promise<void> {
  const { version } = tree.document;
  const outcome = await work((request, title) => tree.ask((api) => api.analyse(request), title));
  if (tree.document.version !== version)
    throw new InputError('usage', `${tree.name} changed in the meantime. Try again.`);
  show(tree, outcome);
}

/** Lays an analysis that needs no other file over a tree. */
export function analyse(tree: OpenTree, request: AnalysisRequest): Promise<void> {
  return showOn(tree, async (run) => ({ request, ...(await run(request, PROGRESS[request.kind])) }));
}

/** The same for one of a CSV, which the user picks. */
export async function analyseFile(
  tree: OpenTree,
  title: string,
  requestFor: (csv: CsvInput) => AnalysisRequest,
): Promise<void> {
  const uri = await pickCsv(title, tree.document.uri);
  await readCsv(uri, (csv) => bindTo(tree, csv, { target: requestFor(csv).kind === 'importance' }));
  await showOn(tree, (run) => runOnFile(uri, requestFor, run));
}

export function measureImportanceOnFile(tree: OpenTree): Promise<void> {
  return analyseFile(tree, `Choose a labelled file that ${tree.name} has not seen`, (csv) => ({
    kind: 'importance',
    csv,
  }));
}

/** Asks what the analysis that is shown asked, of other rows. */
export async function varyAnalysis(tree: OpenTree): Promise<void> {
  const { request, file } = tree.analysed ?? {};
  if (request?.kind === 'importance') await measureImportanceOnFile(tree);
  if (request?.kind === 'diff')
    await analyseFile(tree, "Choose a file to compare the two trees' answers on", (csv) => ({
      ...request,
      csv,
    }));
  if (request?.kind === 'errors' && file) await chooseErrorKind(tree, request, file.uri);
}

/** Grows the tree of errors that is shown anew, for one kind of error or for all. It is one step of Undo. */
async function chooseErrorKind(
  tree: OpenTree,
  request: AnalysisRequest & ErrorRequest,
  uri: vscode.Uri,
): Promise<void> {
  const kinds: (vscode.QuickPickItem & Pick<ErrorChoices, 'only'>)[] = [
    { label: 'All errors' },
    { label: 'False alarms', detail: ERROR_KINDS['false-alarms'], only: 'false-alarms' },
    { label: 'Misses', detail: ERROR_KINDS.misses, only: 'misses' },
  ];
  const { only } = await answered(vscode.window.showQuickPick(kinds, { title: 'Which errors?' }));
  const classes = tree.views.analysis?.kind === 'errors' ? (tree.views.analysis.judging.classes ?? []) : [];
  const items = classes.map((label) => ({ label: plain(label), value: label }));
  const focus =
    only && classes.length > 2
      ? (await answered(vscode.window.showQuickPick(items, { title: 'Of which class?' }))).value
      : undefined;
  const { version } = tree.document;
  const worker = tree.startWorker();
  try {
    const outcome = await runOnFile(
      uri,
      (csv) => ({ ...request, csv, only, focus }),
      (changed, title) => worker.run((api) => api.analyse(changed), title),
    );
    tree.apply(await worker.run((api) => api.modelText()), version);
    tree.adopt(worker);
    show(tree, outcome);
  } catch (error) {
    worker.dispose();
    throw error;
  }
}
