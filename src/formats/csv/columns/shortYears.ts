import { readDate } from '../cells/dates';
import { detach } from '../cells/labels';

const THREE_PAIRS = /^(\d\d)([-/.])\d\d\2(\d\d)(?!\d)/;

/** Gathers the evidence on whether a column's dates such as 24-03-01 start with the year. */
export class ShortYears {
  /** The first such date. */
  example?: string;
  private isRuledOut = false;
  private readonly seen = new Set<string>();
  private readonly firsts = new Set<string>();
  private readonly lasts = new Set<string>();
  private areMonthEdges = true;

  add(cell: string): void {
    const match = THREE_PAIRS.exec(cell);
    if (!match || this.seen.has(match[0])) return;
    const [date, first, , last] = match;
    this.seen.add(detach(date));
    this.example ??= detach(cell);
    const time = readDate(date, true)?.values[0];
    if (time === undefined) {
      this.isRuledOut ||= readDate(date) !== undefined;
      return;
    }
    this.firsts.add(first);
    this.lasts.add(last);
    this.areMonthEdges &&= last === '01' || isLastOfMonth(new Date(time));
  }

  /** Whether the last part acts as a day would: it varies more than the first, or marks each month. */
  get mayComeFirst(): boolean {
    const { firsts, lasts, example = '' } = this;
    if (this.isRuledOut || lasts.size === 0) return false;
    // Where the cells cannot tell, dashes suggest the ISO order.
    return (
      this.areMonthEdges || lasts.size > firsts.size || (lasts.size === firsts.size && example[2] === '-')
    );
  }
}

function isLastOfMonth(date: Date): boolean {
  date.setUTCDate(date.getUTCDate() + 1);
  return date.getUTCDate() === 1;
}
