import * as vscode from 'vscode';
import { InputError } from '../../base/errors';
import type { CsvInput } from '../../tasks/api/treeState';
import type { LineRange } from '../../tasks/rowLabels';
import { readCsv } from '../csv/csvInput';
import { CSV_FILES } from '../fileDialogs';
import { nameOf, sameUri } from '../files';
import { answered, plain } from '../messages';
import { activeUri, tabsOf, uriOfTab } from '../tabs';
import type { OpenTree } from '../trees/openTree';
import type { Trees } from '../trees/trees';
import { treeThatFits } from './fit';

export interface EditorSelection {
  tree: OpenTree;
  uri: vscode.Uri;
  csv: CsvInput;
  ranges: LineRange[];
  /** Absent for a file in a grid editor, or over 50 MB, which VS Code hides from extensions. */
  editor?: vscode.TextEditor;
}

/** The lines that the user has selected in a CSV, and the tree to predict them with. */
export async function selectedRows(trees: Trees, given?: vscode.Uri): Promise<EditorSelection> {
  const visible = vscode.window.visibleTextEditors.filter(({ document }) => document.uri.scheme !== 'output');
  // From a tree, the rows meant are those of the editor beside it.
  const beside = vscode.window.tabGroups.all.flatMap(({ activeTab }) => uriOfTab(activeTab) ?? []);
  const rows = beside.find(({ path }) => CSV_FILES.pattern.test(path)) ?? visible.at(0)?.document.uri;
  const uri = given ?? (trees.find(activeUri()) ? rows : activeUri());
  if (!uri) throw new InputError('usage', 'Open a CSV and put the cursor on a row, or select some rows.');
  const editor = [vscode.window.activeTextEditor, ...visible].find((each) =>
    sameUri(uri, each?.document.uri),
  );
  const ranges = editor ? editor.selections.map(linesOf) : [await askLines(uri)];
  return readCsv(uri, async (csv) => ({
    tree: await treeThatFits(trees, uri, csv),
    uri,
    csv,
    ranges,
    editor,
  }));
}

/** A selection that ends at the start of a line holds none of that line. */
function linesOf({ start, end }: vscode.Selection): LineRange {
  return {
    first: start.line + 1,
    last: end.character === 0 && end.line > start.line ? end.line : end.line + 1,
  };
}

const MOST_LINES_TO_LIST = 10_000;

function parseLines(text: string): LineRange | string {
  const [, from, to = from] = /^\s*(\d+)\s*(?:[-–:]\s*(\d+)\s*)?$/.exec(text.replaceAll(',', '')) ?? [];
  const [first, last] = [Number(from), Number(to)];
  if (!(first >= 1 && last >= first)) return 'Give a line number, or a range such as 2-100.';
  if (last - first >= MOST_LINES_TO_LIST) return 'For more than 10,000 lines, use "Predict file...".';
  return { first, last };
}

async function askLines(uri: vscode.Uri): Promise<LineRange> {
  const inGrid = tabsOf(uri).some(
    ({ isActive, input }) => isActive && input instanceof vscode.TabInputCustom,
  );
  const text = await answered(
    vscode.window.showInputBox({
      title: plain(`Rows of ${nameOf(uri)}`),
      prompt: inGrid
        ? 'Only a text editor shares its selection. Which lines of the file, counting the header?'
        : 'VS Code hides the selection in a file over 50 MB. Which lines?',
      placeHolder: '2-100',
      validateInput: (typed) => {
        const range = parseLines(typed);
        return typeof range === 'string' ? range : undefined;
      },
    }),
  );
  return parseLines(text) as LineRange;
}
