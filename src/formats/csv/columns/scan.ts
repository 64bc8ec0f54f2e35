import type { Hash } from 'node:crypto';
import { InputError } from '../../../base/errors';
import type { Warning } from '../../../base/warning';
import { countOf } from '../../../base/wording';
import { DataRows } from '../dataRows';
import { noRows, type CsvFile } from '../layout/open';
import { LIMITS } from '../limits';
import type { OnProgress } from '../source';
import type { Collector } from './collector';

const SPARE_ROOM = 1.1;

export interface Scan {
  /** The line on which each row starts. */
  lines: Uint32Array;
  warnings: Warning[];
}

/** Feeds every row of data to the collectors. */
export async function scan(
  file: CsvFile,
  collectors: readonly Collector[],
  onProgress?: OnProgress,
  hash?: Hash,
): Promise<Scan> {
  const dataRows = new DataRows(file);
  const mostRows = Math.floor(LIMITS.cells / Math.max(1, collectors.length));
  let lines = new Uint32Array(0);
  let count = 0;
  let reported = 0;
  for await (const block of dataRows.blocks(hash)) {
    const needed = count + block.rows.length;
    if (needed > mostRows) {
      throw new InputError(
        'data',
        `${file.source.name} has more than the limit of ${countOf(LIMITS.cells, 'cell')}.`,
      );
    }
    if (needed > lines.length) {
      // The share of the file read so far foretells the row count, so columns are seldom copied.
      const capacity = Math.min(mostRows, Math.ceil(((needed + 2) / block.fraction) * SPARE_ROOM));
      for (const collector of collectors) collector.reserve(capacity, count);
      const longer = new Uint32Array(capacity);
      longer.set(lines.subarray(0, count));
      lines = longer;
    }
    lines.set(block.lines, count);
    for (const collector of collectors) collector.add(block, count);
    count = needed;
    if (block.fraction >= reported + 0.01) onProgress?.((reported = block.fraction));
  }
  if (count === 0) throw noRows(file.source);
  for (const collector of collectors) collector.finish(count);
  return { lines: lines.subarray(0, count), warnings: dataRows.warnings() };
}
