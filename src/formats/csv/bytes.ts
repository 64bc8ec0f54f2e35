import { open } from 'node:fs/promises';
import { InputError } from '../../base/errors';
import { LIMITS } from '../../table/textTable';
import type { CsvSource } from './source';

/** Small enough that a piece's cells die young, which makes them cheap to collect. */
const PIECE = 1 << 16;
const READ = 1 << 20;

const CAUSES = new Map([
  ['ENOENT', 'there is no such file or folder'],
  ['EISDIR', 'it is a folder'],
  ['EACCES', 'permission is denied'],
  ['EPERM', 'permission is denied'],
  ['EROFS', 'the file system is read-only'],
  ['ENOSPC', 'the disk is full'],
  ['EDQUOT', 'the disk quota is used up'],
  ['EFBIG', 'the file has reached the largest size allowed'],
  ['ENOTDIR', 'a part of its path is not a folder'],
  ['ENAMETOOLONG', 'its name is too long'],
]);

/** A failure of the file system as a message for the user. Any other error is returned as it is. */
export function fileError(verb: 'read' | 'write', name: string, error: unknown): unknown {
  const { code = '', syscall, message } = error as NodeJS.ErrnoException;
  return syscall ? new InputError('data', `Cannot ${verb} ${name}: ${CAUSES.get(code) ?? message}.`) : error;
}

export interface BytePiece {
  /** Valid until the next piece is asked for. */
  bytes: Buffer;
  /** The share of the file read so far. */
  fraction: number;
}

/** A source's bytes in order. Unsaved text counts as UTF-8. */
export async function* bytePieces(source: CsvSource): AsyncGenerator<BytePiece> {
  if ('path' in source) {
    try {
      yield* filePieces(source.path, source.name);
    } catch (error) {
      throw fileError('read', source.name, error);
    }
  } else {
    const bytes =
      'text' in source
        ? Buffer.from(source.text)
        : Buffer.from(source.bytes.buffer, source.bytes.byteOffset, source.bytes.length);
    yield* cut(bytes, 0, bytes.length);
  }
}

async function* filePieces(path: string, name: string): AsyncGenerator<BytePiece> {
  const file = await open(path);
  try {
    const { size } = await file.stat();
    if (size > LIMITS.bytes) {
      throw new InputError('data', `${name} is larger than the limit of ${LIMITS.bytes / 1e9} GB.`);
    }
    const buffer = Buffer.allocUnsafe(READ);
    for (let offset = 0; ;) {
      const { bytesRead } = await file.read(buffer, 0, READ, offset);
      if (bytesRead === 0) return;
      yield* cut(buffer.subarray(0, bytesRead), offset, size);
      offset += bytesRead;
    }
  } finally {
    await file.close();
  }
}

function* cut(bytes: Buffer, offset: number, size: number): Generator<BytePiece> {
  for (let start = 0; start < bytes.length; start += PIECE) {
    const piece = bytes.subarray(start, start + PIECE);
    yield { bytes: piece, fraction: Math.min(1, (offset + start + piece.length) / size) };
  }
}
