import path from 'node:path';
import * as vscode from 'vscode';
import type { Progress } from '../tasks/worker/channel';
import { WorkerThread, type WorkerApi } from '../tasks/worker/thread';
import { plain } from './messages';

export type Work<Result> = (worker: WorkerApi) => Promise<Result>;

/** Quicker work would only flash its notification. */
const PROGRESS_DELAY_MS = 400;

/** A worker thread whose long jobs show their progress and can be cancelled. */
export class WorkerClient extends WorkerThread implements vscode.Disposable {
  constructor() {
    super(path.join(__dirname, 'worker.js'));
  }

  /** Cancelling stops the worker for good. */
  async run<Result>(work: Work<Result>, progressTitle?: string): Promise<Result> {
    const job = this.call(work);
    if (progressTitle === undefined) return job;
    let latest: Progress | undefined;
    let show: ((progress: Progress) => void) | undefined;
    const listener = (progress: Progress): void => {
      latest = progress;
      show?.(progress);
    };
    const timer = setTimeout(() => {
      const options = { location: vscode.ProgressLocation.Notification, cancellable: true };
      void vscode.window.withProgress({ ...options, title: plain(progressTitle) }, (bar, token) => {
        token.onCancellationRequested(() => this.stop());
        show = drawOn(bar);
        if (latest) show(latest);
        return Promise.allSettled([job]);
      });
    }, PROGRESS_DELAY_MS);
    this.progressListeners.add(listener);
    try {
      return await job;
    } finally {
      clearTimeout(timer);
      this.progressListeners.delete(listener);
    }
  }

  dispose(): void {
    this.stop();
  }
}

function drawOn(bar: vscode.Progress<{ message: string; increment?: number }>): (progress: Progress) => void {
  let drawn = 0;
  return ({ message, fraction = 0 }) => {
    const step = Math.max(0, fraction - drawn);
    drawn += step;
    bar.report({ message: plain(message), increment: step > 0 ? 100 * step : undefined });
  };
}
