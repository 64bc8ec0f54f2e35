import * as vscode from 'vscode';
import { InputError } from '../../base/errors';
import type { ViewMemory } from '../../present/protocol';
import { pickFile, TREE_FILES, TREES_AND_MODELS } from '../fileDialogs';
import { nameOf, sameUri } from '../files';
import { activeUri, allTabs, columnApartFrom, uriOfTab } from '../tabs';
import type { WorkerClient } from '../workerClient';
import { OpenTree } from './openTree';
import type { TreeDocument } from './treeDocument';
import type { TreeFile } from './treeFile';
import { MODEL_VIEW_TYPE, VIEW_TYPE } from './treeViews';

/** Of the read-only text of a tree that its file does not hold. */
export const TEXT_SCHEME = 'decision-tree-text';

export function isTreeFile({ scheme, path }: vscode.Uri): boolean {
  return scheme !== TEXT_SCHEME && TREE_FILES.pattern.test(path);
}

export function viewTypeOf(uri: vscode.Uri): string {
  return isTreeFile(uri) ? VIEW_TYPE : MODEL_VIEW_TYPE;
}

/** What a document that is about to open starts with. */
interface Handover {
  /** Makes it, if its file does not hold it: it is new, or has moved with unsaved changes. */
  document?: () => TreeFile;
  trainer?: WorkerClient;
  /** After Save As. */
  original?: Pick<TreeFile, 'uri' | 'past'>;
  memory?: ViewMemory;
}

/** The trees that have an editor, the one last looked at first. */
export class Trees implements vscode.Disposable {
  private readonly opened = new vscode.EventEmitter<OpenTree>();
  readonly onDidOpen = this.opened.event;
  private recent: OpenTree[] = [];
  private readonly handovers = new Map<string, Handover>();

  get all(): readonly OpenTree[] {
    return this.recent;
  }

  find(uri: vscode.Uri | undefined): OpenTree | undefined {
    return this.recent.find((tree) => sameUri(tree.document.uri, uri));
  }

  expect(uri: vscode.Uri, handover: Handover): void {
    this.handovers.set(uri.toString(), handover);
  }

  expected(uri: vscode.Uri): Handover | undefined {
    return this.handovers.get(uri.toString());
  }

  of(document: TreeDocument): OpenTree {
    const known = this.recent.find((tree) => tree.document === document);
    if (known) return known;
    const { trainer, memory } = this.expected(document.uri) ?? {};
    this.handovers.delete(document.uri.toString());
    const tree = new OpenTree(document, memory);
    if (trainer) tree.adopt(trainer);
    this.recent.push(tree);
    tree.onDidClose(() => (this.recent = this.recent.filter((other) => other !== tree)));
    this.opened.fire(tree);
    return tree;
  }

  lookedAt(tree: OpenTree): void {
    this.recent = [tree, ...this.recent.filter((other) => other !== tree)];
  }

  /** The tree that a command is for: its argument, the active editor's, the only one open, or the user's pick. */
  async choose(uri?: vscode.Uri): Promise<OpenTree> {
    const meant = [uri, activeUri()].find((candidate) => this.isTree(candidate));
    if (meant) return this.open(meant);
    return this.recent.length === 1 ? this.recent[0] : this.pick('Choose a decision tree', activeUri());
  }

  async pick(title: string, near: vscode.Uri | undefined): Promise<OpenTree> {
    const likely = [...this.recent.map((tree) => tree.document.uri), ...this.inTabs()];
    return this.open(await pickFile(TREES_AND_MODELS, title, likely, near));
  }

  /** This includes restored tabs, which VS Code does not load until they are shown. */
  inTabs(): vscode.Uri[] {
    return allTabs().flatMap((tab) => (this.isTree(uriOfTab(tab)) && uriOfTab(tab)) || []);
  }

  /** The tree in a file, which is opened beside the active editor if need be. */
  async open(uri: vscode.Uri): Promise<OpenTree> {
    if (!this.find(uri)) {
      const viewColumn = columnApartFrom(activeUri() ?? uri, uri);
      await vscode.commands.executeCommand('vscode.openWith', uri, viewTypeOf(uri), {
        viewColumn,
        preserveFocus: true,
        preview: false,
      });
    }
    const tree = this.find(uri);
    if (!tree) throw new InputError('model', `VS Code could not open ${nameOf(uri)} as a decision tree.`);
    return tree;
  }

  dispose(): void {
    for (const tree of this.recent) tree.document.dispose();
  }

  private isTree(uri: vscode.Uri | undefined): boolean {
    return uri !== undefined && (isTreeFile(uri) || this.find(uri) !== undefined);
  }
}
