import * as vscode from 'vscode';
import { countOf } from '../../present/numbers';
import type { Trained } from '../../tasks/worker/service';
import { Cancelled } from '../../tasks/worker/thread';
import { nameOf } from '../files';
import { answered, notify } from '../messages';
import { excessOf } from '../trees/sizeLimit';
import { saveElsewhere } from '../unsaved/firstSave';

const SAVE = 'Save for the command line...';

/** For a tree that VS Code could not open, the number of leaves to train again with. Saving it ends the command. */
export async function askIfTooLarge({ size, text }: Trained, tree: vscode.Uri): Promise<number | undefined> {
  const excess = excessOf(size);
  if (!excess) return undefined;
  const smaller = excess.leaves > 0 ? [`Train with at most ${countOf(excess.leaves, 'leaf', 'leaves')}`] : [];
  const options = { modal: true, detail: excess.message };
  const choice = await answered(
    vscode.window.showWarningMessage('The tree is too large to open.', options, ...smaller, SAVE),
  );
  if (choice !== SAVE) return excess.leaves;
  const file = await saveElsewhere('Save the tree', tree, text);
  notify('Information', `Saved ${nameOf(file)}. The dtree command line can predict with it and export it.`);
  throw new Cancelled();
}
