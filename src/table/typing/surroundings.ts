import type { TrainOptions } from '../../base/options';
import type { Warning } from '../../base/warning';
import { quote } from '../../base/wording';
import type { Convention } from '../cells/parsed';
import type { Reading } from '../reading';
import type { TextTable } from '../textTable';
import { cluesIn, countIn, sortOut, type CellCounts, type Clues } from './clues';
import { mayBeChoices } from './codes';

const DECIMALS = ['point', 'comma'] as const;
const DATE_ORDERS = ['dmy', 'mdy'] as const;

/** Settles decimal marks and date orders: by the options, then by a column's own cells. The rest only breaks a tie. */
export class Surroundings {
  private readonly proven = new Map<string, Convention | undefined>();

  constructor(
    private readonly table: TextTable,
    private readonly tallies: readonly CellCounts[],
    readonly options: TrainOptions,
  ) {}

  get isBetweenCommas(): boolean {
    return this.table.customaryDecimal === 'point';
  }

  /** The convention that the file's columns prove, unless they disagree. */
  provenFor(type: 'number' | 'date'): Convention | undefined {
    if (!this.proven.has(type)) {
      const proofs = this.tallies.flatMap((tally) => {
        const { known } = sortOut(tally);
        return mayBeChoices(known) ? [] : (cluesIn(known, { type }, countIn(known) / 10).proven ?? []);
      });
      this.proven.set(type, new Set(proofs).size === 1 ? proofs[0] : undefined);
    }
    return this.proven.get(type);
  }

  /** `hint` is what training's values suggest, and `trained` is the mark that it had. */
  decimalOf(
    name: string,
    { proven, ambiguous, read }: Clues,
    { hint, trained }: { hint?: Convention; trained?: Reading['decimal'] } = {},
  ): { decimal: Reading['decimal']; warnings: Warning[] } {
    if (proven === undefined && ambiguous === undefined) return { decimal: undefined, warnings: [] };
    const hasComma = read.some(({ text }) => text.includes(','));
    if (this.options.decimal) return { decimal: this.options.decimal, warnings: [] };
    if (proven !== undefined)
      return { decimal: proven || hasComma ? DECIMALS[proven] : undefined, warnings: [] };

    const custom = this.table.customaryDecimal;
    const nearby = this.provenFor('number');
    // Between commas, 2.125 is never 2125.
    const chosen = custom === 'point' && !hasComma ? 0 : (hint ?? nearby);
    const decimal =
      chosen === undefined ? (trained ?? (hasComma ? custom : undefined) ?? 'point') : DECIMALS[chosen];
    const isBeyondDoubt =
      decimal === 'comma'
        ? nearby === 1 && custom === 'comma'
        : nearby === 0 || (nearby === undefined && (custom === 'point' || (!custom && !hasComma)));
    if (isBeyondDoubt)
      return { decimal: decimal === 'comma' || hasComma ? decimal : undefined, warnings: [] };
    const message =
      `${quote(name)} has numbers such as ${ambiguous}, whose mark could be a decimal mark or a thousands ` +
      `separator. They were read with a decimal ${decimal}. If that is wrong, set Decimal mark ` +
      `(--decimal ${decimal === 'point' ? 'comma' : 'point'}).`;
    return { decimal, warnings: [{ code: 'ambiguous-number', message, column: name }] };
  }

  /** Undefined if the dates read alike in any order, or if nothing settles it. */
  dateOrderOf({ proven, ambiguous, read }: Clues, isYearFirst: boolean): Reading['dateOrder'] {
    const given = this.options.dateOrder;
    if (proven === undefined && ambiguous === undefined)
      return isYearFirst && read.some(({ parsed }) => parsed.shortYear !== undefined) ? 'ymd' : undefined;
    if (given && given !== 'ymd') return given;
    const convention = proven ?? this.provenFor('date');
    return convention === undefined ? undefined : DATE_ORDERS[convention];
  }
}
