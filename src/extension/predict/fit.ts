import type * as vscode from 'vscode';
import { InputError } from '../../base/errors';
import { quoteSome } from '../../base/wording';
import type { CsvInput } from '../../tasks/api/treeState';
import { nameOf } from '../files';
import { bindTo } from '../libraries/binding';
import type { OpenTree } from '../trees/openTree';
import type { Trees } from '../trees/trees';

/** The tree last looked at whose columns the file has, else the user's pick. */
export async function treeThatFits(trees: Trees, uri: vscode.Uri, csv: CsvInput): Promise<OpenTree> {
  const misfits: InputError[] = [];
  for (const tree of trees.all) {
    const misfit = await misfitOf(tree, csv);
    if (!misfit) return tree;
    misfits.push(misfit);
  }
  if (misfits.length === 1 && new Set(trees.inTabs().map(String)).size <= 1) throw misfits[0];
  const picked = await trees.pick(`Choose the tree to predict ${nameOf(uri)} with`, uri);
  await requireFit(picked, csv);
  return picked;
}

export async function requireFit(tree: OpenTree, csv: CsvInput): Promise<void> {
  const misfit = await misfitOf(tree, csv);
  if (misfit) throw misfit;
}

async function misfitOf(tree: OpenTree, csv: CsvInput): Promise<InputError | undefined> {
  try {
    await bindTo(tree, csv);
    const missing = await tree.ask((worker) => worker.missingColumns(csv));
    if (missing.length === 0) return undefined;
    const columns = `${missing.length > 1 ? 'columns' : 'column'} ${quoteSome(missing, 8)}`;
    return new InputError(
      'data',
      `${tree.name} needs the ${columns}, which ${csv.source.name} does not have.`,
    );
  } catch (error) {
    if (error instanceof InputError && error.kind === 'model') return error;
    throw error;
  }
}
