import { parentPort } from 'node:worker_threads';
import { createBirpc } from 'birpc';
import { channelOver, type Progress, type WorkerEvents } from './channel';
import { createService, type WorkerService } from './service';
import { TreeState } from './treeState';

if (!parentPort) throw new Error('This script runs only as a worker thread.');

const report = (progress: Progress): void => void owner.progress.asEvent(progress);
const owner = createBirpc<WorkerEvents, WorkerService>(
  createService(new TreeState(report)),
  channelOver(parentPort),
);
