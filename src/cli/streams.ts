import { writeFileSync } from 'node:fs';
import { Socket } from 'node:net';
import { pipeline } from 'node:stream/promises';
import type { Warning } from '../base/warning';
import { fileError } from '../formats/csv/bytes';
import { oneLine } from '../present/conditions';
import { writeWhole, type Contents } from '../tasks/writeWhole';

const CLEAR_LINE = '\r\u001B[K';

// Messages are lost if their reader has gone, but the work goes on.
process.stderr.on('error', () => undefined);

/** Sends a result to a file, or else to standard output. A reader that leaves early, as `head` does, is no fault. */
export async function emit(contents: Contents, out?: string): Promise<void> {
  showProgress('');
  if (out !== undefined) return writeWhole(out, contents);
  const pieces = typeof contents === 'string' ? [contents] : contents;
  try {
    // When it is not a pipe or a terminal, process.stdout takes a short write for a whole one.
    if (process.stdout instanceof Socket) await pipeline(pieces, process.stdout);
    else for await (const piece of pieces) writeFileSync(1, piece);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EPIPE') throw fileError('write', 'standard output', error);
  }
}

export function tell(kind: 'error' | 'warning' | 'note', message: string): void {
  showProgress('');
  process.stderr.write(`${kind}: ${oneLine(message)}\n`);
}

export function warn(warnings: readonly Warning[]): void {
  for (const { message } of warnings) tell('warning', message);
}

/** Only a terminal shows progress, on one line that the next output erases. */
export function showProgress(message: string, fraction?: number): void {
  if (!process.stderr.isTTY) return;
  const percent = fraction === undefined ? '' : ` ${Math.round(100 * fraction)}%`;
  process.stderr.write(CLEAR_LINE + oneLine(message) + percent);
}
