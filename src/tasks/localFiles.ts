import { fstatSync } from 'node:fs';
import { lstat, readFile, stat } from 'node:fs/promises';
import { basename } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { InputError } from '../base/errors';
import { fileError } from '../formats/csv/bytes';
import type { CsvSource } from '../formats/csv/source';
import { readModel } from '../formats/libraries/readModel';
import { checkLimit } from '../formats/libraries/refusals';
import type { Model } from '../model/model';
import { linkBetween, linkedFile } from './dataLink';
import type { Links } from './api/caller';
import { checkWritable, inputRefusal, isSameFile, refuseToReplace, statsAt } from './writeWhole';

export interface Output {
  out?: string;
  force?: boolean;
}

/** A path as a source, with - for standard input. A pipe can be read only once, so it is held in memory. */
export async function sourceAt(path: string, { out }: Output = {}): Promise<CsvSource> {
  const name = path === '-' ? 'standard input' : basename(path);
  if (path !== '-' && (await stat(path).catch(failure('read', path))).isFile()) return { name, path };
  const bytes = await (path === '-' ? buffer(process.stdin) : readFile(path)).catch(failure('read', name));
  if (out !== undefined && (await holds(out, bytes))) throw inputRefusal(out);
  return { name, bytes };
}

/** A pipe does not say which file fills it, but that file has the same bytes. */
async function holds(path: string, bytes: Buffer): Promise<boolean> {
  if (bytes.length === 0 || (await statsAt(path))?.size !== BigInt(bytes.length)) return false;
  return bytes.equals(await readFile(path).catch(failure('read', path)));
}

/** A tree of ours, or another library's model. */
export async function loadModel(path: string): Promise<Model> {
  checkLimit((await stat(path).catch(failure('read', path))).size, 'bytes');
  return readModel(await readFile(path).catch(failure('read', path)));
}

/** Refuses, before any work, an output that would change an input or an existing file, or cannot be written. */
export async function checkOutput({ out, force }: Output, inputs: readonly string[]): Promise<void> {
  const [standardInput, standardOutput] = [0, 1].map((stream) => fstatSync(stream, { bigint: true }));
  for (const input of inputs) {
    const stats = input === '-' ? standardInput : await statsAt(input);
    // With >> the input can still be saved. With > the shell has emptied it already.
    if (isSameFile(stats, standardOutput) && standardOutput.size > 0) throw inputRefusal('Standard output');
  }
  if (out === undefined) return;
  const existing = await statsAt(out);
  if (isSameFile(standardInput, existing)) throw inputRefusal(out);
  for (const input of inputs) await refuseToReplace(input, out);
  await checkWritable(out);
  // A link that leads nowhere would be lost too.
  const isTaken = existing ? existing.isFile() : await lstat(out).then(Boolean, () => false);
  if (isTaken && !force) throw new InputError('usage', `${out} exists. Add --force to replace it.`);
}

/** How a model that is saved there, if anywhere, names its data. */
export function dataPathFrom(modelPath: string | undefined, data: string): string {
  if (modelPath === undefined || data === '-') return basename(data);
  return linkBetween(modelPath, data);
}

/** The files on disk that a model links to. */
export function linksFrom(modelPath: string): Links {
  const pathOf = (link: string): string =>
    link.startsWith('file:') ? fileURLToPath(link) : linkedFile(modelPath, link);
  return {
    stampOf: async (link) => (await statsAt(pathOf(link)))?.mtimeNs.toString(),
    sourceOf: (link) => sourceAt(pathOf(link)),
  };
}

function failure(verb: 'read' | 'write', path: string): (error: unknown) => never {
  return (error) => {
    throw fileError(verb, path, error);
  };
}
