import { seededRandom } from '../base/random';

/** Up to `most` different rows, one from each equal stretch of the table, in a fixed random order. */
export function sampleRows(rowCount: number, most: number): Int32Array {
  const random = seededRandom(0);
  const size = Math.min(rowCount, Math.ceil(most));
  const rows = new Int32Array(size);
  for (let index = 0; index < size; index++) {
    const start = Math.floor((index * rowCount) / size);
    const end = Math.floor(((index + 1) * rowCount) / size);
    const place = Math.floor(random() * (index + 1));
    rows[index] = rows[place];
    rows[place] = start + Math.floor(random() * (end - start));
  }
  return rows;
}
