import { randomUUID } from 'node:crypto';
import { constants, rmSync, type BigIntStats, type Stats } from 'node:fs';
import { access, realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { InputError } from '../base/errors';
import { fileError } from '../formats/csv/bytes';

export type Contents = string | Iterable<string> | AsyncIterable<string | Uint8Array>;

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
const WRITE_BITS = 0o222;

/** Writes beside the file and then takes its place, so that a failure leaves the file as it was. */
export async function writeWhole(path: string, contents: Contents): Promise<void> {
  await withDraft(path, async (draft, destination, existing) => {
    // A device or a pipe must be written to, never replaced.
    if (existing && !existing.isFile()) return writeFile(path, contents);
    await writeFile(draft, contents, { flag: 'wx', mode: existing?.mode });
    await rename(draft, destination);
  });
}

/** Fails as `writeWhole` would, before there is anything to write. Only trying shows what a folder allows. */
export async function checkWritable(path: string): Promise<void> {
  await withDraft(path, async (draft, _, existing) => {
    if (!existing || existing.isFile()) await writeFile(draft, '', { flag: 'wx' });
  });
}

/** Lends a hidden name beside a writable path, and leaves no file of that name, however `use` ends. */
async function withDraft(
  path: string,
  use: (draft: string, destination: string, existing?: Stats) => Promise<void>,
): Promise<void> {
  let draft: string | undefined;
  // With its one listener gone, the signal ends the process as it would have.
  const abandon = (signal: NodeJS.Signals): void => {
    if (draft) rmSync(draft, { force: true });
    process.kill(process.pid, signal);
  };
  for (const signal of SIGNALS) process.once(signal, abandon);
  try {
    const existing = await replaceable(path);
    const destination = existing?.isFile() ? await realpath(path) : path;
    draft = join(dirname(destination), `.${basename(destination).slice(0, 50)}.${randomUUID()}.tmp`);
    await use(draft, destination, existing);
  } catch (error) {
    throw fileError('write', path, error);
  } finally {
    if (draft) await rm(draft, { force: true }).catch(() => undefined);
    for (const signal of SIGNALS) process.off(signal, abandon);
  }
}

/** What is at an output path now. Renaming over a file needs no right to write it, so that is checked here. */
async function replaceable(path: string): Promise<Stats | undefined> {
  if (path === '') throw new InputError('usage', 'The name of the output file is empty.');
  const existing = await stat(path).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== 'ENOENT') throw error;
    return undefined;
  });
  const refusal = (cause: string): InputError => new InputError('data', `Cannot write ${path}: ${cause}.`);
  if (existing?.isDirectory() || path.endsWith('/')) throw refusal('it is a folder');
  if (existing && !(existing.mode & WRITE_BITS)) throw refusal('it is read-only');
  if (existing) await access(path, constants.W_OK);
  return existing;
}

/** Some network drives give every file one inode, so the size and the time must agree too. */
export function isSameFile(a?: BigIntStats, b?: BigIntStats): boolean {
  return !!a?.isFile() && (['dev', 'ino', 'size', 'mtimeNs'] as const).every((key) => a[key] === b?.[key]);
}

export function statsAt(path: string): Promise<BigIntStats | undefined> {
  return stat(path, { bigint: true }).catch(() => undefined);
}

export function inputRefusal(output: string): InputError {
  return new InputError(
    'usage',
    `${output} is the input file, which is never overwritten. Choose another name.`,
  );
}

/** Refuses an output path that is an input, under any of its names. */
export async function refuseToReplace(input: string, output: string): Promise<void> {
  const [from, to] = await Promise.all([input, output].map(statsAt));
  if (!from?.isFile() || !to) return;
  // A file that is growing differs between two looks, but keeps its path.
  const paths = await Promise.all([input, output].map((path) => realpath(path).catch(() => path)));
  if (isSameFile(from, to) || paths[0] === paths[1]) throw inputRefusal(output);
}
