import { parentPort } from 'node:worker_threads';
import { createBirpc, type BirpcReturn } from 'birpc';
import { Cancelled, type Caller } from '../api/caller';
import { localApi } from '../api/local';
import { TreeState } from '../api/treeState';
import { channelOver, type OwnerSide, type WorkerSide } from './channel';

if (!parentPort) throw new Error('This script runs only as a worker thread.');

const state = new TreeState();

const run: WorkerSide['run'] = (name, args, call, cancelled) => {
  const caller: Caller = {
    links: { stampOf: (link) => owner.stampOf(call, link), sourceOf: (link) => owner.sourceOf(call, link) },
    onProgress: (progress) => void owner.progress.asEvent(call, progress),
    checkpoint() {
      if (Atomics.load(cancelled, 0)) throw new Cancelled();
    },
  };
  return (localApi(caller, state)[name] as (...args: unknown[]) => Promise<unknown>)(...args);
};

const owner: BirpcReturn<OwnerSide, WorkerSide> = createBirpc<OwnerSide, WorkerSide>(
  { run },
  channelOver(parentPort),
);
