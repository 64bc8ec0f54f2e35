import { setImmediate } from 'node:timers/promises';
import { startJob, type JobInput, type JobName } from '../../engine/parallel/pool';

/** A job on offer to every thread. */
export interface Offer<Name extends JobName = JobName> {
  name: Name;
  input: JobInput<Name>;
  count: number;
  /** In shared memory: the next part that nobody has taken. */
  next: Int32Array;
}

export type PartResult = [part: number, result: unknown];

/** Takes and runs parts until none is left. A thread that comes late simply finds fewer. */
export async function runParts(
  { name, input, count, next }: Offer,
  onResult: (...result: PartResult) => void,
  isHelper: boolean,
): Promise<void> {
  let runPart: ((part: number) => unknown) | undefined;
  for (let part = isHelper ? Atomics.add(next, 0, 1) : 0; part < count; part = Atomics.add(next, 0, 1)) {
    runPart ??= startJob(name, input, isHelper);
    onResult(part, runPart(part));
    // Taking in the helpers' results now, not at the end, lets them work meanwhile.
    if (!isHelper && name === 'subtrees') await setImmediate();
  }
}
