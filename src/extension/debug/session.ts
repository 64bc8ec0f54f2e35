import { setTimeout } from 'node:timers/promises';
import * as vscode from 'vscode';
import { Adapter, type Subject } from '../../debug/adapter';
import { Runtime } from '../../debug/runtime';
import type { Picture } from '../../tasks/debugging/debuggee';
import type { OpenTree } from '../trees/openTree';
import type { WorkerClient } from '../workerClient';

/** How long each picture stays while Continue plays a training run. */
const PICTURE_MS = 250;

/** A run that is loaded in a worker of its own, and what it shows on its tree. */
export class TreeSession implements vscode.Disposable {
  readonly adapter: Adapter;
  /** VS Code's side of it, once that has started. */
  session?: vscode.DebugSession;
  private readonly runtime: Runtime;
  private readonly listener: vscode.Disposable;
  private isDisposed = false;

  constructor(
    readonly tree: OpenTree,
    private readonly worker: WorkerClient,
    readonly subject: Subject,
  ) {
    this.runtime = new Runtime((work) => worker.run(work), {
      draw: (picture) => this.draw(picture),
      rest: () => setTimeout(PICTURE_MS),
    });
    this.adapter = new Adapter(this.runtime, subject);
    // The outline and the paths would describe a tree that is no longer there.
    this.listener = vscode.Disposable.from(
      tree.onDidChange(() => void this.stop()),
      tree.onDidClose(() => void this.stop()),
    );
  }

  async stop(): Promise<void> {
    this.dispose();
    if (this.session) await vscode.debug.stopDebugging(this.session);
  }

  dispose(): void {
    if (this.isDisposed) return;
    this.isDisposed = true;
    this.runtime.close();
    this.listener.dispose();
    this.worker.dispose();
    this.tree.views.showTraining(null);
    this.tree.views.highlight([]);
    if (this.tree.views.why?.step) this.tree.views.showWhy(null);
  }

  private draw(picture: Picture): void {
    if ('training' in picture) this.tree.views.showTraining(picture.training);
    else if ('why' in picture) this.tree.views.showWhy(picture.why);
    else this.tree.views.highlight(picture.paths);
  }
}
