import { Occurrences } from '../../base/wording';
import { cellReader, conventionOf, parserOf, type CellReader } from '../cellReader';
import { detach, hashOfLabel } from '../cells/labels';
import { certaintyOf, numbersAmong } from '../cells/missing';
import { isMultiplier } from '../cells/numbers';
import { isAmbiguous, provenBy, type Parsed } from '../cells/parsed';
import { PlainNumbers } from '../cells/plainNumbers';
import type { Reading } from '../reading';
import { distinctValues } from '../statistics';
import { sharedFloat64 } from '../table';
import type { Records } from '../textTable';
import { SOME_VALUES, type CellCounts } from './clues';

const STRAYS_QUOTED = 3;
const STRAYS_TALLIED = 1000;

/** Cells that are neither values nor marks for missing. They are read as missing. */
export class Strays extends Occurrences {
  readonly examples = new Set<string>();

  note(cell: string, line: number): number {
    this.add(line);
    if (this.examples.size < STRAYS_QUOTED) this.examples.add(detach(cell.trim()));
    return NaN;
  }
}

/** Takes in one column's cells, block by block. */
export abstract class Collector {
  values = sharedFloat64(0);
  readonly strays = new Strays();

  constructor(readonly position: number) {}

  /** Reads the block's cells into `values`, from `offset` on. */
  abstract add(block: Records, offset: number): void;

  /** The evidence on how the column should be read. */
  abstract tally(): CellCounts;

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

/** Gives each different text a code, to be read once all are known. Past `limit` texts, it keeps only hashes. */
export class TextCollector extends Collector {
  /** Cells as written, in order of first appearance, with how often each comes and where it first does. */
  readonly texts: string[] = [];
  readonly counts: number[] = [];
  readonly firstLines: number[] = [];
  overflowed = false;
  private readonly codes = new Map<string, number>();

  constructor(
    position: number,
    private readonly limit: number,
  ) {
    super(position);
  }

  add({ rows, lines }: Records, offset: number): void {
    const { position, codes, counts, values } = this;
    if (this.overflowed) {
      for (let index = 0; index < rows.length; index++)
        values[offset + index] = hashOfLabel(rows[index][position]);
      return;
    }
    for (let index = 0; index < rows.length; index++) {
      const cell = rows[index][position];
      const code = codes.get(cell) ?? this.intern(detach(cell), lines[index]);
      counts[code]++;
      values[offset + index] = code;
    }
    if (codes.size <= this.limit) return;
    this.overflowed = true;
    codes.clear();
    for (let row = 0; row < offset + rows.length; row++) values[row] = hashOfLabel(this.texts[values[row]]);
  }

  tally(): CellCounts {
    return { cells: this.texts.map((text, code) => [text, this.counts[code]]), isWhole: !this.overflowed };
  }

  /** Puts each text's value in the place of its code. */
  decode(read: CellReader, lines: Uint32Array): void {
    const { texts, values, strays } = this;
    const valueOf = texts.map((text) => read(text));
    for (let row = 0; row < values.length; row++) {
      const code = values[row];
      values[row] = valueOf[code] ?? strays.note(texts[code], lines[row]);
    }
  }

  private intern(text: string, line: number): number {
    const code = this.texts.push(text) - 1;
    this.codes.set(text, code);
    this.counts.push(0);
    this.firstLines.push(line);
    return code;
  }
}

/** Reads numbers or dates as they come. As evidence, it keeps one cell to stand for all that are written like it. */
export class ValueCollector extends Collector {
  private readonly read: CellReader;
  private readonly plain?: PlainNumbers;
  private readonly shapes = new Map<string | number, [text: string, count: number]>();
  private strayShapes = 0;
  private unplainCells = 0;
  private hasUnplainValues = false;

  constructor(
    position: number,
    readonly reading: Reading,
  ) {
    super(position);
    const { type, notation, unit, steps } = reading;
    if (type === 'number' && !notation && !steps && unit !== '%' && !isMultiplier(unit))
      this.plain = new PlainNumbers(conventionOf(reading) ?? 0);
    const parse = parserOf(reading);
    this.read = cellReader(reading, (text) => this.witness(text, parse(text)));
  }

  add({ rows, lines }: Records, offset: number): void {
    const { position, values, plain } = this;
    for (let index = 0; index < rows.length; index++) {
      const cell = rows[index][position];
      const row = offset + index;
      if (plain && (plain.store(cell, values, row) || plain.store(cell.trim(), values, row))) continue;
      this.unplainCells++;
      values[row] = cell === '' ? NaN : (this.read(cell) ?? this.strays.note(cell, lines[index]));
    }
  }

  override finish(rowCount: number): void {
    super.finish(rowCount);
    const { values } = this;
    for (const mark of numbersAmong(this.reading.missingMarks)) {
      for (let row = 0; row < rowCount; row++) if (values[row] === mark) values[row] = NaN;
    }
  }

  tally(): CellCounts {
    const plain = this.plain?.examples(this.values.length - this.unplainCells) ?? [];
    return { cells: [...plain, ...this.shapes.values()], isWhole: false };
  }

  /** Whether the column has so few values that its exact texts may show it to be something else. */
  get needsTexts(): boolean {
    const { plain, values } = this;
    if (plain?.hasLostDigits) return true;
    const isOdd = this.hasUnplainValues || plain?.mayBeVersions || this.unplainCells === values.length;
    return isOdd && distinctValues(values, SOME_VALUES + 1).length <= SOME_VALUES;
  }

  private witness(text: string, parsed: Parsed | undefined): Parsed | undefined {
    let shape = parsed ? shapeOf(text, parsed, this.reading) : text;
    if (!parsed && !this.shapes.has(text) && this.strayShapes++ > STRAYS_TALLIED) shape = -1;
    const known = this.shapes.get(shape);
    if (known) known[1]++;
    else {
      this.shapes.set(typeof shape === 'string' ? detach(shape) : shape, [detach(text), 1]);
      this.hasUnplainValues ||= certaintyOf(text) === undefined;
    }
    return parsed;
  }
}

/** Everything about a cell that `cluesIn` looks at. */
function shapeOf(text: string, parsed: Parsed, reading: Reading): string | number {
  const { unit, form, hasTime, shortYear, values } = parsed;
  const signs =
    +isAmbiguous(parsed) +
    2 * +(hasTime === true) +
    4 * +(unit === undefined) +
    8 * +(Math.abs(values[0]) < 1);
  const shape = signs + 16 * (provenBy(parsed) ?? 2);
  if (shortYear !== undefined) return `\0${shape} ${shortYear} ${text.slice(0, 8)}`;
  return form || (unit ?? reading.unit) !== reading.unit ? `\0${shape} ${form} ${unit}` : shape;
}
