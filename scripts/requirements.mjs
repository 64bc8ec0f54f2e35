import { spawnSync } from 'node:child_process';
import { existsSync, statSync } from 'node:fs';
import path from 'node:path';
import { findProgram, root, run } from './shell.mjs';

/** Installs the lockfile's packages, unless they were installed after it last changed. */
export function requirePackages() {
  const installed = path.join(root, 'node_modules/.package-lock.json');
  const changed = statSync(path.join(root, 'package-lock.json')).mtimeMs;
  if (existsSync(installed) && statSync(installed).mtimeMs >= changed) return;
  run('npm', ['ci', '--include=dev', '--no-audit', '--no-fund']);
}

export function findBrowser() {
  return process.env.DTREE_BROWSER ?? findProgram(['chromium', 'google-chrome', 'chromium-browser']);
}

/** A Python that has pandas. Debian's package serves only Debian's own, which need not be first on PATH. */
export function findPython() {
  const probe = 'import importlib.util, sys; sys.exit(not importlib.util.find_spec("pandas"))';
  return ['python3', '/usr/bin/python3'].find((python) => spawnSync(python, ['-c', probe]).status === 0);
}

/** Installs, with apt-get, the Debian package of each program that is missing. */
export function requirePrograms(packageOfProgram) {
  const missing = Object.entries(packageOfProgram)
    .filter(([program]) => !findProgram([program]))
    .map(([, name]) => name);
  requireDebianPackages(missing);
}

export function requireDebianPackages(missing) {
  if (missing.length === 0) return;
  if (!findProgram(['apt-get'])) throw new Error(`Install these, then try again: ${missing.join(', ')}.`);
  console.log(`Installing ${missing.join(', ')} with apt-get.`);
  const asRoot = process.getuid() === 0 ? [] : ['sudo'];
  const [program, ...aptGet] = [...asRoot, 'env', 'DEBIAN_FRONTEND=noninteractive', 'apt-get', '-qq'];
  run(program, [...aptGet, 'update']);
  run(program, [...aptGet, 'install', '-y', '--no-install-recommends', ...missing]);
}
