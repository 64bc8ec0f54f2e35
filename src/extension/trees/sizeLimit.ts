import * as vscode from 'vscode';
import { InputError } from '../../base/errors';
import { countOf } from '../../present/numbers';
import type { ModelSize } from '../../tasks/worker/service';
import { TREE_FILES } from '../fileDialogs';
import { nameOf, statOf } from '../files';
import { notify } from '../messages';
import { allTabs, uriOfTab } from '../tabs';

const MEBIBYTE = 2 ** 20;
/** VS Code hides a longer document from extensions. */
const MOST_BYTES = 50 * MEBIBYTE;

const WAY_OUT =
  'VS Code opens trees up to 50 MB. Prune it or set Maximum leaves, or use the dtree command line, which has no such limit.';

/** What is wrong with a tree that VS Code could not open, and how many of its leaves would fit. */
export function excessOf({ bytes, leaves }: ModelSize): { message: string; leaves: number } | undefined {
  if (bytes <= MOST_BYTES) return undefined;
  const size = `${countOf(leaves, 'leaf', 'leaves')} and takes ${Math.ceil(bytes / MEBIBYTE)} MB`;
  // Nodes near the root, which are those kept, are longer than the average.
  const fitting = Number(((0.8 * leaves * MOST_BYTES) / bytes).toPrecision(2));
  return { message: `This tree has ${size}. ${WAY_OUT}`, leaves: Math.floor(fitting) };
}

export function checkSize(size: ModelSize): void {
  const excess = excessOf(size);
  if (excess) throw new InputError('usage', excess.message);
}

/** VS Code fails to open such a file before our editor is asked, and does not say why. */
export function explainOversizedFiles(): vscode.Disposable {
  const explain = async (tab: vscode.Tab): Promise<void> => {
    const uri = uriOfTab(tab);
    if (!uri || !TREE_FILES.pattern.test(uri.path)) return;
    const size = (await statOf(uri))?.size ?? 0;
    if (size > MOST_BYTES)
      notify('Error', `${nameOf(uri)} takes ${Math.ceil(size / MEBIBYTE)} MB. ${WAY_OUT}`);
  };
  for (const tab of allTabs()) void explain(tab);
  return vscode.window.tabGroups.onDidChangeTabs(({ opened }) => Promise.all(opened.map(explain)));
}
