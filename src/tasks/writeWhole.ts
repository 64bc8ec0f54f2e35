import { randomUUID } from 'node:crypto';
import { rmSync } from 'node:fs';
import { realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { InputError } from '../base/errors';
import { fileError } from '../formats/csv/bytes';

export type Contents = string | Iterable<string> | AsyncIterable<string | Uint8Array>;

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Writes beside the file and then takes its place, so that a failure leaves the file as it was. */
export async function writeWhole(path: string, contents: Contents): Promise<void> {
  const existing = await stat(path).catch(() => undefined);
  const destination = existing?.isFile() ? await realpath(path) : path;
  const draft = join(dirname(destination), `.${basename(destination).slice(0, 50)}.${randomUUID()}.tmp`);
  // With its one listener gone, the signal ends the process as it would have.
  const abandon = (signal: NodeJS.Signals): void => {
    rmSync(draft, { force: true });
    process.kill(process.pid, signal);
  };
  for (const signal of SIGNALS) process.once(signal, abandon);
  try {
    // A device or a pipe must be written to, never replaced.
    if (existing && !existing.isFile()) return await writeFile(path, contents);
    await writeFile(draft, contents, { flag: 'wx', mode: existing?.mode });
    await rename(draft, destination);
  } catch (error) {
    await rm(draft, { force: true }).catch(() => undefined);
    throw fileError('write', path, error);
  } finally {
    for (const signal of SIGNALS) process.off(signal, abandon);
  }
}

/** Refuses an output path that is an input, under any of its names. */
export async function refuseToReplace(input: string, output: string): Promise<void> {
  const [from, to] = await Promise.all(
    [input, output].map((path) => stat(path, { bigint: true }).catch(() => undefined)),
  );
  if (from?.isFile() && from.ino === to?.ino && from.dev === to.dev) {
    throw new InputError(
      'usage',
      `${output} is the input file, which is never overwritten. Choose another name.`,
    );
  }
}
