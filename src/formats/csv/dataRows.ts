import type { Hash } from 'node:crypto';
import { InputError } from '../../base/errors';
import type { Warning } from '../../base/warning';
import { countOf, Occurrences } from '../../base/wording';
import { tidy } from './cells/labels';
import { readNumber } from './cells/numbers';
import { textPieces } from './decode';
import { isFiller, type CsvFile } from './layout/open';
import { recordBlocks, type Block } from './records';

/** Enough for a total and the averages under it. */
const ROWS_HELD = 3;
const AVERAGE = /^(?:average|avg|mean|median):?$/i;
const DOS_END_OF_FILE = '\x1A';
const TOTAL = /^(?:grand totals?|totals?|sum|summe|gesamt|totale?|totaal):?$/i;

/** One pass over a file's rows of data, without the gaps, notes and repeated headers among them. */
export class DataRows {
  private readonly notData = new Occurrences();
  private readonly short = new Occurrences();
  private readonly outside = new Occurrences();
  private readonly blank = new Occurrences();
  /** The lines of blank rows to keep that have not yet been given their place. */
  private readonly waiting: number[] = [];
  private readonly width: number;

  constructor(private readonly file: CsvFile) {
    this.width = file.names.length;
  }

  /** Every row has one cell for each column. */
  async *blocks(hash?: Hash): AsyncGenerator<Block> {
    const { source, options, dialect, dataLine, bodyLine, keepsBlankRows } = this.file;
    const start = keepsBlankRows ? bodyLine : dataLine;
    const pieces = textPieces(source, options.encoding, hash);
    // The latest rows are held back, because what follows can show that they are titles or totals.
    let held: Block = { rows: [], lines: [], arePlain: true, fraction: 1 };
    for await (const block of recordBlocks(pieces, source.name, dialect.delimiter, () => start)) {
      const kept = { ...held, arePlain: held.arePlain && block.arePlain, fraction: block.fraction };
      block.rows.forEach((row, index) => this.sift(row, block.lines[index], kept));
      const arePlain = kept.rows.length >= 2 * ROWS_HELD ? block.arePlain : kept.arePlain;
      held = {
        rows: kept.rows.splice(-ROWS_HELD),
        lines: kept.lines.splice(-ROWS_HELD),
        arePlain,
        fraction: 1,
      };
      if (kept.rows.length > 0) yield this.withBlankRows(kept, kept.lines[kept.lines.length - 1]);
    }
    this.dropTotals(held);
    // Spreadsheets leave rows of delimiters below a table, but a lone column has no other way to end in a gap.
    const last = this.withBlankRows(held, this.width === 1 ? Infinity : (held.lines.at(-1) ?? 0));
    if (last.rows.length > 0) yield last;
  }

  /** What was odd about the rows, once they have all been read. */
  warnings(): Warning[] {
    const { notData, short, outside, blank } = this;
    return [
      ...notData.report(
        'skipped-lines',
        `Skipped ${notData.where}: a note, a repeated header or a total, not data.`,
      ),
      ...short.report(
        'short-rows',
        `Fewer than ${this.width} cells on ${short.where}. The cells at the end are taken as missing.`,
      ),
      ...outside.report(
        'outside-table',
        `Ignored cells to the right of the last named column, on ${outside.where}.`,
      ),
      ...blank.report(
        'blank-rows',
        `Every cell is empty on ${blank.where}. The values are taken as missing.`,
      ),
    ];
  }

  private sift(row: string[], line: number, kept: Block): void {
    const first = row.findIndex(isFilled);
    if (first < 0 || (first >= this.width && row.every(isFiller))) {
      if (this.file.keepsBlankRows && row.length >= this.width) this.waiting.push(line);
    } else if (this.repeatsHeader(row, first)) {
      const above = kept.rows.at(-1);
      if (above && this.width > 2 && isLoneCell(above)) {
        kept.rows.pop();
        this.notData.add(kept.lines.pop() ?? line);
      }
      this.notData.add(line);
    } else if (this.isNote(row)) {
      this.notData.add(line);
    } else {
      if (row.length !== this.width) this.fitToWidth(row, line);
      kept.rows.push(row);
      kept.lines.push(line);
    }
  }

  /** Puts back the blank rows above a line. They wait until now so that they hide no title or total. */
  private withBlankRows(block: Block, before: number): Block {
    const later = this.waiting.findIndex((line) => line > before);
    const blanks = this.waiting.splice(0, later < 0 ? Infinity : later);
    if (blanks.length === 0) return block;
    for (const line of blanks) this.blank.add(line);
    const filled = new Map(block.lines.map((line, index) => [line, block.rows[index]]));
    const empty = new Array<string>(this.width).fill('');
    const lines = [...block.lines, ...blanks].sort((a, b) => a - b);
    return { ...block, lines, rows: lines.map((line) => filled.get(line) ?? empty) };
  }

  private repeatsHeader(row: string[], first: number): boolean {
    const cells = this.file.header?.cells;
    if (!cells || this.width < 2 || row[first].trim() !== cells[first]) return false;
    return cells.every((cell, column) => tidy(row[column] ?? '') === cell);
  }

  private isNote(row: string[]): boolean {
    const { width } = this;
    if (row.length < width && row[0].startsWith('#')) return true;
    if (!isLoneCell(row)) return false;
    const text = row[0].trim();
    if (row.length === 1 && (text === '```' || text === DOS_END_OF_FILE)) return true;
    return width > 2 && (row.length === 1 ? !readNumber(text) : this.file.profile.isMisfit(text, 0));
  }

  private fitToWidth(row: string[], line: number): void {
    const { length } = row;
    if (length < this.width) {
      this.short.add(line);
      while (row.length < this.width) row.push('');
    } else if (!row.splice(this.width).every(isFiller)) {
      const { source, fullWidth, header, dialect } = this.file;
      if (length > fullWidth) {
        throw new InputError(
          'data',
          `Line ${line} of ${source.name} has ${countOf(length, 'cell')}, but ` +
            `${header ? 'the header has' : 'other rows have'} ${fullWidth}. ` +
            `Put quotes around any cell that holds ${JSON.stringify(dialect.delimiter)}.`,
        );
      }
      this.outside.add(line);
    }
  }

  private dropTotals({ rows, lines }: Block): void {
    const last = rows.findLastIndex((row) => !row.some((cell) => AVERAGE.test(cell.trim())));
    if (last < 0 || !this.isTotal(rows[last])) return;
    rows.length = last;
    for (const line of lines.splice(last)) this.notData.add(line);
  }

  /** "Total" can also be an ordinary label, but then it comes up earlier in its column. */
  private isTotal(row: string[]): boolean {
    const column = row.findIndex((cell) => TOTAL.test(cell.trim()));
    if (column < 0 || this.width < 2) return false;
    const { sample } = this.file;
    const isFirstWord = row.slice(0, column).every((cell) => !isFilled(cell) || readNumber(cell.trim()));
    return (
      isFirstWord && sample.length > 2 && sample.filter((other) => TOTAL.test(other[column])).length <= 1
    );
  }
}

function isFilled(cell: string): boolean {
  return cell.trim() !== '';
}

function isLoneCell(row: string[]): boolean {
  return row.findLastIndex(isFilled) === 0;
}
