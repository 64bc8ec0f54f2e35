import { createHash } from 'node:crypto';
import * as vscode from 'vscode';
import { statOf } from '../files';

const { fs } = vscode.workspace;

/** Hears that VS Code is saving an unsaved tree. If it throws, the save fails. */
type OnSave = (uri: vscode.Uri, content: Uint8Array) => Promise<void>;

/**
 * The disk, with the unsaved trees laid over it. Each appears where it is to be saved, and is kept in the
 * extension's storage. Any other path is the real file, because Save As browses and writes in the same scheme.
 */
export class UnsavedFiles implements vscode.FileSystemProvider {
  readonly onDidChangeFile = new vscode.EventEmitter<vscode.FileChangeEvent[]>().event;

  constructor(
    private readonly storage: vscode.Uri,
    private readonly onSave: OnSave,
  ) {}

  async holds(uri: vscode.Uri): Promise<boolean> {
    return (await statOf(this.stored(uri))) !== undefined;
  }

  async keep(uri: vscode.Uri, content: Uint8Array): Promise<void> {
    await fs.writeFile(this.stored(uri), content);
  }

  async forget(uri: vscode.Uri): Promise<void> {
    if (await this.holds(uri)) await fs.delete(this.stored(uri));
  }

  async stat(uri: vscode.Uri): Promise<vscode.FileStat> {
    return fs.stat(await this.behind(uri));
  }

  async readFile(uri: vscode.Uri): Promise<Uint8Array> {
    return fs.readFile(await this.behind(uri));
  }

  async writeFile(uri: vscode.Uri, content: Uint8Array): Promise<void> {
    if (await this.holds(uri)) await this.onSave(uri, content);
    await fs.writeFile(await this.behind(uri), content);
  }

  readDirectory(uri: vscode.Uri): Thenable<[string, vscode.FileType][]> {
    return fs.readDirectory(onDisk(uri));
  }

  createDirectory(uri: vscode.Uri): Thenable<void> {
    return fs.createDirectory(onDisk(uri));
  }

  delete(uri: vscode.Uri): never {
    throw vscode.FileSystemError.NoPermissions(uri);
  }

  rename(uri: vscode.Uri): never {
    throw vscode.FileSystemError.NoPermissions(uri);
  }

  watch(): vscode.Disposable {
    return vscode.Disposable.from();
  }

  private async behind(uri: vscode.Uri): Promise<vscode.Uri> {
    return (await this.holds(uri)) ? this.stored(uri) : onDisk(uri);
  }

  private stored(uri: vscode.Uri): vscode.Uri {
    return vscode.Uri.joinPath(this.storage, createHash('sha256').update(uri.toString()).digest('hex'));
  }
}

export function onDisk(uri: vscode.Uri): vscode.Uri {
  return uri.with({ scheme: 'file' });
}
