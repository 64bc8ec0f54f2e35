import { parentPort } from 'node:worker_threads';
import { runParts, type Offer } from './claim';

parentPort?.on('message', (offer: Offer) =>
  runParts(offer, (...result) => parentPort?.postMessage(result), true),
);
