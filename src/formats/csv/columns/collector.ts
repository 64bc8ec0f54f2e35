import { sharedFloat64 } from '../../../table/table';
import type { Records } from '../records';

/** Turns one column's cells into numbers, block by block, and notes what it sees on the way. */
export abstract class Collector {
  values = sharedFloat64(0);

  constructor(readonly position: number) {}

  /** Reads the block's cells into `values`, from `offset` on. */
  abstract add(block: Records, offset: number): void;

  /** Makes room for this many rows. Pages that are never written take no memory. */
  reserve(capacity: number, filled: number): void {
    const larger = sharedFloat64(capacity);
    larger.set(this.values.subarray(0, filled));
    this.values = larger;
  }

  finish(rowCount: number): void {
    this.values = this.values.subarray(0, rowCount);
  }
}
