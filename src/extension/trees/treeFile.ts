import { constants } from 'node:buffer';
import { deserialize, serialize } from 'node:v8';
import * as vscode from 'vscode';
import { InputError } from '../../base/errors';
import { nameOf, openDocumentOf, statOf, watchFile } from '../files';
import { isReadOnly } from '../readOnly';
import { relinked, type Renaming } from './dataPath';
import { TreeDocument } from './treeDocument';

const { fs } = vscode.workspace;

/** One state in the history of edits. It is held as bytes, which do not fill the extension host's heap. */
interface Revision {
  bytes: Uint8Array;
  /** What Undo leads to. */
  before?: Revision;
}

/** All that a document needs to go on elsewhere: after a reload, or under another name. */
export interface Snapshot {
  uri: string;
  current: Uint8Array;
  base: Uint8Array;
  isNew: boolean;
}

const encode = (text: string): Uint8Array => Buffer.from(text);
const decode = (bytes: Uint8Array): string => new TextDecoder().decode(bytes);
const sameBytes = (one: Uint8Array, other: Uint8Array): boolean => Buffer.compare(one, other) === 0;

/** A `*.dtree.json` document, with its history, its file and its backups. */
export class TreeFile extends TreeDocument {
  private readonly edited = new vscode.EventEmitter<Pick<vscode.CustomDocumentEditEvent, 'undo' | 'redo'>>();
  readonly onDidEdit = this.edited.event;
  /** What the file held when it was last read or written. Of a new tree, what training gave. */
  private base: Revision;
  private readonly revisions: Set<Revision>;

  private constructor(
    uri: vscode.Uri,
    private current: Revision,
    /** Whether it has never been saved. */
    public isNew: boolean,
    base = current,
  ) {
    super(uri, decode(current.bytes));
    this.base = base;
    this.revisions = new Set([base, current]);
    const watcher = watchFile(uri, () => void this.followFile());
    this.onDidClose(() => void watcher.dispose());
  }

  static create(uri: vscode.Uri, text: string): TreeFile {
    return new TreeFile(uri, { bytes: encode(text) }, true);
  }

  static async read(uri: vscode.Uri): Promise<TreeFile> {
    const bytes = await contentOf(uri);
    if (!bytes) throw new InputError('model', `${nameOf(uri)} cannot be found.`);
    return new TreeFile(uri, { bytes }, false);
  }

  static async restore(uri: vscode.Uri, backupId: string): Promise<TreeFile> {
    return TreeFile.resume(uri, deserialize(await fs.readFile(vscode.Uri.parse(backupId))) as Snapshot);
  }

  static resume(uri: vscode.Uri, snapshot: Snapshot, move?: Renaming): TreeFile {
    const document = new TreeFile(uri, { bytes: snapshot.current }, snapshot.isNew, { bytes: snapshot.base });
    document.relink(vscode.Uri.parse(snapshot.uri), move);
    return document;
  }

  get snapshot(): Snapshot {
    const { uri, current, base, isNew } = this;
    return { uri: uri.toString(), current: current.bytes, base: base.bytes, isNew };
  }

  get isDirty(): boolean {
    return this.isNew || this.current !== this.base;
  }

  /** The states that Undo leads through, oldest first. */
  get past(): Uint8Array[] {
    const past: Uint8Array[] = [];
    for (let each = this.current.before; each; each = each.before) past.unshift(each.bytes);
    return past;
  }

  /** One step of Undo. */
  override edit(text: string): void {
    if (text === this.text) return;
    if (!this.isNew) requireWritable(this.uri);
    const after = { bytes: encode(text), before: this.current };
    this.announce(after.before, after);
    this.goTo(after, text);
  }

  /** Takes over the steps of Undo of the document that Save As made this from. VS Code then counts it as changed. */
  inherit(original: Pick<TreeFile, 'uri' | 'past'>): void {
    const past = original.past.map((bytes): Revision => ({
      bytes: encode(relinked(decode(bytes), original.uri, this.uri)),
    }));
    [...past, this.current].reduce((before, after) => {
      this.announce((after.before = before), after);
      return after;
    });
  }

  /** Follows a move of itself or its CSVs. That is no edit: Undo must not lead back to a broken link. */
  relink(from: vscode.Uri, move?: Renaming): void {
    for (const each of this.revisions)
      each.bytes = encode(relinked(decode(each.bytes), from, this.uri, move));
    this.show(decode(this.current.bytes));
  }

  /** It asks before it overwrites what it has not seen, unless a dialog has `confirmed` that already. */
  async save(confirmed = false): Promise<void> {
    const { current, uri } = this;
    requireWritable(uri);
    const found = confirmed ? undefined : await contentOf(uri);
    if (found && !sameBytes(found, current.bytes) && (this.isNew || !sameBytes(found, this.base.bytes))) {
      await confirmOverwrite(
        `${nameOf(uri)} ${this.isNew ? 'already exists' : 'has changed since it was opened'}.`,
      );
    }
    await fs.writeFile(uri, current.bytes);
    this.base = current;
    this.isNew = false;
  }

  async revert(): Promise<void> {
    this.goTo(this.base);
    await this.followFile();
  }

  async backup(destination: vscode.Uri): Promise<vscode.CustomDocumentBackup> {
    await fs.writeFile(destination, serialize(this.snapshot));
    return {
      id: destination.toString(),
      delete: () => void fs.delete(destination).then(undefined, () => undefined),
    };
  }

  /** Takes on the file's content, unless that would lose an edit. */
  async followFile(): Promise<void> {
    const bytes = this.isDirty ? undefined : await contentOf(this.uri).catch(() => undefined);
    if (!bytes || this.isDirty || sameBytes(bytes, this.base.bytes)) return;
    this.base.bytes = bytes;
    this.show(decode(bytes));
  }

  private announce(before: Revision, after: Revision): void {
    this.revisions.add(before).add(after);
    this.edited.fire({ undo: () => this.goTo(before), redo: () => this.goTo(after) });
  }

  private goTo(revision: Revision, text = decode(revision.bytes)): void {
    this.current = revision;
    this.show(text);
    // The file may have changed while there were edits to keep.
    if (!this.isDirty) void this.followFile();
  }
}

/** The file as the user sees it, with any unsaved changes to its text. */
async function contentOf(uri: vscode.Uri): Promise<Uint8Array | undefined> {
  const stat = await statOf(uri);
  if (!stat) return undefined;
  if (stat.size > constants.MAX_STRING_LENGTH) {
    throw new InputError('model', `${nameOf(uri)} is larger than the limit of 512 MB.`);
  }
  const typed = openDocumentOf(uri);
  return typed?.isDirty ? encode(typed.getText()) : fs.readFile(uri);
}

/** VS Code holds a custom editor to none of the ways in which a file can be read-only. */
function requireWritable(uri: vscode.Uri): void {
  if (!isReadOnly(uri)) return;
  throw new InputError('usage', `${nameOf(uri)} is read-only. To change it, make a copy with Save As.`);
}

async function confirmOverwrite(message: string): Promise<void> {
  const detail = 'To keep both, cancel and use Save As.';
  const answer = await vscode.window.showWarningMessage(message, { modal: true, detail }, 'Overwrite');
  if (!answer) throw new vscode.CancellationError();
}
