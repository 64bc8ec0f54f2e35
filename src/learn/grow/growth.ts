import type { Settings } from '../../model/training';
import { sharedFloat64 } from '../../table/table';
import { ALGORITHMS } from './algorithms';
import type { Dataset } from './dataset';
import type { Feature } from './features';
import { endOfKnown, listStart, newValueBit, rowAt, rowOf, type Slice } from './slice';

/** What a thread needs to grow any part of one tree. */
export interface Growth {
  data: Dataset;
  settings: Settings;
  /** The rows that the whole tree grows on. */
  rootRows: number;
  /** By feature: how far its values range among those rows, where ties go to the widest gap. */
  spans: number[];
  /** By feature with a sorted list: whether it lacks a value in any of those rows. */
  hasMissing: boolean[];
  /** By feature: its distinct values among those rows, rising, if the algorithm puts its cuts on them. */
  cutValues: Float64Array[] | undefined;
}

export function growthOf(data: Dataset, settings: Settings, root: Slice): Growth {
  const { features } = data;
  const onValues = ALGORITHMS[settings.algorithm].thresholds === 'training-value';
  return {
    data,
    settings,
    rootRows: root.count,
    spans: features.map((feature) => (settings.ties === 'widest-gap' ? spanOf(feature, root) : 0)),
    hasMissing: features.map(
      ({ list, values }) => list > 0 && endOfKnown(root, list, values) < listStart(root, list) + root.count,
    ),
    cutValues: onValues ? features.map((feature) => valuesAmong(feature, root)) : undefined,
  };
}

function spanOf(feature: Feature, slice: Slice): number {
  const { list, values } = feature;
  if (list === 0) {
    const distinct = valuesAmong(feature, slice);
    return distinct.length > 0 ? distinct[distinct.length - 1] - distinct[0] : 0;
  }
  const [from, to] = [listStart(slice, list), endOfKnown(slice, list, values)];
  return to > from ? values[rowOf(slice.entries[to - 1])] - values[rowOf(slice.entries[from])] : 0;
}

/** A numeric feature's distinct values among some rows, rising. */
function valuesAmong({ list, values, codes, steps }: Feature, slice: Slice): Float64Array {
  if (codes) {
    if (!steps) return new Float64Array(0);
    const isHere = new Uint8Array(steps.length + 1);
    for (let i = 0; i < slice.count; i++) isHere[codes[rowAt(slice, i)]] = 1;
    return steps.filter((_, step) => isHere[step + 1]);
  }
  const [from, to] = [listStart(slice, list), endOfKnown(slice, list, values)];
  const distinct = sharedFloat64(to - from);
  let count = 0;
  for (let i = from; i < to; i++) {
    if (i === from || newValueBit(slice.entries[i])) distinct[count++] = values[rowOf(slice.entries[i])];
  }
  return distinct.subarray(0, count);
}
