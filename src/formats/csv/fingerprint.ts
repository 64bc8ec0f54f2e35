import { createHash, type Hash } from 'node:crypto';
import { InputError } from '../../base/errors';
import type { Evaluation } from '../../model/evaluation';
import { bytePieces } from './bytes';
import { plainPieces } from './decode';
import type { CsvSource } from './source';

/**
 * If a file is the one that a tree was trained or evaluated on: the SHA-256 of its text, which training records. Line ends and a
 * byte order mark do not count in that. A tree may also hold the hash of the bytes, as they are or were on Windows.
 */
export async function matchTrainingFile(
  source: CsvSource,
  { data, options }: Pick<Evaluation, 'data' | 'options'>,
): Promise<string | undefined> {
  try {
    const ofText = await hashOfText(source, options.encoding);
    if (ofText === data.hash) return ofText;
    const ofBytes = newHash();
    for await (const { bytes } of bytePieces(source)) ofBytes.update(bytes);
    return ofBytes.digest('hex') === data.hash ||
      (await hashOfText(source, options.encoding, '\r\n')) === data.hash
      ? ofText
      : undefined;
  } catch (error) {
    if (error instanceof InputError && error.kind === 'encoding') return undefined;
    throw error;
  }
}

export async function hashOfText(
  source: CsvSource,
  encoding: string | undefined,
  newline = '\n',
): Promise<string> {
  const hash = newHash();
  for await (const { text } of plainPieces(source, encoding))
    hash.update(newline === '\n' ? text : text.replaceAll('\n', newline));
  return hash.digest('hex');
}

export function newHash(): Hash {
  return createHash('sha256');
}
