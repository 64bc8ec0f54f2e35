import path from 'node:path';
import * as vscode from 'vscode';
import type { Work } from '../tasks/api/api';
import type { Progress } from '../tasks/api/caller';
import { WorkerThread, type CallOptions } from '../tasks/worker/thread';
import { plain } from './messages';

/** Quicker work would only flash its notification. */
const PROGRESS_DELAY_MS = 400;

/** A worker thread whose long jobs show their progress and can be cancelled. */
export class WorkerClient extends WorkerThread implements vscode.Disposable {
  constructor() {
    super(path.join(__dirname, 'worker.js'));
  }

  /** Work with a title gets a notification with a Cancel button, if it takes long. */
  async run<Result>(work: Work<Result>, title?: string, options: CallOptions = {}): Promise<Result> {
    if (title === undefined) return this.call(work, options);
    const button = new AbortController();
    let latest: Progress | undefined;
    let show: ((progress: Progress) => void) | undefined;
    const job = this.call(work, {
      ...options,
      signal: button.signal,
      onProgress: (progress) => {
        latest = progress;
        show?.(progress);
      },
    });
    const timer = setTimeout(() => {
      const notification = { location: vscode.ProgressLocation.Notification, cancellable: true };
      void vscode.window.withProgress({ ...notification, title: plain(title) }, (bar, token) => {
        token.onCancellationRequested(() => button.abort());
        show = drawOn(bar);
        if (latest) show(latest);
        return Promise.allSettled([job]);
      });
    }, PROGRESS_DELAY_MS);
    return job.finally(() => clearTimeout(timer));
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
