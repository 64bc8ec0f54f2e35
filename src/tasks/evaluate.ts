import { LIMITS } from '../csv/limits';
import { readForModel, type ModelTable } from '../csv/readForModel';
import type { CsvSource, OnProgress, ReadOptions } from '../csv/source';
import { tooManyClasses } from '../csv/targetRows';
import type { Evaluation } from '../engine/inspect/types';
import type { Model, Warning } from '../engine/model/schema';
import { evaluate } from '../engine/score/evaluate';

/** Scores a tree on a file that has the target column. */
export async function evaluateFile(
  source: CsvSource,
  model: Model,
  options: ReadOptions = {},
  onProgress?: OnProgress,
): Promise<{ evaluation: Evaluation; table: ModelTable; warnings: Warning[] }> {
  const table = await readForModel(source, model, options, { needsTarget: true, onProgress });
  const { name, levels = [] } = table.columns[model.target].schema;
  if (levels.length > LIMITS.classes) throw tooManyClasses(name);
  return { evaluation: evaluate(model, table, source.name), table, warnings: table.warnings };
}
