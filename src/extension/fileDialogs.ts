import * as vscode from 'vscode';
import { InputError } from '../base/errors';
import { refuseToReplace } from '../tasks/writeWhole';
import { nameOf, placeOf, sameUri, siblingOf, statOf } from './files';
import { answered, plain } from './messages';

export interface FileKind {
  name: string;
  pattern: RegExp;
  /** Finds them in the workspace. Without it, only nearby folders are looked in. */
  glob?: string;
  extensions: string[];
}

export const CSV_FILES: FileKind = {
  name: 'CSV',
  pattern: /\.[ct]sv$/i,
  glob: '**/*.{csv,tsv,CSV,TSV}',
  extensions: ['csv', 'tsv', 'txt'],
};
export const TREE_FILES: FileKind = {
  name: 'Decision tree',
  pattern: /\.dtree\.json$/,
  glob: '**/*.dtree.json',
  extensions: ['json'],
};
export const MODEL_FILES: FileKind = {
  name: 'Model',
  pattern: /\.(pkl|pickle|joblib|ubj|json|txt)$/i,
  // A workspace has too many other files of the last two kinds to list them.
  glob: '**/*.{pkl,pickle,joblib,ubj}',
  extensions: ['pkl', 'pickle', 'joblib', 'ubj', 'json', 'txt'],
};
export const TREES_AND_MODELS: FileKind = {
  ...MODEL_FILES,
  pattern: /\.(dtree\.json|pkl|pickle|joblib|ubj)$/i,
  glob: '**/*.{dtree.json,pkl,pickle,joblib,ubj}',
};

/** A list waits no longer than this for the search of a huge workspace. */
const SEARCH_MS = 1000;
const MOST_OFFERED = 1000;

export async function filesInWorkspace(
  { glob }: FileKind,
  most?: number,
  token?: vscode.CancellationToken,
): Promise<vscode.Uri[]> {
  if (!glob) return [];
  const found = await vscode.workspace
    .findFiles(glob, '**/{node_modules,.git,.venv}/**', most, token)
    .then(undefined, () => []);
  return found.sort((one, other) => one.path.localeCompare(other.path));
}

/** Offers any with the wanted name, the likely files, those nearby, the rest of the workspace's, and the system's dialog. */
export async function pickFile(
  kind: FileKind,
  title: string,
  likely: vscode.Uri[],
  near?: vscode.Uri,
  wanted?: string,
): Promise<vscode.Uri> {
  const place = near && placeOf(near);
  const folders = [
    ...(place ? [siblingOf(place, '.')] : []),
    ...(vscode.workspace.workspaceFolders ?? []).map((folder) => folder.uri),
  ];
  const search = new vscode.CancellationTokenSource();
  const timer = setTimeout(() => search.cancel(), SEARCH_MS);
  const lists = await Promise.all([
    ...folders.map(filesIn),
    filesInWorkspace(kind, MOST_OFFERED, search.token),
  ]);
  clearTimeout(timer);
  const all = [...likely, ...lists.flat()].filter((uri) => kind.pattern.test(uri.path));
  const matching = [...all.filter((uri) => nameOf(uri) === wanted), ...all];
  const items = [...new Map(matching.map((uri) => [uri.toString(), uri])).values()].map((uri) => {
    const where = vscode.workspace.asRelativePath(placeOf(uri) ?? uri);
    return { label: plain(nameOf(uri)), description: where === nameOf(uri) ? '' : plain(where), uri };
  });
  const browse = { label: 'Browse...', alwaysShow: true, uri: undefined };
  const choice =
    items.length === 0
      ? browse
      : await answered(vscode.window.showQuickPick([...items, browse], { title: plain(title) }));
  if (choice.uri) return choice.uri;
  const filters = { [kind.name]: kind.extensions, 'All files': ['*'] };
  const [uri] = await answered(vscode.window.showOpenDialog({ title, filters, defaultUri: folders.at(0) }));
  return uri;
}

async function filesIn(folder: vscode.Uri): Promise<vscode.Uri[]> {
  if (!(await statOf(folder))) return [];
  const entries = await vscode.workspace.fs.readDirectory(folder);
  return entries
    .filter(([, type]) => type & vscode.FileType.File)
    .map(([name]) => vscode.Uri.joinPath(folder, name));
}

/** Asks where to write a new file. The dialog confirms a replacement, but the inputs are never replaced. */
export async function pickDestination(
  title: string,
  name: string,
  inputs: [near: vscode.Uri, ...others: (vscode.Uri | undefined)[]],
): Promise<vscode.Uri> {
  const place = placeOf(inputs[0]);
  const defaultUri = place && siblingOf(place, name);
  const destination = await answered(vscode.window.showSaveDialog({ title, defaultUri }));
  for (const input of inputs) {
    if (input?.scheme === 'file') await refuseToReplace(input.fsPath, destination.fsPath);
    else if (sameUri(destination, input)) {
      throw new InputError('usage', `That would overwrite ${nameOf(destination)}. Choose another name.`);
    }
  }
  return destination;
}
