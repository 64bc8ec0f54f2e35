import * as vscode from 'vscode';
import { InputError } from '../../base/errors';
import type { TextChange } from '../../tasks/worker/textChange';
import { Cancelled } from '../../tasks/worker/thread';
import { sourceOf, stampOf } from '../csv/csvInput';
import { nameOf } from '../files';
import { WorkerClient, type Work } from '../workerClient';
import { dataUriIn } from './dataPath';
import { applyEdits, requireWritable } from './edits';
import { TreeViews } from './treeViews';

export class DataMissing extends InputError {
  constructor(data: vscode.Uri | undefined) {
    const where = data ? ` ${vscode.workspace.asRelativePath(data)}` : '';
    super('data', `The training file${where} cannot be found. It may have been moved, renamed or deleted.`);
  }
}

/** A worker, and what it was last given. */
export interface Briefed {
  worker: WorkerClient;
  version?: number;
  stamp?: string;
}

/** A tree document that has an editor, with the worker that holds its model and training data. */
export class OpenTree implements vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<void>();
  private readonly closed = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changed.event;
  readonly onDidClose = this.closed.event;
  readonly views: TreeViews;
  /** The file whose results the views show. */
  evaluated?: { uri: vscode.Uri; stamp?: string };
  private own?: Briefed;
  private readonly workers = new Set<WorkerClient>();
  private readonly listener: vscode.Disposable;
  private data?: { version: number; uri?: vscode.Uri };
  private loading?: Promise<void>;
  private isClosed = false;

  constructor(readonly document: vscode.TextDocument) {
    this.views = new TreeViews(document, () => this.dispose());
    this.listener = vscode.workspace.onDidChangeTextDocument((event) => {
      if (event.document !== document || event.contentChanges.length === 0) return;
      this.views.showModel();
      this.changed.fire();
    });
  }

  get name(): string {
    return nameOf(this.document.uri);
  }

  get dataUri(): vscode.Uri | undefined {
    const { uri, version } = this.document;
    if (this.data?.version !== version) this.data = { version, uri: dataUriIn(this.document.getText(), uri) };
    return this.data.uri;
  }

  /** Runs work in the tree's own worker, on the model as the document has it now. */
  async ask<Result>(work: Work<Result>, progressTitle?: string): Promise<Result> {
    const own = this.ownWorker();
    await this.sendModel(own);
    return own.worker.run(work, progressTitle);
  }

  /** The same, for work that needs the training file. */
  async askWithData<Result>(work: Work<Result>, progressTitle?: string): Promise<Result> {
    const own = this.ownWorker();
    await this.sendModel(own);
    await this.sendData(own);
    return this.ask(work, progressTitle);
  }

  /** Has the worker read the training file, with one notification however many callers wait for it. */
  loadData(): Promise<void> {
    return (this.loading ??= this.askWithData((worker) => worker.loadData(), this.name).finally(() => {
      this.loading = undefined;
    }));
  }

  /** A worker apart, fixed at the present model and training file, which stops at the latest with the tree. */
  async newWorker(): Promise<WorkerClient> {
    const briefed = { worker: this.startWorker() };
    try {
      await this.sendModel(briefed);
      await this.sendData(briefed);
    } catch (error) {
      // Only some work needs the training file, and the worker refuses that.
      if (error instanceof DataMissing) return briefed.worker;
      briefed.worker.dispose();
      throw error;
    }
    return briefed.worker;
  }

  startWorker(): WorkerClient {
    if (this.isClosed) throw new Cancelled();
    return this.keep(new WorkerClient());
  }

  /** Takes over the worker that has just trained this tree, so that the file need not be read again. */
  adopt(trainer: Briefed): void {
    this.own?.worker.dispose();
    this.own = trainer;
    this.keep(trainer.worker);
  }

  /** Makes one undoable edit, unless the document has moved on from the version that it was made for. */
  async apply({ start, end, text }: TextChange, version: number, trainer?: Briefed): Promise<void> {
    const { document } = this;
    if (this.isClosed) throw new Cancelled();
    if (document.version !== version) {
      throw new InputError(
        'usage',
        `${this.name} changed in the meantime, so this was not applied. Try again.`,
      );
    }
    const range = new vscode.Range(document.positionAt(start), document.positionAt(end));
    requireWritable(document.uri);
    // First, because listeners to the change put questions to the worker.
    if (trainer) this.adopt(trainer);
    await applyEdits(document.uri, [vscode.TextEdit.replace(range, text)]);
  }

  dispose(): void {
    if (this.isClosed) return;
    this.isClosed = true;
    this.listener.dispose();
    for (const worker of this.workers) worker.dispose();
    this.closed.fire();
  }

  private keep(worker: WorkerClient): WorkerClient {
    this.workers.add(worker);
    void worker.exited.then(() => this.workers.delete(worker));
    return worker;
  }

  private ownWorker(): Briefed {
    if (!this.own?.worker.alive) this.own = { worker: this.startWorker() };
    return this.own;
  }

  private async sendModel(briefed: Briefed): Promise<void> {
    if (briefed.version === this.document.version) return;
    briefed.version = this.document.version;
    await briefed.worker.run((worker) => worker.setModel(this.document.getText()));
  }

  private async sendData(briefed: Briefed): Promise<void> {
    const uri = this.dataUri;
    const stamp = uri && (await stampOf(uri));
    if (!uri || !stamp) {
      // A damaged model is the likelier cause, and has the better message.
      await briefed.worker.run((worker) => worker.summary());
      throw new DataMissing(uri);
    }
    if (briefed.stamp === stamp) return;
    const source = await sourceOf(uri);
    if (briefed.stamp === stamp) return;
    briefed.stamp = stamp;
    await briefed.worker.run((worker) => worker.setData(source));
  }
}
