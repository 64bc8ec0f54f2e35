import { Worker } from 'node:worker_threads';
import { createBirpc, type BirpcReturn } from 'birpc';
import { apiOver, type Work } from '../api/api';
import { Cancelled, type Caller, type Links } from '../api/caller';
import { channelOver, type OwnerSide, type WorkerSide } from './channel';

/**
 * In Electron, all of a process's heaps share 4 GB, and filling that ends every extension. A thread that reaches its
 * own limit first ends alone. Tables and trees are typed arrays, which are outside the heap.
 */
export const THREAD_LIMITS = { maxOldGenerationSizeMb: 2048 };

export interface CallOptions extends Omit<Caller, 'checkpoint'> {
  /** The one way to cancel. The call rejects at once, and the task ends at its next checkpoint. */
  signal?: AbortSignal;
}

/** A worker that serves the API. Once it has stopped or died, every call to it rejects with the reason. */
export class WorkerThread {
  readonly exited: Promise<void>;
  private readonly worker: Worker;
  private readonly remote: BirpcReturn<WorkerSide, OwnerSide>;
  private readonly calls = new Map<number, CallOptions>();
  private lastCall = 0;
  private ending?: Error;

  constructor(script: string, resourceLimits = THREAD_LIMITS) {
    this.worker = new Worker(script, { name: 'decision tree', resourceLimits });
    this.remote = createBirpc<WorkerSide, OwnerSide>(
      {
        progress: (call, progress) => this.calls.get(call)?.onProgress?.(progress),
        stampOf: async (call, link) => this.linksOf(call)?.stampOf(link),
        sourceOf: (call, link) => (this.linksOf(call) as Links).sourceOf(link),
      },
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

  async call<Result>(work: Work<Result>, options: CallOptions = {}): Promise<Result> {
    const { signal } = options;
    if (signal?.aborted) throw new Cancelled();
    const call = ++this.lastCall;
    const cancelled = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
    let cancel = (): void => undefined;
    this.calls.set(call, options);
    try {
      return await new Promise<Result>((resolve, reject) => {
        cancel = () => {
          Atomics.store(cancelled, 0, 1);
          reject(new Cancelled());
        };
        signal?.addEventListener('abort', cancel);
        work(apiOver((name, args) => this.remote.run(name, args, call, cancelled))).then(resolve, reject);
      });
    } catch (error) {
      throw this.ending ?? error;
    } finally {
      signal?.removeEventListener('abort', cancel);
      this.calls.delete(call);
    }
  }

  /** Frees all that it holds, even in mid-work. */
  dispose(): void {
    this.end(new Cancelled());
    void this.worker.terminate();
  }

  private linksOf(call: number): Links | undefined {
    const options = this.calls.get(call);
    if (!options) throw new Cancelled();
    return options.links;
  }

  private end(reason: Error): void {
    this.ending ??= reason;
    this.remote.$close();
  }
}

function death(cause: NodeJS.ErrnoException): Error {
  const message =
    cause.code === 'ERR_WORKER_OUT_OF_MEMORY'
      ? 'The work ran out of memory and was stopped. Leave out columns or rows, or limit the size of the tree.'
      : `The background worker stopped unexpectedly (${cause.message}). Nothing was changed; try again.`;
  return new Error(message, { cause });
}
