import type { MessagePort, Worker } from 'node:worker_threads';
import type { ChannelOptions } from 'birpc';
import { InputError, type ErrorKind } from '../../base/errors';
import type { CsvSource } from '../../formats/csv/source';
import type { TaskName } from '../api/api';
import { Cancelled, type Progress } from '../api/caller';

export interface WorkerSide {
  /** `cancelled` is shared memory, because a busy worker reads no messages. */
  run(name: TaskName, args: unknown[], call: number, cancelled: Int32Array): Promise<unknown>;
}

/** A task's `Caller`, across threads. */
export interface OwnerSide {
  progress(call: number, progress: Progress): void;
  stampOf(call: number, link: string): Promise<string | undefined>;
  sourceOf(call: number, link: string): Promise<CsvSource>;
}

/** birpc's message, where `e` is what a call threw. */
interface Message {
  e?: unknown;
  refusal?: { kind: ErrorKind; message: string } | 'cancelled';
}

/** One end of the line between a worker and its owner. Cloning would make our errors plain ones. */
export function channelOver(port: MessagePort | Worker): ChannelOptions & { timeout: number } {
  return {
    post: (message) => port.postMessage(message),
    on: (listener) => port.on('message', listener),
    serialize({ e, ...rest }: Message): Message {
      if (e instanceof Cancelled) return { ...rest, refusal: 'cancelled' };
      return e instanceof InputError
        ? { ...rest, refusal: { kind: e.kind, message: e.message } }
        : { ...rest, e };
    },
    deserialize({ refusal, ...rest }: Message): Message {
      if (refusal === 'cancelled') return { ...rest, e: new Cancelled() };
      return refusal ? { ...rest, e: new InputError(refusal.kind, refusal.message) } : rest;
    },
    timeout: -1,
  };
}
