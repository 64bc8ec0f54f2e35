/** A cut as people would write it: values up to and including `at`, or, if it is `strict`, only those below. */
export interface PlainCut {
  at: number;
  strict: boolean;
}

/** Two steps of a float32. */
const ROUNDING = 2 ** -22;
/** No cell with two decimals may lie between a cut and what is shown for it. */
const WIDEST_SLIP = 0.005;
/** LightGBM's cuts beside zero are nearer to it than this. */
const ZERO = 1e-30;

/**
 * Other libraries round values to float32, or nudge their cuts by a last digit, so that "x < 3" is held as
 * "x ≤ 2.99999988". This gives back the shortest number that lies within that rounding.
 */
export function plainCut(cut: number): PlainCut {
  const slip = Math.min(WIDEST_SLIP, Math.abs(cut) * ROUNDING);
  let at = Math.abs(cut) < ZERO ? 0 : cut;
  for (let digits = 8; digits > 0 && at !== 0; digits--) {
    const rounded = Number(cut.toPrecision(digits));
    if (Math.abs(rounded - cut) <= slip) at = rounded;
  }
  return { at, strict: at > cut };
}
