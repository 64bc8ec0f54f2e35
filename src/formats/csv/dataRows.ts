import type { Hash } from 'node:crypto';
import { sum } from '../../base/arrays';
import { InputError } from '../../base/errors';
import type { Warning } from '../../base/warning';
import { countOf, Occurrences } from '../../base/wording';
import { tidy } from '../../table/cells/labels';
import { saysNoValue } from '../../table/cells/missing';
import { readNumber } from '../../table/cells/numbers';
import type { TextTable } from '../../table/textTable';
import { plainPieces } from './decode';
import { isFiller, type CsvFile } from './layout/open';
import { recordBlocks, type Block } from './records';

/** Enough for a total and the averages under it. */
const ROWS_HELD = 3;
const AVERAGE = /^(?:average|avg|mean|median):?$/i;
/** The end of a code fence, and of a DOS file. */
const END_MARKS = ['```', '\x1A'];
const TOTAL = /^(?:grand totals?|totals?|sum|summe|gesamt|totale?|totaal):?$/i;
const SENTENCE = /: |^\*|(?: \S+){3}/;

/**
 * A file's rows of data, each with a cell for each column. For training, the notes, totals and repeated headers among
 * them are skipped. Predictions must line up with the file, so with `keepsEveryRow` they stay, and are in `notData`.
 */
export class DataRows implements TextTable {
  readonly name: string;
  readonly names: string[];
  readonly sample: string[][];
  readonly startsUnnamed: boolean;
  readonly customaryDecimal: TextTable['customaryDecimal'];
  /** By line, why a row that was kept is not data. */
  readonly notData = new Map<number, string>();
  private readonly width: number;
  private found = oddities();
  /** The lines of the latest rows, if they are all empty. */
  private emptyRun: number[] = [];

  /** The first pass feeds the file to `hash`. */
  constructor(
    private readonly file: CsvFile,
    private readonly how: { keepsEveryRow?: boolean; hash?: Hash } = {},
  ) {
    const { delimiter } = file.dialect;
    [this.name, this.names, this.sample] = [file.source.name, file.names, file.sample];
    this.width = file.names.length;
    this.startsUnnamed = file.header?.cells[0] === '';
    // Files have semicolons because their commas are decimal marks.
    this.customaryDecimal = delimiter === ',' ? 'point' : delimiter === ';' ? 'comma' : undefined;
  }

  /** The rows to be typed, in which those that are not data are empty. */
  async *blocks(): AsyncGenerator<Block> {
    const empty = this.names.map(() => '');
    for await (const block of this.asWritten()) {
      const { rows, lines } = block;
      yield this.notData.size === 0
        ? block
        : { ...block, rows: rows.map((row, at) => (this.notData.has(lines[at]) ? empty : row)) };
    }
  }

  async *asWritten(): AsyncGenerator<Block> {
    const { source, options, dialect, dataLine, bodyLine } = this.file;
    const start = this.how.keepsEveryRow ? bodyLine : dataLine;
    const pieces = plainPieces(source, options.encoding, this.how.hash);
    [this.how.hash, this.found, this.emptyRun] = [undefined, oddities(), []];
    // The latest rows are held back, because what follows can show that they are titles or totals.
    let held: Block = { rows: [], lines: [], arePlain: true, fraction: 1 };
    for await (const block of recordBlocks(pieces, source.name, dialect.delimiter, () => start)) {
      const kept = { ...held, arePlain: held.arePlain && block.arePlain, fraction: block.fraction };
      block.rows.forEach((row, index) => this.sift(row, block.lines[index], kept));
      const arePlain =
        kept.rows.length >= 2 * ROWS_HELD && this.notData.size === 0 ? block.arePlain : kept.arePlain;
      held = {
        rows: kept.rows.splice(-ROWS_HELD),
        lines: kept.lines.splice(-ROWS_HELD),
        arePlain,
        fraction: 1,
      };
      if (kept.rows.length > 0) yield kept;
    }
    // Spreadsheets leave rows of delimiters below a table, but a lone column has no other way to end in a gap.
    for (const line of this.emptyRun.splice(0)) {
      if (this.width === 1) this.found.blank.add(line);
      else this.notData.set(line, 'It is an empty row below the table.');
    }
    if (!options.allRows) this.setTotalsAside(held);
    if (held.rows.length > 0) yield held;
  }

