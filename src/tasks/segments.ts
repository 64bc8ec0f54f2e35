import { measure } from '../assess/measure';
import { rateAt, segmentClass, segmentsOf, type Rate } from '../assess/rates/segments';
import { classNamed } from '../assess/validation/decision';
import { InputError } from '../base/errors';
import type { Warning } from '../base/warning';
import { quote } from '../base/wording';
import { readForModel } from '../formats/csv/readForModel';
import { savedSegments } from '../formats/segmentTable';
import type { Model } from '../model/model';
import { singleTree } from '../model/segmentNames';
import { Tree } from '../model/tree';
import type { SegmentTable } from '../present/segments';
import type { CsvInput } from './api/treeState';

/** A model's segments by a class's rate: as it holds them, or counted on a file. The decisions are always its own. */
export async function segmentsIn(
  model: Model,
  label?: string,
  csv?: CsvInput,
): Promise<{ table: SegmentTable; overall: Rate; warnings: Warning[] }> {
  const target = model.columns[model.target];
  const tree = singleTree(model, 'A table of segments');
  const focus =
    label === undefined ? segmentClass(model) : classNamed(target, label, 'The class of interest');
  const saved = savedSegments(model, focus);
  if (!csv) return { table: saved, overall: rateAt(tree, 0, focus), warnings: [] };

  const { source, ...options } = csv;
  const read = await readForModel(source, model, options, { needsTarget: true });
  if (read.columns[model.target].values.every(Number.isNaN))
    throw new InputError('data', `No row of ${source.name} has a value for ${quote(target.name)}.`);
  const [stats] = measure(model, read);
  const counted = new Tree({ ...tree.arrays, stats, value: undefined, decision: undefined });
  const own = new Map(saved.rows.map(({ leaf, decision, overruled }) => [leaf, { decision, overruled }]));
  const rows = segmentsOf(counted, focus).map((segment) => ({
    overruled: false,
    ...segment,
    ...own.get(segment.leaf),
  }));
  return {
    table: { focus, title: saved.title, rows },
    overall: rateAt(counted, 0, focus),
    warnings: read.warnings,
  };
}
