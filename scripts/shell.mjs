import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('..', import.meta.url));

const { name, version } = JSON.parse(readFileSync(path.join(root, 'package.json'), 'utf8'));
/** What `npm run package` writes. */
export const vsix = path.join(root, `${name}-${version}.vsix`);

/** Runs a program to its end, showing its output, and throws if it fails. */
export function run(program, args, options = {}) {
  // Windows starts npm and code through .cmd files, which need a shell.
  const shell = process.platform === 'win32';
  const quote = (word) => (shell ? `"${word}"` : word);
  const { status, error } = spawnSync(
    shell && !/\s/.test(program) ? program : quote(program),
    args.map(quote),
    {
      cwd: root,
      stdio: 'inherit',
      shell,
      ...options,
    },
  );
  if (status !== 0) throw new Error(`Failed: ${program} ${args.join(' ')}`, { cause: error });
}

/** The full path of the first of these programs that is on PATH, or in these folders. */
export function findProgram(names, folders = (process.env.PATH ?? '').split(path.delimiter)) {
  const endings = process.platform === 'win32' ? ['.cmd', '.exe'] : [''];
  return names
    .flatMap((name) => folders.flatMap((folder) => endings.map((ending) => path.join(folder, name + ending))))
    .find(existsSync);
}
