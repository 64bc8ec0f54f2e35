import { losesDigits } from './numbers';
import type { Convention } from './parsed';

const COMMA = 44;
const MINUS = 45;
const POINT = 46;
const ZERO = 48;
const NINE = 57;

/** Whole numbers of this many digits, and these powers of ten, are exact, so one division rounds correctly. */
const EXACT_DIGITS = 15;
const POWERS = Float64Array.from({ length: EXACT_DIGITS + 1 }, (_, power) => Number(`1e${power}`));
const WITH_EXPONENT = /^-?\d[.,]\d+[eE][+-]?\d+$/;

/** The shortcut for cells such as -12.5, which are nearly all of a large file. It agrees with `readNumber`. */
export class PlainNumbers {
  /** Cells that the other convention cannot read. */
  private proofs = 0;
  /** The first cell whose mark could also be a thousands separator. */
  private ambiguous: string | undefined;
  hasLostDigits = false;
  /** Bit 0 for a cell such as 1.1, and bit 1 for one such as 1.10. */
  private tenths = 0;
  private readonly mark: number;

  constructor(convention: Convention) {
    this.mark = convention === 0 ? POINT : COMMA;
  }

  /**
   * Stores a cell's number, or returns false if it needs the full reader. Storing it here spares
   * the engine a heap allocation for each returned double.
   */
  store(cell: string, values: Float64Array, index: number): boolean {
    const { length } = cell;
    if (length === 0) return false;
    const { mark } = this;
    const start = +(cell.charCodeAt(0) === MINUS);
    let digits = 0;
    let markAt = -1;
    for (let at = start; at < length; at++) {
      const code = cell.charCodeAt(at);
      if (code >= ZERO && code <= NINE) digits = digits * 10 + (code - ZERO);
      else if (code === mark && markAt < 0) markAt = at;
      else return markAt > 0 && this.storeWithExponent(cell, values, index);
    }
    const whole = (markAt < 0 ? length : markAt) - start;
    if (whole === 0 || markAt === length - 1) return false;
    if (whole > 1 && cell.charCodeAt(start) === ZERO) return false;
    const decimals = markAt < 0 ? 0 : length - markAt - 1;
    if (decimals === 3 && whole <= 3 && digits >= 1000) this.ambiguous ??= cell;
    else if (decimals > 0) this.proofs++;
    this.tenths |= +(decimals === 1) | ((+(decimals === 2) & +(cell.charCodeAt(length - 1) === ZERO)) << 1);
    // Signs in real data are unpredictable, so this avoids a branch. Adding 0 turns -0 into 0.
    values[index] =
      whole + decimals > EXACT_DIGITS
        ? this.convert(cell)
        : ((1 - 2 * start) * digits) / POWERS[decimals] + 0;
    return true;
  }

  get mayBeVersions(): boolean {
    return this.tenths === 3;
  }

  /** Texts that stand for the cells that it has stored, with their counts. */
  examples(stored: number): [text: string, count: number][] {
    const { proofs, ambiguous, mark } = this;
    const rest: [string, number] = [ambiguous ?? '1', stored - proofs];
    return [rest, [`1${String.fromCharCode(mark)}0`, proofs] as typeof rest].filter(([, count]) => count > 0);
  }

  private storeWithExponent(cell: string, values: Float64Array, index: number): boolean {
    if (!WITH_EXPONENT.test(cell)) return false;
    this.proofs++;
    values[index] = this.convert(cell);
    return true;
  }

  private convert(cell: string): number {
    const value = Number(this.mark === POINT ? cell : cell.replace(',', '.')) + 0;
    if (value > Number.MAX_SAFE_INTEGER) this.hasLostDigits ||= losesDigits(cell);
    return value;
  }
}
