import { Worker } from 'node:worker_threads';
import { createBirpc, type BirpcReturn } from 'birpc';
import { channelOver, type Progress, type WorkerEvents } from './channel';
import type { WorkerService } from './service';

export type WorkerApi = BirpcReturn<WorkerService, WorkerEvents>;

/** What a call rejects with when its worker is stopped on purpose. */
export class Cancelled extends Error {
  constructor() {
    super('Cancelled.');
  }
}

/** A running worker. Once it has stopped or died, every call to it rejects with the reason. */
export class WorkerThread {
  readonly api: WorkerApi;
  readonly progressListeners = new Set<(progress: Progress) => void>();
  readonly exited: Promise<void>;
  private readonly worker: Worker;
  private ending?: Error;

  constructor(script: string) {
    this.worker = new Worker(script, { name: 'decision tree' });
    this.api = createBirpc<WorkerService, WorkerEvents>(
      { progress: (progress) => this.progressListeners.forEach((listener) => listener(progress)) },
      channelOver(this.worker),
    );
    this.worker.on('error', (error: NodeJS.ErrnoException) => this.end(death(error)));
    this.exited = new Promise((resolve) => {
      this.worker.once('exit', (code) => {
        this.end(death(new Error(`exit code ${code}`)));
        resolve();
      });
    });
  }

  get alive(): boolean {
    return !this.ending;
  }

  async call<Result>(work: (api: WorkerApi) => Promise<Result>): Promise<Result> {
    try {
      return await work(this.api);
    } catch (error) {
      throw this.ending ?? error;
    }
  }

  /** Ends it in mid-work, and frees all that it holds. */
  stop(): void {
    this.end(new Cancelled());
    void this.worker.terminate();
  }

  private end(reason: Error): void {
    this.ending ??= reason;
    this.api.$close();
  }
}

function death(cause: NodeJS.ErrnoException): Error {
  const message =
    cause.code === 'ERR_WORKER_OUT_OF_MEMORY'
      ? 'The work ran out of memory and was stopped. Leave out columns or rows, or limit the size of the tree.'
      : `The background worker stopped unexpectedly (${cause.message}). Nothing was changed; try again.`;
  return new Error(message, { cause });
}
