import { Occurrences } from '../../../base/wording';
import { readDate } from '../cells/dates';
import { detach, labelKey, tidy, truthOf } from '../cells/labels';
import type { MissingMarks } from '../cells/missing';
import { hasLeadingZero, isCurrency, isMultiplier, isOffScale, readNumber } from '../cells/numbers';
import { PlainNumbers } from '../cells/plainNumbers';
import { provenBy, type Convention } from '../cells/reading';
import type { Records } from '../records';
import { Collector } from './collector';
import { ShortYears } from './shortYears';

const STRAY_TEXTS_KEPT = 5;

/** How to read a column of numbers or dates. */
export interface ValueFormat {
  type: 'number' | 'date';
  convention: Convention;
  /** The unit that cells may carry. Without one, they may carry the first currency that comes. */
  unit?: string;
  /** Whether the file leaves the unit out of the whole column. */
  isBare?: boolean;
  /** Whether true and false stand for 1 and 0. */
  booleans?: boolean;
  /** Whether dates such as 24-03-01 start with the year. */
  yearFirst?: boolean;
}

/** Reads numbers or dates in one format, and gathers the evidence on whether that format is right. */
export class ValueCollector extends Collector {
  readonly type: ValueFormat['type'];
  /** Cells that are neither values nor marks for missing. They are read as missing. */
  readonly strays = new Occurrences();
  readonly strayTexts = new Set<string>();
  /** The marks for missing that came up. */
  readonly marksSeen = new Set<string>();
  readonly shortYears = new ShortYears();
  unit: string | undefined;
  hasTime = false;
  private hasLeadingZeros = false;
  /** The unit that changes a number's scale, so that cells without it are in doubt. */
  private readonly scale: string | undefined;
  private readonly plain: PlainNumbers;
  private readonly otherProofs: [number, number] = [0, 0];
  private otherAmbiguous: string | undefined;

  constructor(
    position: number,
    private readonly marks: MissingMarks,
    readonly format: ValueFormat,
  ) {
    super(position);
    this.type = format.type;
    const { unit, isBare } = format;
    this.scale = !isBare && (unit === '%' || isMultiplier(unit)) ? unit : undefined;
    this.plain = new PlainNumbers(format.convention);
  }

  /** For each convention, how many cells only it can read. */
  get proofs(): [number, number] {
    const proofs: [number, number] = [...this.otherProofs];
    proofs[this.format.convention] += this.plain.proofs;
    return proofs;
  }

  /** A cell whose value depends on the convention. */
  get ambiguous(): string | undefined {
    return this.otherAmbiguous ?? this.plain.ambiguous;
  }

  /** Whether some cell had digits that its number does not keep. */
  get mayBeCodes(): boolean {
    return this.hasLeadingZeros || this.plain.hasLostDigits;
  }

  add({ rows, lines }: Records, offset: number): void {
    const { position, values, plain } = this;
    const mayBePlain = this.type === 'number' && this.scale === undefined;
    for (let index = 0; index < rows.length; index++) {
      const cell = rows[index][position];
      const row = offset + index;
      if (mayBePlain && (plain.store(cell, values, row) || plain.store(cell.trim(), values, row))) continue;
      values[row] = cell === '' ? NaN : this.readCell(tidy(cell), lines[index]);
    }
  }

  override finish(rowCount: number): void {
    super.finish(rowCount);
    const { values } = this;
    for (const mark of this.marks.numbers) {
      for (let row = 0; row < rowCount; row++) if (values[row] === mark) values[row] = NaN;
    }
  }

  /** NaN for a cell that is missing or stray. */
  private readCell(text: string, line: number): number {
    if (this.marks.amongValues(text)) {
      this.marksSeen.add(text);
      return NaN;
    }
    const value = this.valueOfText(text);
    if (Number.isNaN(value)) {
      this.strays.add(line);
      if (this.strayTexts.size < STRAY_TEXTS_KEPT) this.strayTexts.add(detach(text));
    }
    return value;
  }

  private valueOfText(text: string): number {
    if (this.type === 'date') this.shortYears.add(text);
    const reading = this.type === 'number' ? readNumber(text) : readDate(text, this.format.yearFirst);
    if (!reading) return this.format.booleans ? Number(truthOf(labelKey(text))) : NaN;
    if (isOffScale(reading, this.scale)) return NaN;
    if (reading.unit !== undefined) {
      const allowed = this.format.unit ?? this.unit;
      if (allowed === undefined ? !isCurrency(reading.unit) : reading.unit !== allowed) return NaN;
      this.unit = reading.unit;
    }
    const proven = provenBy(reading);
    if (proven !== undefined) this.otherProofs[proven]++;
    else if (reading.values[0] !== reading.values[1]) this.otherAmbiguous ??= text;
    this.hasTime ||= reading.hasTime === true;
    this.hasLeadingZeros ||= hasLeadingZero(text);
    return reading.values[this.format.convention];
  }
}
