import type { MessagePort, Worker } from 'node:worker_threads';
import type { ChannelOptions } from 'birpc';
import { InputError, type ErrorKind } from '../../base/errors';

export interface Progress {
  message: string;
  /** Of the whole job, from 0 to 1. */
  fraction?: number;
}

/** What a worker tells its owner unasked. */
export interface WorkerEvents {
  progress(progress: Progress): void;
}

/** birpc's message, where `e` is what a call threw. */
interface Message {
  e?: unknown;
  refusal?: { kind: ErrorKind; message: string };
}

/** One end of the line between a worker and its owner. Cloning would make an `InputError` a plain `Error`. */
export function channelOver(port: MessagePort | Worker): ChannelOptions & { timeout: number } {
  return {
    post: (message) => port.postMessage(message),
    on: (listener) => port.on('message', listener),
    serialize: ({ e, ...rest }: Message): Message =>
      e instanceof InputError ? { ...rest, refusal: { kind: e.kind, message: e.message } } : { ...rest, e },
    deserialize: ({ refusal, ...rest }: Message): Message =>
      refusal ? { ...rest, e: new InputError(refusal.kind, refusal.message) } : rest,
    timeout: -1,
  };
}
