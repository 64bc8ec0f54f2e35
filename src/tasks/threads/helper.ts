import { parentPort, workerData } from 'node:worker_threads';
import type { TrainOptions } from '../../base/options';
import { claimPart, runParts, type Offer } from './claim';
import { rehearse } from './rehearsal';

const idle = new AbortController();

parentPort?.on('message', (offer: Offer) => {
  idle.abort();
  void runParts(offer, claimPart(offer), (...result) => parentPort?.postMessage(result));
});

rehearse(workerData as TrainOptions, idle.signal).catch((error: unknown) => {
  if (!idle.signal.aborted) throw error;
});
