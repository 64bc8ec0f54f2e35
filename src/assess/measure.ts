import { keepRows, rowsUpTo } from '../base/arrays';
import { labelsOf, type Dataset } from '../learn/grow/dataset';
import { measureRows, sendDown, sumOverRows } from '../learn/grow/measure';
import { Partitioner } from '../learn/grow/partitioner';
import { rowsOf, sliceOfRows } from '../learn/grow/slice';
import type { Model } from '../model/model';
import type { NodeStats } from '../model/nodeArrays';
import type { HeldOutFigures, Tree } from '../model/tree';
import type { Table } from '../table/table';
import type { Outcomes } from './score/outcomes';

/**
 * Counts a table that was read for a model down each of its trees: the given rows, or all that have a target.
 * Classes are the table's, which start with the model's. Where no row has a target, only `samples` means anything.
 */
export function measure(model: Model, table: Table, rows?: Int32Array, weights?: Float64Array): NodeStats[] {
  const { schema, values } = table.columns[model.target];
  const every = rowsUpTo(table.rowCount);
  const labelled = keepRows(every, (row) => row < values.length && !Number.isNaN(values[row]));
  const targets = labelled.length > 0 ? values : new Float64Array(table.rowCount);
  const classCount = schema.levels?.length ?? 0;
  const data = {
    ...routable(
      table.columns.map((column) => column.values),
      targets,
    ),
    classCount,
    labels: labelsOf(targets, classCount),
    weights,
  };
  const slice = sliceOfRows(rows ?? (labelled.length > 0 ? labelled : every));
  const partitioner = new Partitioner(data, slice.count);
  const criterion = model.training?.settings.criterion ?? (classCount > 0 ? 'gini' : 'variance');
  return model.trees.map((tree) => measureRows(tree, partitioner, slice, criterion, 'as-trained'));
}

/** How these scored rows fare at each node. A spread row is judged by the tree's whole answer for it. */
export function measureErrors(
  tree: Tree,
  { values, actual, predicted }: Outcomes,
  rows: Int32Array,
): HeldOutFigures {
  const samples = new Float64Array(tree.size);
  const error = new Float64Array(tree.size);
  const totals = new Float64Array(tree.size * tree.width);
  const lossOf = (row: number): number =>
    tree.hasClasses ? Number(predicted[row] !== actual[row]) : (predicted[row] - actual[row]) ** 2;
  sendDown(
    tree,
    new Partitioner(routable(values, actual), rows.length),
    sliceOfRows(rows),
    'as-trained',
    (node, slice) => {
      samples[node] = sumOverRows(slice, undefined, () => 1);
      const mean = sumOverRows(slice, undefined, lossOf) / (samples[node] || 1);
      error[node] = tree.hasClasses ? mean : Math.sqrt(mean);
      rowsOf(slice).forEach((row, at) => {
        const share = slice.shares?.[at] ?? 1;
        if (!tree.hasClasses) totals[node] += share * actual[row];
        else if (actual[row] < tree.width) totals[node * tree.width + actual[row]] += share;
      });
      return slice.count > 0;
    },
  );
  return { samples, error, totals };
}

/** Columns that can be sent down a tree, though none can be grown on them. */
export function routable(values: readonly Float64Array[], targets: Float64Array): Dataset {
  return {
    rowCount: targets.length,
    features: [],
    values: [...values],
    targets,
    classCount: 0,
    labels: new Uint8Array(0),
    weights: undefined,
  };
}
