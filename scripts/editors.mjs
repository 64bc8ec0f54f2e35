import path from 'node:path';
import { findProgram } from './shell.mjs';

const EDITORS = ['code', 'code-insiders', 'cursor', 'codium'];

/**
 * The editor's command, if one is on PATH. In a remote window's terminal that is the window's own, which
 * `isRemote`: it passes a few flags to that window, and drops `--extensionDevelopmentPath`.
 */
export function findEditor(env = process.env) {
  const names = env.DTREE_EDITOR ? [env.DTREE_EDITOR] : [...EDITORS, 'code-server'];
  const folders = (env.PATH ?? '').split(path.delimiter);
  const ofWindow = folders.filter((folder) => path.basename(folder) === 'remote-cli');
  const remote = env.VSCODE_IPC_HOOK_CLI && findProgram(names, ofWindow);
  if (remote) return { program: remote, isRemote: true };
  const others = folders.filter((folder) => !ofWindow.includes(folder));
  const local = findProgram(
    names.filter((name) => name !== 'code-server'),
    others,
  );
  return local && { program: local, isRemote: false };
}