  /** What was odd about the rows, once they have all been read. */
  warnings(): Warning[] {
    const { skipped, short, outside, blank } = this.found;
    const unpredicted = new Occurrences([...this.notData.keys()].sort((a, b) => a - b));
    return [
      ...skipped.report(
        'skipped-lines',
        `Skipped ${skipped.where}: a note, a repeated header or a total. If it is data, set Every row is data (--all-rows).`,
      ),
      ...unpredicted.report(
        'not-data',
        `No prediction for ${unpredicted.where}. ${this.notData.get(unpredicted.lines[0])}`,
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
    const { file, width, emptyRun } = this;
    const first = row.findIndex(isFilled);
    if (row.length === 1 && END_MARKS.includes(row[0].trim())) return;
    if (first < 0 || (first >= width && row.every(isFiller))) {
      if (!this.how.keepsEveryRow || row.length < width) return;
      emptyRun.push(line);
    } else {
      if (emptyRun.length > 0) for (const blank of emptyRun.splice(0)) this.found.blank.add(blank);
      if (line < file.dataLine) this.notData.set(line, 'It is units or more of the header.');
      else if (!file.options.allRows && this.repeatsHeader(row, first)) {
        const above = kept.rows.length - 1;
        if (above >= 0 && width > 2 && isLoneCell(kept.rows[above]))
          this.setAside(kept, above, 'It is a title.');
        if (this.skips(line, 'It repeats the header.')) return;
      } else if (!file.options.allRows && this.isNote(row) && this.skips(line, 'It is a note.')) return;
    }
    if (row.length !== width) this.fitToWidth(row, line, kept);
    kept.rows.push(row);
    kept.lines.push(line);
  }

  /** Notes that a line is not data, and says whether it is to be left out. */
  private skips(line: number, reason: string): boolean {
    if (this.how.keepsEveryRow) this.notData.set(line, reason);
    else this.found.skipped.add(line);
    return !this.how.keepsEveryRow;
  }

  /** The same, for the rows of a block from one on. */
  private setAside({ rows, lines }: Block, from: number, reason: string): void {
    if (lines.slice(from).filter((line) => this.skips(line, reason)).length > 0)
      rows.length = lines.length = from;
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
    if (width <= 2 || saysNoValue(text)) return false;
    // A name alone on its line is a row to predict.
    const isText = this.how.keepsEveryRow ? SENTENCE.test(text) : !readNumber(text);
    const { profile, sample } = this.file;
    if (profile.isMisfit(text, 0)) return true;
    return row.length === 1 && isText && !sample.some((other) => other.length > 1 && other[0] === text);
  }

  private fitToWidth(row: string[], line: number, block: Block): void {
    const { width } = this;
    const { length } = row;
    if (length < width) {
      if (!this.notData.has(line)) this.found.short.add(line);
      while (row.length < width) row.push('');
      return;
    }
    const extra = row.splice(width);
    if (extra.every(isFiller)) return;
    const { fullWidth, header, dialect } = this.file;
    if (length <= fullWidth) return this.found.outside.add(line);
    const fault =
      `has ${countOf(length, 'cell')}, but ${header ? 'the header has' : 'other rows have'} ${fullWidth}. ` +
      `Put quotes around any cell that holds ${JSON.stringify(dialect.delimiter[0])}.`;
    if (!this.how.keepsEveryRow) throw new InputError('data', `Line ${line} of ${this.name} ${fault}`);
    this.notData.set(line, `It ${fault}`);
    row[width - 1] = [row[width - 1], ...extra].join(dialect.delimiter[0]);
    block.arePlain = false;
  }

  private setTotalsAside(held: Block): void {
    const last = held.rows.findLastIndex(
      (row) => row.some(isFilled) && !row.some((cell) => AVERAGE.test(cell.trim())),
    );
    if (last >= 0 && this.isTotal(held.rows[last])) this.setAside(held, last, 'It is a total.');
  }

  /** "Total" is also a company and a label. So it must stand where a value should, or beside the sum of a column. */
  private isTotal(row: string[]): boolean {
    const { sample, profile, isSampleWhole } = this.file;
    const label = row.findIndex((cell) => TOTAL.test(cell.trim()));
    if (label < 0 || this.width < 2) return false;
    const end = sample.findIndex((other) => TOTAL.test(other[label]));
    const above = end < 0 ? sample : sample.slice(0, end);
    if (above.length < 2 || sample.filter((other) => TOTAL.test(other[label])).length > 1) return false;
    const isSum = (cell: string, column: number, convention: number): boolean => {
      const valueOf = (text = ''): number => readNumber(tidy(text))?.values[convention] ?? NaN;
      const [total, expected] = [valueOf(cell), sum(above.map((other) => valueOf(other[column]) || 0))];
      return isSampleWhole
        ? Math.abs(total - expected) < 0.01 * Math.abs(expected)
        : expected > 0 && total > 0.99 * expected;
    };
    return (
      profile.isMisfit(row[label].trim(), label) ||
      row.some((cell, column) => isSum(cell, column, 0) || isSum(cell, column, 1))
    );
  }
}

function oddities(): Record<'skipped' | 'short' | 'outside' | 'blank', Occurrences> {
  return {
    skipped: new Occurrences(),
    short: new Occurrences(),
    outside: new Occurrences(),
    blank: new Occurrences(),
  };
}

function isFilled(cell: string): boolean {
  return cell.trim() !== '';
}

function isLoneCell(row: string[]): boolean {
  return row.findLastIndex(isFilled) === 0;
}
