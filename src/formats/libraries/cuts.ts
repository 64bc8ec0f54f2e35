const bits = new DataView(new ArrayBuffer(8));

/** The doubles in order, numbered by two whole numbers, of which `high` carries the sign. */
function doubleAt(high: number, low: number): number {
  bits.setUint32(0, high < 0 ? ~high + 2 ** 31 : high);
  bits.setUint32(4, high < 0 ? ~low : low);
  return bits.getFloat64(0);
}

function lastWhole(from: number, to: number, holds: (whole: number) => boolean): number {
  let low = from;
  for (let high = to; low < high;) {
    const middle = Math.ceil((low + high) / 2);
    if (holds(middle)) low = middle;
    else high = middle - 1;
  }
  return low;
}

const LAST_FINITE_HIGH = 0x7fefffff;

/** The greatest finite double that passes a test which holds up to some value; minus infinity if none does. */
export function lastDouble(holds: (value: number) => boolean): number {
  if (!holds(-Number.MAX_VALUE)) return -Infinity;
  const high = lastWhole(~LAST_FINITE_HIGH, LAST_FINITE_HIGH, (whole) => holds(doubleAt(whole, 0)));
  const low = lastWhole(0, 2 ** 32 - 1, (whole) => holds(doubleAt(high, whole)));
  return doubleAt(high, low);
}

export function doubleBelow(value: number): number {
  if (value === 0) return -Number.MIN_VALUE;
  bits.setFloat64(0, value);
  bits.setBigUint64(0, bits.getBigUint64(0) + (value > 0 ? -1n : 1n));
  return bits.getFloat64(0);
}

function adjacentFloat32(value: number, step: 1 | -1): number {
  if (value === 0) return step * 2 ** -149;
  bits.setFloat32(0, value);
  bits.setUint32(0, bits.getUint32(0) + (value > 0 ? step : -step));
  return bits.getFloat32(0);
}

/** The greatest double that is at most `cut` once it has been rounded to float32. */
export function lastRoundingTo(cut: number): number {
  if (!(Math.abs(cut) < 2 ** 127)) return lastDouble((value) => Math.fround(value) <= cut);
  const nearest = Math.fround(cut);
  const below = nearest <= cut ? nearest : adjacentFloat32(nearest, -1);
  const middle = (below + adjacentFloat32(below, 1)) / 2;
  return Math.fround(middle) <= cut ? middle : doubleBelow(middle);
}
