import type * as vscode from 'vscode';
import { InputError } from '../../base/errors';
import type { ViewMemory } from '../../present/protocol';
import type { AnalysisRequest } from '../../tasks/analyses/analysisTasks';
import type { Work } from '../../tasks/api/api';
import { Cancelled, fileMissing, type Links } from '../../tasks/api/caller';
import type { ViewedTree } from '../../tasks/api/viewRequests';
import { sourceOf, stampOf } from '../csv/csvInput';
import { nameOf } from '../files';
import { WorkerClient } from '../workerClient';
import { dataUriIn, linkedUri } from './dataPath';
import type { TreeDocument } from './treeDocument';
import { TreeViews } from './treeViews';

/** What an analysis was asked for, and its CSV as that then was. */
export interface Analysed {
  request: AnalysisRequest;
  file?: { uri: vscode.Uri; stamp?: string };
}

/** A document that has an editor, with its views and the worker that holds its model and training table. */
export class OpenTree implements ViewedTree {
  readonly onDidChange: vscode.Event<void>;
  readonly onDidClose: vscode.Event<void>;
  readonly views: TreeViews;
  analysed?: Analysed;
  /** The text that the latest retraining replaced. */
  beforeRetraining?: string;
  /** With the version of the document that it was last given. */
  private own?: { worker: WorkerClient; version?: number };
  private readonly workers = new Set<WorkerClient>();
  private data?: { version: number; uri?: vscode.Uri };
  private loading?: Promise<void>;

  readonly links: Links = {
    stampOf: async (link) => {
      const uri = linkedUri(this.document.uri, link);
      return uri && stampOf(uri);
    },
    sourceOf: (link) => {
      const uri = linkedUri(this.document.uri, link);
      return uri ? sourceOf(uri) : Promise.reject(fileMissing(link));
    },
  };

  constructor(
    readonly document: TreeDocument,
    memory?: ViewMemory,
  ) {
    this.views = new TreeViews(document, memory);
    this.onDidChange = document.onDidChange;
    this.onDidClose = document.onDidClose;
    this.onDidClose(() => this.workers.forEach((worker) => worker.dispose()));
  }

  get name(): string {
    return nameOf(this.document.uri);
  }

  get dataUri(): vscode.Uri | undefined {
    const { uri, version, text } = this.document;
    if (this.data?.version !== version) this.data = { version, uri: dataUriIn(text, uri) };
    return this.data.uri;
  }

  /** Runs work in the tree's own worker, on the model as the document has it now. Cancelling keeps the worker. */
  async ask<Result>(work: Work<Result>, progressTitle?: string, signal?: AbortSignal): Promise<Result> {
    if (!this.own?.worker.alive) this.own = { worker: this.startWorker() };
    const { own, document, links } = this;
    if (own.version !== document.version) {
      own.version = document.version;
      // A worker takes its calls in order. If it has died, the next call says so.
      own.worker.run((api) => api.setModel(document.text)).catch(() => undefined);
    }
    return own.worker.run(work, progressTitle, { links, signal });
  }

  /** The same in a worker that ends with it, for long work that passes no checkpoint and needs no training table. */
  async askApart<Result>(work: Work<Result>, progressTitle: string): Promise<Result> {
    const worker = this.newWorker();
    try {
      return await worker.run(work, progressTitle, { links: this.links });
    } finally {
      worker.dispose();
      await worker.exited;
    }
  }

  /** The view shows that it is waiting, so only the long first read of the file gets a notification. */
  async search<Result>(work: Work<Result>, signal?: AbortSignal): Promise<Result> {
    await (this.loading ??= this.ask((api) => api.loadData(), this.name).finally(() => {
      this.loading = undefined;
    }));
    return this.ask(work, undefined, signal);
  }

  async edit(work: Work<string>, progressTitle = `Changing ${this.name}`): Promise<void> {
    const { version } = this.document;
    this.apply(await this.ask(work, progressTitle), version);
  }

  async analysedRequest(): Promise<AnalysisRequest> {
    const { request, file } = this.analysed ?? {};
    if (request && file && file.stamp === (await stampOf(file.uri))) return request;
    throw new InputError('data', 'The file has changed since it was analysed. Run the analysis again.');
  }

  /** A worker apart, fixed at the present model, which stops at the latest with the tree. */
  newWorker(): WorkerClient {
    const worker = this.startWorker();
    worker.run((api) => api.setModel(this.document.text)).catch(() => undefined);
    return worker;
  }

  startWorker(): WorkerClient {
    if (this.document.isClosed) throw new Cancelled();
    return this.keep(new WorkerClient());
  }

  /** Takes over the worker that has just trained this tree, so that the file need not be read again. */
  adopt(trainer: WorkerClient): void {
    this.own?.worker.dispose();
    this.own = { worker: this.keep(trainer) };
  }

  /** Makes one undoable edit, unless the document has moved on from the version that it was made for. */
  apply(text: string, version: number): void {
    const { document } = this;
    if (document.isClosed) throw new Cancelled();
    if (document.version !== version) {
      throw new InputError(
        'usage',
        `${this.name} changed in the meantime, so this was not applied. Try again.`,
      );
    }
    document.edit(text);
  }

  private keep(worker: WorkerClient): WorkerClient {
    this.workers.add(worker);
    void worker.exited.then(() => this.workers.delete(worker));
    return worker;
  }
}
