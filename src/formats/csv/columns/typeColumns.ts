import { createHash } from 'node:crypto';
import type { CsvFile } from '../layout/open';
import { LIMITS } from '../limits';
import type { OnProgress } from '../source';
import {
  appearance,
  classify,
  FEW_VALUES,
  knownCells,
  mostlyFits,
  tallyColumn,
  type Tally,
} from './classify';
import type { Conventions } from './conventions';
import { LabelCollector } from './labelCollector';
import { scan, type Scan } from './scan';
import { countKnown, distinctValues } from './statistics';
import { ValueCollector } from './valueCollector';

export type TypedColumn = LabelCollector | ValueCollector;

/** What the user's options ask of a column. */
export interface Demand {
  type?: 'number' | 'category';
  /** Keep its labels, however many there are. */
  keep: boolean;
  /** Among a few numbers, a word is a class of its own and not a slip. */
  isTarget: boolean;
}

/**
 * Reads every column as the type that its first rows suggest, then reads again any whose whole
 * contents say otherwise. A regular file is read once.
 */
export async function typeColumns(
  file: CsvFile,
  conventions: Conventions,
  demands: readonly Demand[],
  onProgress?: OnProgress,
): Promise<Scan & { columns: TypedColumn[]; hash: string }> {
  const typer = new Typer(file, conventions, demands);
  const columns = demands.map((_, position) => typer.firstTry(position));
  const hash = createHash('sha256');
  const result = await scan(file, columns, onProgress, hash);
  for (;;) {
    conventions.learn(columns.filter((column) => column instanceof ValueCollector));
    const again = columns.flatMap((column) => typer.retry(column) ?? []);
    if (again.length === 0) return { ...result, columns, hash: hash.digest('hex') };
    for (const column of again) columns[column.position] = column;
    await scan(file, again);
  }
}

class Typer {
  /** Columns whose type was decided from all of their different cells, and so is final. */
  private readonly decided = new Set<number>();
  /** Columns whose convention has been corrected. Once is enough, and bounds the number of passes. */
  private readonly corrected = new Set<number>();

  constructor(
    private readonly file: CsvFile,
    private readonly conventions: Conventions,
    private readonly demands: readonly Demand[],
  ) {}

  firstTry(position: number): TypedColumn {
    const { type } = this.demands[position];
    if (type !== undefined) this.decided.add(position);
    let guess = type === 'category' ? undefined : this.conventions.guesses[position];
    if (type === 'number') {
      guess ??= appearance('number', knownCells(tallyColumn(this.file.sample, position), this.file.marks));
    }
    return guess
      ? new ValueCollector(position, this.file.marks, this.conventions.format(guess))
      : this.labels(position);
  }

  /** A collector to read the column with again, if this one was the wrong choice. */
  retry(column: TypedColumn): TypedColumn | undefined {
    const { position } = column;
    const { marks } = this.file;
    if (column instanceof ValueCollector) {
      const format = this.corrected.has(position) ? undefined : this.conventions.correction(column);
      if (format) {
        this.corrected.add(position);
        return new ValueCollector(position, marks, format);
      }
      return this.decided.has(position) || !this.isDoubtful(column) ? undefined : this.labels(position);
    }
    if (this.decided.has(position)) return undefined;
    this.decided.add(position);
    this.corrected.delete(position);
    const cells: Tally = column.texts.map((text, code) => [text, column.counts[code]]);
    const found = classify(cells, this.file);
    if (!found || (found.strays > 0 && this.wordsAreClasses(position, found.distinctValues)))
      return undefined;
    return new ValueCollector(position, marks, this.conventions.format(found));
  }

  private labels(position: number): LabelCollector {
    const limit = this.demands[position].keep ? LIMITS.categories : LIMITS.inferredCategories;
    return new LabelCollector(position, this.file.marks, limit);
  }

  private isDoubtful(column: ValueCollector): boolean {
    if (column.mayBeCodes) return true;
    const strays = column.strays.count;
    if (strays === 0 && !this.demands[column.position].isTarget) return false;
    const distinct = distinctValues(column.values, FEW_VALUES + 1).length;
    if (strays === 0) return distinct === 0;
    const fit = {
      values: countKnown(column.values),
      strays,
      distinctValues: distinct,
      distinctStrays: column.strayTexts.size,
    };
    // Ones and zeros beside words may be booleans.
    return distinct <= 2 || this.wordsAreClasses(column.position, distinct) || !mostlyFits(fit);
  }

  private wordsAreClasses(position: number, distinct: number): boolean {
    return this.demands[position].isTarget && distinct <= FEW_VALUES;
  }
}
