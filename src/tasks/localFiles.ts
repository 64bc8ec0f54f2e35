import { readFile, stat } from 'node:fs/promises';
import { basename, dirname, relative, resolve, sep } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { InputError } from '../base/errors';
import { fileError } from '../formats/csv/bytes';
import type { CsvSource } from '../formats/csv/source';
import { parseModel } from '../model/file';
import type { Model } from '../model/schema';
import { refuseToReplace } from './writeWhole';

export interface Output {
  out?: string;
  force?: boolean;
}

/** A path as a source, with - for standard input. A pipe can be read only once, so it is held in memory. */
export async function sourceAt(path: string): Promise<CsvSource> {
  if (path === '-') return { name: 'standard input', bytes: await buffer(process.stdin) };
  const name = basename(path);
  const stats = await stat(path).catch(failure('read', path));
  return stats.isFile() ? { name, path } : { name, bytes: await readFile(path).catch(failure('read', path)) };
}

export async function loadModel(path: string): Promise<Model> {
  return parseModel(new TextDecoder().decode(await readFile(path).catch(failure('read', path))));
}

/** Refuses, before any work, an output that would replace an input or an existing file, or that has no folder. */
export async function checkOutput({ out, force }: Output, inputs: readonly string[]): Promise<void> {
  if (out === undefined) return;
  for (const input of inputs) await refuseToReplace(input, out);
  const existing = await stat(out).catch(() => undefined);
  if (existing?.isFile() && !force)
    throw new InputError('usage', `${out} exists. Add --force to replace it.`);
  await stat(dirname(out)).catch(failure('write', out));
}

/** The data's path from the model's folder, with forward slashes. */
export function dataPathFrom(modelPath: string | undefined, data: string): string {
  if (modelPath === undefined || data === '-') return basename(data);
  return relative(dirname(resolve(modelPath)), resolve(data)).replaceAll(sep, '/');
}

function failure(verb: 'read' | 'write', path: string): (error: unknown) => never {
  return (error) => {
    throw fileError(verb, path, error);
  };
}
