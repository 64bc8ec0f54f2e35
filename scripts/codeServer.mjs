// code-server is VS Code's own workbench and extension host, served to a browser.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { requirePrograms } from './requirements.mjs';
import { findProgram, run } from './shell.mjs';

/** The last that runs on Node 20, and the oldest VS Code that the extension supports. */
const VERSION = '4.100.3';

export const cache = path.join(
  process.env.XDG_CACHE_HOME ?? path.join(os.homedir(), '.cache'),
  'decision-tree-debugger',
);

/** The Node and the script that start code-server, which is installed first if need be. */
export function requireCodeServer() {
  const prefix = process.env.DTREE_CODE_SERVER;
  if (prefix)
    return [path.join(prefix, 'bin/node'), path.join(prefix, 'share/code-server/out/node/entry.js')];
  // Its native modules fit only the Node that built them.
  const folder = path.join(cache, `code-server-${VERSION}-node${process.versions.modules}`);
  if (!existsSync(folder)) install(folder);
  lendRipgrep(folder);
  return [process.execPath, path.join(folder, 'node_modules/code-server/out/node/entry.js')];
}

function install(folder) {
  console.log(`Installing code-server ${VERSION} in ${folder}.`);
  requirePrograms({ 'g++': 'g++', make: 'make', python3: 'python3' });
  makeWhole(folder, build);
}

/** Go to File and Search need ripgrep, which code-server's skipped install script would have downloaded. */
function lendRipgrep(folder) {
  const bin = path.join(folder, 'node_modules/code-server/lib/vscode/node_modules/@vscode/ripgrep/bin');
  if (existsSync(bin)) return;
  requirePrograms({ rg: 'ripgrep' });
  makeWhole(bin, (draft) => symlinkSync(findProgram(['rg']), path.join(draft, 'rg')));
}

/** Fills a draft beside the folder and renames it, so that no other run ever sees half a folder. */
export function makeWhole(folder, fill) {
  mkdirSync(path.dirname(folder), { recursive: true });
  const draft = mkdtempSync(`${folder}.draft-`);
  try {
    fill(draft);
    renameSync(draft, folder);
  } catch (error) {
    const anotherRunFinished = existsSync(folder);
    if (!anotherRunFinished) throw error;
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
}

/** code-server's own install scripts download binaries from outside the registry, so they are skipped. */
function build(folder) {
  const nodePrefix = path.resolve(process.execPath, '../..');
  const hasHeaders = existsSync(path.join(nodePrefix, 'include/node/node.h'));
  const env = { ...process.env, JOBS: 'max', ...(hasHeaders && { npm_config_nodedir: nodePrefix }) };
  const npm = (where, ...args) =>
    run('npm', [...args, '--prefix', where, '--loglevel=error'], { cwd: where, env });
  const add = ['install', '--ignore-scripts', '--omit=dev', '--no-audit', '--no-fund'];
  const server = path.join(folder, 'node_modules/code-server');
  const vscode = path.join(server, 'lib/vscode');
  writeFileSync(path.join(folder, 'package.json'), '{ "private": true }');
  npm(folder, ...add, `code-server@${VERSION}`);
  npm(vscode, ...add);
  npm(path.join(vscode, 'extensions'), ...add);
  npm(vscode, 'rebuild', '@vscode/spdlog', 'native-watchdog');
  env.npm_config_build_from_source = 'true';
  npm(folder, 'rebuild', 'argon2');
}

// A signal ends Node without its `exit` event, which would leave the server running.
const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'];
const exit = () => process.exit(1);

/** A code-server whose settings, extensions and home are all under one folder. */
export class CodeServer {
  constructor(profile, settings, env = {}) {
    const [node, entry] = requireCodeServer();
    const data = path.join(profile, 'data');
    const settingsFile = path.join(data, 'User/settings.json');
    mkdirSync(path.dirname(settingsFile), { recursive: true });
    if (!existsSync(settingsFile)) writeFileSync(settingsFile, JSON.stringify(settings, null, 2));
    this.node = node;
    this.args = [entry, '--user-data-dir', data, '--extensions-dir', path.join(profile, 'extensions')];
    this.args.push('--config', path.join(profile, 'config.yaml'));
    this.env = { ...process.env, HOME: profile, EXTENSIONS_GALLERY: '{}', ...env };
    // Inside a VS Code terminal, this would make code-server hand its arguments to that window.
    delete this.env.VSCODE_IPC_HOOK_CLI;
  }

  installExtension(vsix) {
    run(this.node, [...this.args, '--install-extension', vsix, '--force'], {
      env: this.env,
      stdio: ['ignore', 'ignore', 'inherit'],
    });
  }

  /** Serves on a loopback port, by default a free one, and resolves to the address. */
  start(flags, port = 0) {
    const offline = ['--disable-telemetry', '--disable-update-check', '--disable-proxy'];
    const args = [...this.args, '--bind-addr', `127.0.0.1:${port}`, ...offline, ...flags];
    // A process group of its own lets its extension hosts be ended with it.
    const child = spawn(this.node, args, {
      env: this.env,
      detached: true,
      stdio: ['ignore', 'pipe', 'pipe'],
    });
    this.child = child;
    process.once('exit', this.kill);
    for (const signal of SIGNALS) process.once(signal, exit);
    return new Promise((resolve, reject) => {
      let log = '';
      const read = (chunk) => {
        log += chunk;
        const address = /listening on (http:\/\/127\.0\.0\.1:\d+)/.exec(log)?.[1];
        if (address) resolve(address);
      };
      child.stdout.on('data', read);
      child.stderr.on('data', read);
      child.once('error', reject).once('close', () => reject(new Error(`code-server stopped:\n${log}`)));
    });
  }

  kill = () => {
    const running = this.child?.exitCode === null && this.child.signalCode === null;
    return running && process.kill(-this.child.pid, 'SIGKILL');
  };

  async stop() {
    process.off('exit', this.kill);
    for (const signal of SIGNALS) process.off(signal, exit);
    if (this.kill()) await once(this.child, 'exit');
  }
}
