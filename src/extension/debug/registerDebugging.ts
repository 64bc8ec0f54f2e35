import { randomUUID } from 'node:crypto';
import * as vscode from 'vscode';
import type { Subject } from '../../debug/adapter';
import type { Work } from '../../tasks/api/api';
import type { Launched } from '../../tasks/debugging/debugTasks';
import { registerCommand, runCommand } from '../commands';
import { stemOf } from '../files';
import { notify } from '../messages';
import { selectedRows } from '../predict/selectedRows';
import { columnApartFrom, tabsOf } from '../tabs';
import type { OpenTree } from '../trees/openTree';
import type { Trees } from '../trees/trees';
import { Outlines } from './outlines';
import { TreeSession } from './session';

const DEBUG_TYPE = 'decisionTree';

/** The two debugging commands, and all that VS Code's debugger needs to run them. */
export function registerDebugging(trees: Trees): vscode.Disposable {
  const outlines = new Outlines();
  /** By the `run` key of their configuration. */
  const sessions = new Map<unknown, TreeSession>();

  function forget(run: unknown): void {
    const ended = sessions.get(run);
    if (!ended) return;
    ended.dispose();
    sessions.delete(run);
    const { path } = ended.subject.source;
    // A run that replaced this one has taken over its outline.
    if ([...sessions.values()].some(({ subject }) => subject.source.path === path)) return;
    void vscode.window.tabGroups.close(tabsOf(vscode.Uri.parse(path)));
  }

  async function start(tree: OpenTree, kind: Subject['kind'], launch: Work<Launched>): Promise<void> {
    const name = `Debug ${kind}: ${stemOf(tree.document.uri)}`;
    const { version } = tree.document;
    const worker = tree.newWorker();
    const run = randomUUID();
    try {
      const { outline, note } = await worker.run(launch, name, { links: tree.links });
      if (tree.document.version !== version)
        throw new Error(`${tree.name} changed in the meantime. Try again.`);
      // A tree's view can follow only one run.
      const earlier = [...sessions.values()].filter((other) => other.tree === tree);
      const stopped = Promise.all(earlier.map((other) => other.stop()));
      const uri = outlines.publish(tree, kind, outline);
      const source = { name: `${stemOf(tree.document.uri)} (${kind})`, path: uri.toString() };
      sessions.set(run, new TreeSession(tree, worker, { kind, source }));
      await stopped;
      // By itself, VS Code shows the variables only in a window's first session or at a breakpoint.
      if (vscode.workspace.getConfiguration('debug').get('openDebug') !== 'neverOpen') {
        await vscode.commands.executeCommand('workbench.view.debug');
      }
      await vscode.window.showTextDocument(uri, {
        viewColumn: columnApartFrom(tree.document.uri, uri),
        // A preview would replace the tree's tab, if that is one.
        preview: false,
      });
      tree.views.reveal();
      const configuration = {
        type: DEBUG_TYPE,
        request: 'launch',
        name,
        run,
        internalConsoleOptions: kind === 'prediction' ? 'openOnSessionStart' : 'neverOpen',
      };
      // Left alone, VS Code would first save the user's unsaved files.
      const options = { suppressSaveBeforeStart: true };
      if (!(await vscode.debug.startDebugging(undefined, configuration, options))) forget(run);
      else if (note) notify('Information', note);
    } catch (error) {
      worker.dispose();
      forget(run);
      throw error;
    }
  }

  return vscode.Disposable.from(
    outlines,
    registerCommand('debugTraining', async (uri) =>
      start(await trees.choose(uri), 'training', (worker) => worker.debugTraining()),
    ),
    registerCommand('debugPrediction', async (uri) => {
      const { tree, csv, ranges } = await selectedRows(trees, uri);
      await start(tree, 'prediction', (worker) => worker.debugPrediction(csv, ranges));
    }),
    vscode.debug.registerDebugConfigurationProvider(DEBUG_TYPE, {
      // F5 has no run loaded, so it starts the command in place of its own session.
      resolveDebugConfiguration: (_, configuration) =>
        sessions.has(configuration.run) ? configuration : void runCommand('debugTraining'),
    }),
    vscode.debug.registerDebugAdapterDescriptorFactory(DEBUG_TYPE, {
      createDebugAdapterDescriptor(session) {
        const started = sessions.get(session.configuration.run);
        if (!started) return undefined;
        started.session = session;
        return new vscode.DebugAdapterInlineImplementation(started.adapter);
      },
    }),
    vscode.debug.onDidTerminateDebugSession(({ configuration }) => forget(configuration.run)),
  );
}
