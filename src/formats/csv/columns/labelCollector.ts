import { sharedFloat64 } from '../../../table/table';
import { detach } from '../cells/labels';
import type { MissingMarks } from '../cells/missing';
import type { Records } from '../records';
import { Collector } from './collector';

/** Gives each different cell text a code. Past `limit` texts, it only counts missing cells. */
export class LabelCollector extends Collector {
  readonly type = 'category';
  /** Cells as written, in order of first appearance, with how often each comes and where it first does. */
  readonly texts: string[] = [];
  readonly counts: number[] = [];
  readonly firstLines: number[] = [];
  overflowed = false;
  missingAfterOverflow = 0;
  private readonly codes = new Map<string, number>();

  constructor(
    position: number,
    private readonly marks: MissingMarks,
    private readonly limit: number,
  ) {
    super(position);
  }

  add({ rows, lines }: Records, offset: number): void {
    const { position, codes, counts, values } = this;
    if (this.overflowed) {
      for (const row of rows) if (row[position].length < 9) this.countIfMissing(row[position]);
      return;
    }
    for (let index = 0; index < rows.length; index++) {
      const cell = rows[index][position];
      const code = codes.get(cell) ?? this.intern(detach(cell), lines[index]);
      counts[code]++;
      values[offset + index] = code;
    }
    if (codes.size > this.limit) {
      this.overflowed = true;
      this.values = sharedFloat64(0);
      codes.clear();
    }
  }

  override reserve(capacity: number, filled: number): void {
    if (!this.overflowed) super.reserve(capacity, filled);
  }

  private intern(text: string, line: number): number {
    const code = this.texts.push(text) - 1;
    this.codes.set(text, code);
    this.counts.push(0);
    this.firstLines.push(line);
    return code;
  }

  private countIfMissing(cell: string): void {
    if ((this.marks.amongLabels(cell.trim()) ?? 'possible') !== 'possible') this.missingAfterOverflow++;
  }
}
