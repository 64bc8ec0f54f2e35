import { evaluate, type Evaluation } from '../assess/score/evaluate';
import type { Warning } from '../base/warning';
import { readForModel, type ModelTable } from '../formats/csv/readForModel';
import type { CsvSource, OnProgress, ReadOptions } from '../formats/csv/source';
import type { Model } from '../model/model';
import { tooManyClasses } from '../table/roles/targetRows';
import { LIMITS } from '../table/textTable';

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
