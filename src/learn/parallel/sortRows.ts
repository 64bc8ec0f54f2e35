import type { Dataset } from '../grow/dataset';
import { isLarge, sliceOfRows, type Slice } from '../grow/slice';
import { singleThread, startJob, type Pool } from './pool';

/** Sorts these rows, which are in table order, by every numeric feature, into shared memory. */
export async function sortRows(data: Dataset, rows: Int32Array, pool: Pool): Promise<Slice> {
  const slice = unsorted(data, rows);
  await (isLarge(slice) ? pool : singleThread).run('sort', { data, slice }, slice.lists - 1);
  return slice;
}

/** The same, on this thread and at once. */
export function sortRowsHere(data: Dataset, rows: Int32Array): Slice {
  const slice = unsorted(data, rows);
  const sortList = startJob('sort', { data, slice });
  for (let part = 0; part < slice.lists - 1; part++) sortList(part);
  return slice;
}

function unsorted({ features }: Dataset, rows: Int32Array): Slice {
  return sliceOfRows(rows, features.filter(({ list }) => list > 0).length + 1, true);
}
