import { createHash, type Hash } from 'node:crypto';
import { InputError } from '../../base/errors';
import type { Training } from '../../model/training';
import { bytePieces } from './bytes';
import { plainPieces } from './decode';
import type { CsvSource } from './source';

/**
 * If a file is the one that a tree was trained on: the SHA-256 of its text, which training records. Line ends and a
 * byte order mark do not count in that. A tree may also hold the hash of the bytes, as they are or were on Windows.
 */
export async function matchTrainingFile(
  source: CsvSource,
  { data, options }: Training,
): Promise<string | undefined> {
  const hashOfText = async (newline: string): Promise<string> => {
    const hash = newHash();
    for await (const { text } of plainPieces(source, options.encoding))
      hash.update(newline === '\n' ? text : text.replaceAll('\n', newline));
    return hash.digest('hex');
  };
  try {
    const ofText = await hashOfText('\n');
    if (ofText === data.hash) return ofText;
    const ofBytes = newHash();
    for await (const { bytes } of bytePieces(source)) ofBytes.update(bytes);
    return ofBytes.digest('hex') === data.hash || (await hashOfText('\r\n')) === data.hash
      ? ofText
      : undefined;
  } catch (error) {
    if (error instanceof InputError && error.kind === 'encoding') return undefined;
    throw error;
  }
}

export function newHash(): Hash {
  return createHash('sha256');
}
