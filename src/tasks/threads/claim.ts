import { startJob, type JobInput, type JobName } from '../../learn/parallel/pool';

/** A job on offer to every thread. */
export interface Offer<Name extends JobName = JobName> {
  name: Name;
  input: JobInput<Name>;
  count: number;
  /** In shared memory: the next part that nobody has taken. */
  next: Int32Array;
}

export type PartResult = [part: number, result: unknown];

/** Runs a first part, then takes others until none is left. A thread that comes late simply finds fewer. */
export function runParts(offer: Offer, first: number, onResult: (...result: PartResult) => void): void {
  if (first >= offer.count) return;
  const runPart = startJob(offer.name, offer.input);
  for (let part = first; part < offer.count; part = claimPart(offer)) onResult(part, runPart(part));
}

export function claimPart({ next }: Offer): number {
  return Atomics.add(next, 0, 1);
}
