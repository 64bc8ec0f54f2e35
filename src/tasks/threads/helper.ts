import { parentPort } from 'node:worker_threads';
import { claimPart, runParts, type Offer } from './claim';

parentPort?.on('message', (offer: Offer) => {
  runParts(offer, claimPart(offer), (...result) => parentPort?.postMessage(result));
});
