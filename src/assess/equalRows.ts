/** For each row, the first row that has the same value in every column. Missing equals missing. */
export function firstEqualRows(columns: readonly Float64Array[], rowCount: number): Int32Array {
  const hashes = new Int32Array(rowCount);
  for (const values of columns) mixColumn(hashes, values);
  // Open addressing, at most half full. A slot holds a row plus 1.
  const shift = Math.clz32(rowCount) - 1;
  const slots = new Int32Array(2 ** (32 - shift));
  const firsts = new Int32Array(rowCount);
  for (let row = 0; row < rowCount; row++) {
    let slot = hashes[row] >>> shift;
    for (; slots[slot] !== 0; slot = (slot + 1) & (slots.length - 1)) {
      const other = slots[slot] - 1;
      if (hashes[other] === hashes[row] && areEqual(columns, row, other)) break;
    }
    slots[slot] ||= row + 1;
    firsts[row] = slots[slot] - 1;
  }
  return firsts;
}

/** Folds each value into the hash of its row. */
export function mixColumn(hashes: Int32Array, values: Float64Array): void {
  const halves = new Int32Array(values.buffer, values.byteOffset, 2 * values.length);
  for (let row = 0; row < hashes.length; row++) {
    // NaN has many bit patterns.
    const bits = Number.isNaN(values[row]) ? 1 : Math.imul(halves[2 * row], 31) ^ halves[2 * row + 1];
    const mixed = hashes[row] ^ bits;
    hashes[row] = Math.imul(mixed ^ (mixed >>> 15), 0x9e3779b1) + 1;
  }
}

function areEqual(columns: readonly Float64Array[], a: number, b: number): boolean {
  for (const values of columns) if (!Object.is(values[a], values[b])) return false;
  return true;
}
