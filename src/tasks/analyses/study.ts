import type { NewRows } from '../../assess/inUse/columnDrift';
import { driftAtAGlance } from '../../assess/inUse/drift';
import { knownLabels } from '../../assess/inUse/reference';
import { routable } from '../../assess/measure';
import { groupRows } from '../../assess/validation/identifiers';
import { keepRows, rowsUpTo } from '../../base/arrays';
import type { Warning } from '../../base/warning';
import { readForModel, type ModelTable, type ReadRequest } from '../../formats/csv/readForModel';
import { sendDown } from '../../learn/grow/measure';
import { Partitioner } from '../../learn/grow/partitioner';
import { rowsOf, sliceOfRows } from '../../learn/grow/slice';
import type { Model } from '../../model/model';
import type { Analysis, RowPick } from '../../present/analyses/analysis';
import { driftWarnings } from '../../present/analyses/driftWords';
import type { Table } from '../../table/table';
import type { CsvInput } from '../api/treeState';
import type { RowData } from '../rows';

/** A finished analysis, with the way back to its file's rows. */
export interface Study {
  analysis: Analysis;
  warnings: Warning[];
  /** The model that the analysis is to be laid over, if it grew its own. */
  grown?: Model;
  file?: {
    data: RowData;
    /** Whose columns the table has. */
    model: Model;
    rowsOf: (pick: RowPick) => Int32Array;
    /** What to show as a row's prediction, if not that model's. */
    describe?: (row: number) => { prediction: string; wrong?: boolean };
  };
}

export interface NewFile extends NewRows {
  table: ModelTable;
  /** The file's own, if training had a column of weights. */
  weights?: Float64Array;
}

/** For a file that is being predicted: that it is far from the training data, in columns not yet warned of. */
export function warnOfDrift(model: Model, table: ModelTable): Warning[] {
  const { notData, lines, warnings, file } = table;
  const warned = new Set(warnings.map(({ code, column }) => code === 'new-scale' && column));
  const drifted = driftAtAGlance(model, table, (row) => !notData.has(lines[row]));
  return driftWarnings(
    model,
    file.source.name,
    drifted.filter(({ column }) => !warned.has(model.columns[column].name)),
  );
}

/** Reads a file for a model, with its groups and weights where training had those and the file has them too. */
export async function readNewFile(
  model: Model,
  { source, ...options }: CsvInput,
  request: ReadRequest,
): Promise<NewFile> {
  const { settings, options: trained } = model.training ?? {};
  const named = (names: (string | undefined)[] = []): number[] =>
    model.columns.flatMap(({ name }, column) => (names.includes(name) ? column : []));
  const [grouping, weighting] = [named(settings?.groups), named([trained?.weight])];
  const columns = model.columns.map((column) => ({ ...column, levels: knownLabels(column) }));
  const also = [...(request.also ?? []), ...grouping, ...weighting];
  const table = await readForModel(source, { ...model, columns }, options, { ...request, also });
  const [keys, [weight]] = [grouping, weighting].map((some) =>
    some.map((column) => table.columns[column]).filter(({ values }) => values.length > 0),
  );
  const weights = weight?.values.map((amount) => (amount > 0 && amount < Infinity ? amount : 0));
  return {
    table,
    rows: keepRows(rowsUpTo(table.rowCount), (row) => !table.notData.has(table.lines[row])),
    groups: keys.length > 0 ? groupRows(keys, table.rowCount) : undefined,
    weights,
    counts: settings?.weightAs === 'counts' ? weights : undefined,
  };
}

/** Those of the rows that reach a node of the model's first tree, wholly or in part. */
export function rowsAtNode(
  { trees: [tree] }: Model,
  table: Table,
  rows: Int32Array,
  wanted: number,
): Int32Array {
  const data = routable(
    table.columns.map(({ values }) => values),
    new Float64Array(table.rowCount),
  );
  let found: Int32Array = new Int32Array(0);
  sendDown(tree, new Partitioner(data, rows.length), sliceOfRows(rows), 'as-trained', (node, slice) => {
    if (node === wanted) found = rowsOf(slice);
    return node < wanted && wanted < tree.end[node];
  });
  return found;
}
