import * as vscode from 'vscode';
import { referenceTo } from '../../present/libraries/source';
import type { OtherModel } from '../../tasks/analyses/studies';
import { pickFile, TREE_FILES } from '../fileDialogs';
import { nameOf, statOf } from '../files';
import { answered, plain } from '../messages';
import type { OpenTree } from '../trees/openTree';
import { isTreeFile, type Trees } from '../trees/trees';
import { analyse } from './analyse';

const COMMITS_OFFERED = 5;

/** The part of the built-in Git extension's API that is used here. */
interface GitExtension {
  getAPI(version: 1): {
    getRepository(uri: vscode.Uri): {
      log(options: { path: string; maxEntries: number }): Promise<{ hash: string; message: string }[]>;
      show(ref: string, path: string): Promise<string>;
    } | null;
  };
}

type Version = vscode.QuickPickItem & { load: () => Promise<OtherModel> };

export async function compare(trees: Trees, tree: OpenTree): Promise<void> {
  const { uri } = tree.document;
  const another: Version = {
    label: 'Another tree...',
    async load() {
      const other = await pickFile(TREE_FILES, `Compare ${tree.name} with`, [], uri);
      return { name: nameOf(other), model: trees.find(other)?.document.text ?? (await documentAt(other)) };
    },
  };
  const open = trees.all
    .filter((other) => other !== tree)
    .map(({ name, document }) => held(plain(name), name, document.text));
  // Another library's file is not held as its text, so it has no versions here.
  const own = isTreeFile(uri)
    ? [...beforeRetraining(tree), ...(await asSaved(tree)), ...(await commitsOf(uri))]
    : [];
  const earlier = [...own, ...open];
  const title = plain(`Compare ${tree.name} with`);
  const version =
    earlier.length === 0
      ? another
      : await answered(vscode.window.showQuickPick([...earlier, another], { title }));
  await analyse(tree, { kind: 'diff', other: await version.load() });
}

async function textOf(uri: vscode.Uri): Promise<string> {
  return new TextDecoder().decode(await vscode.workspace.fs.readFile(uri));
}

/** A tree's text, or what stands for another library's file. */
async function documentAt(uri: vscode.Uri): Promise<string> {
  if (isTreeFile(uri)) return textOf(uri);
  return referenceTo({ base64: Buffer.from(await vscode.workspace.fs.readFile(uri)).toString('base64') });
}

function held(label: string, name: string, model: string): Version {
  return { label, load: () => Promise.resolve({ name, model }) };
}

function beforeRetraining({ beforeRetraining: text }: OpenTree): Version[] {
  return text === undefined ? [] : [held('Before the last retraining', 'the tree before retraining', text)];
}

async function asSaved({ document }: OpenTree): Promise<Version[]> {
  const text = (await statOf(document.uri)) ? await textOf(document.uri) : document.text;
  return text === document.text ? [] : [held('As last saved', 'the saved tree', text)];
}

/** The commits that changed a file, the latest first. There are none where Git is off, or has not seen the file. */
async function commitsOf(uri: vscode.Uri): Promise<Version[]> {
  try {
    const git = await vscode.extensions.getExtension<GitExtension>('vscode.git')?.activate();
    const repository = git?.getAPI(1).getRepository(uri);
    if (!repository) return [];
    const commits = await repository.log({ path: uri.fsPath, maxEntries: COMMITS_OFFERED });
    return commits.map(({ hash, message }, age) => ({
      label: age === 0 ? 'Last commit' : 'Earlier commit',
      description: plain(`${hash.slice(0, 7)} ${message.split('\n')[0]}`),
      load: async () => ({
        name: `commit ${hash.slice(0, 7)}`,
        model: await repository.show(hash, uri.fsPath),
      }),
    }));
  } catch {
    return [];
  }
}
