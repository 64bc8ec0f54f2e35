import { sharedInt32 } from '../../table/table';
import { selectRows, type Slice } from '../grow/slice';

/** Every training row, sorted once for all the trees of a job. It owns the memory that growing reorders. */
export class SortedRows {
  readonly count: number;
  /** Trees on only some of the rows take turns here. Memory of their own would await every thread's collector. */
  private readonly room: Int32Array;

  constructor(private whole: Slice | undefined) {
    this.count = this.slice.count;
    this.room = sharedInt32(this.slice.entries.length);
  }

  /** To read or copy, but never to divide. */
  get slice(): Slice {
    if (!this.whole) throw new Error('The sorted rows were taken by the last tree.');
    return this.whole;
  }

  /** Rows to divide, good until the next call. Taking them all saves a copy, and leaves none. */
  take(rows: Int32Array): Slice {
    const { slice } = this;
    if (rows.length < this.count) return selectRows(slice, rows, this.room);
    this.whole = undefined;
    return slice;
  }
}
