import type { Convention } from './reading';

const [MINUS, POINT, COMMA, ZERO, LOWER_E, UPPER_E] = [...'-.,0eE'].map((sign) => sign.charCodeAt(0));

/** Whole numbers of this many digits, and these powers of ten, are exact, so one division rounds correctly. */
const EXACT_DIGITS = 15;
const POWERS = Float64Array.from({ length: EXACT_DIGITS + 1 }, (_, power) => Number(`1e${power}`));

/** The shortcut for cells such as -12.5, which are nearly all of a large file. It agrees with `readNumber`. */
export class PlainNumbers {
  /** Cells that the other convention cannot read. */
  proofs = 0;
  /** The first cell whose mark could also be a thousands separator. */
  ambiguous: string | undefined;
  private readonly mark: number;

  constructor(convention: Convention) {
    this.mark = convention === 0 ? POINT : COMMA;
  }

  /** NaN for any cell that needs the full reader. */
  read(cell: string): number {
    const { length } = cell;
    if (length === 0) return NaN;
    const start = cell.charCodeAt(0) === MINUS ? 1 : 0;
    let digits = 0;
    let markAt = -1;
    for (let at = start; at < length; at++) {
      const code = cell.charCodeAt(at);
      if (code >= ZERO && code <= ZERO + 9) digits = digits * 10 + (code - ZERO);
      else if (code === this.mark && markAt < 0) markAt = at;
      else if ((code === LOWER_E || code === UPPER_E) && markAt > start) return this.withExponent(cell);
      else return NaN;
    }
    const whole = (markAt < 0 ? length : markAt) - start;
    if (whole === 0 || markAt === length - 1) return NaN;
    const startsWithZero = cell.charCodeAt(start) === ZERO;
    if (startsWithZero && whole > 1) return NaN;
    const decimals = markAt < 0 ? 0 : length - markAt - 1;
    if (decimals === 3 && whole <= 3 && !startsWithZero) this.ambiguous ??= cell;
    else if (decimals > 0) this.proofs++;
    if (whole + decimals > EXACT_DIGITS) return this.convert(cell);
    const value = digits / POWERS[decimals];
    return start === 1 ? 0 - value : value;
  }

  private withExponent(cell: string): number {
    const value = this.convert(cell);
    if (!Number.isNaN(value)) this.proofs++;
    return value;
  }

  private convert(cell: string): number {
    return Number(this.mark === POINT ? cell : cell.replace(',', '.')) + 0;
  }
}
