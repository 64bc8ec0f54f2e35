import type { Warning } from '../../../base/warning';
import { quote } from '../../../base/wording';
import { conventionOf, DECIMAL_MARKS, likelier, type Convention } from '../cells/reading';
import type { CsvFile } from '../layout/open';
import { classify, tallyColumn, type Appearance } from './classify';
import type { ValueCollector, ValueFormat } from './valueCollector';

type ValueType = ValueFormat['type'];

/** Settles a file's decimal marks and date orders: by the options, by each column, then by its neighbours. */
export class Conventions {
  /** How each column looks in the file's first rows; undefined for categories. */
  readonly guesses: (Appearance | undefined)[];
  /** For each type, the conventions that some column of the file proves. */
  private readonly proven = { number: new Set<Convention>(), date: new Set<Convention>() };

  constructor(private readonly file: CsvFile) {
    this.guesses = file.names.map((_, position) => classify(tallyColumn(file.sample, position), file));
    for (const guess of this.guesses) {
      if (guess?.convention !== undefined) this.proven[guess.type].add(guess.convention);
    }
  }

  /** Takes in what whole columns have proved. */
  learn(collectors: readonly ValueCollector[]): void {
    for (const { type, proofs } of collectors) {
      const convention = likelier(proofs);
      if (convention !== undefined) this.proven[type].add(convention);
    }
  }

  /** The convention for a column, given the one that its own cells prove. Undefined if nothing settles it. */
  settled(type: ValueType, own?: Convention): Convention | undefined {
    const { decimal, dateOrder } = this.file.options;
    const given = type === 'number' ? decimal && DECIMAL_MARKS.indexOf(decimal) : conventionOf(dateOrder);
    const [first, second] = this.proven[type];
    return (given as Convention | undefined) ?? own ?? (second === undefined ? first : undefined);
  }

  /** The format to try first for a column that looks like this. */
  format({ type, convention, unit }: Pick<Appearance, 'type' | 'convention' | 'unit'>): ValueFormat {
    const yearFirst = this.file.options.dateOrder === 'ymd';
    return { type, unit, yearFirst, convention: this.settled(type, convention) ?? 0 };
  }

  /** Whether a column has cells such as 1,234 or 01/02/2024 that nothing in the file settles. */
  isOpen(column: ValueCollector): boolean {
    return column.ambiguous !== undefined && this.settled(column.type, likelier(column.proofs)) === undefined;
  }

  /** The format to read a column in again, if it was read in the wrong one. `hint` decides an open column. */
  correction(column: ValueCollector, hint?: Convention): ValueFormat | undefined {
    const { type, format, proofs, ambiguous } = column;
    // Files have semicolons because their commas are decimal marks.
    const customary =
      type === 'number' && this.file.dialect.delimiter === ';' && ambiguous?.includes(',') ? 1 : 0;
    const convention = this.settled(type, likelier(proofs)) ?? hint ?? customary;
    const matters = ambiguous !== undefined || proofs[0] + proofs[1] > 0;
    return matters && convention !== format.convention ? { ...format, convention } : undefined;
  }

  get hasDateOrder(): boolean {
    return this.file.options.dateOrder !== undefined;
  }

  /** Whether a column's numbers depend on a decimal mark that the user chose, or may want to. */
  isDecimalChosen(column: ValueCollector): boolean {
    if (this.file.options.decimal) return column.ambiguous !== undefined;
    return this.decimalWarnings(column).length > 0;
  }

  /** Says how open numbers were read, unless the file's delimiter leaves little doubt. */
  decimalWarnings(column: ValueCollector): Warning[] {
    if (column.type !== 'number') return [];
    const { delimiter } = this.file.dialect;
    const { ambiguous = '', format, position } = column;
    const isCustomary = delimiter === ',' || (delimiter !== ';' && !ambiguous.includes(','));
    if (!this.isOpen(column) || (isCustomary && format.convention === 0)) return [];
    const name = this.file.names[position];
    const [taken, other] = [DECIMAL_MARKS[format.convention], DECIMAL_MARKS[1 - format.convention]];
    const message =
      `${quote(name)} has numbers such as ${ambiguous}, whose mark could be a decimal mark or a thousands ` +
      `separator. They were read with a decimal ${taken}. If that is wrong, set Decimal mark (--decimal ${other}).`;
    return [{ code: 'ambiguous-number', message, column: name }];
  }
}

export function ambiguousYears(name: string, example: string): string {
  return (
    `${quote(name)} has ambiguous dates such as ${example}, whose year could come first or last. ` +
    'Set Date order (--date-order ymd, dmy or mdy).'
  );
}

export function ambiguousDates(name: string, example = ''): string {
  return (
    `${quote(name)} has ambiguous dates such as ${example}, which could be day first or month first. ` +
    'Set Date order (--date-order dmy or mdy).'
  );
}
