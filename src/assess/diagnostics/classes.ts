import type { Warning } from '../../base/warning';
import { countOf, Occurrences, quote, quoteSome } from '../../base/wording';
import { answerAt } from '../../model/answer';
import type { Model } from '../../model/model';
import type { ColumnSchema } from '../../table/columnSchema';
import type { TrainingTable } from '../../table/table';

/** A class is too rare below both figures. One that the tree has learned gets the stricter pair. */
const RARE = { learned: { rows: 5, share: 0.03 }, unlearned: { rows: 20, share: 0.02 } };

export function isConstant({ levels, histogram }: ColumnSchema): boolean {
  return levels ? levels.length === 1 : histogram?.min === histogram?.max;
}

/** A target with one value, or with classes too rare to learn. */
export function targetWarnings(table: TrainingTable, model: Model): Warning[] {
  const { schema, values } = table.columns[table.target];
  const { name, levels } = schema;
  if (isConstant(schema)) {
    const only = levels ? `class, ${quote(levels[0])}` : `value, ${values[0]}`;
    const message = `The target ${quote(name)} has only one ${only}, so there is nothing to learn.`;
    return [{ code: 'constant-target', message, column: name }];
  }
  if (!levels) return [];

  if (model.trees[0].node(0).counts?.every((rows) => rows >= RARE.unlearned.rows)) return [];

  const counts = new Uint32Array(levels.length);
  for (let row = 0; row < values.length; row++) counts[values[row]]++;
  const isBelow = (label: number, { rows, share }: typeof RARE.learned): boolean =>
    counts[label] < rows && counts[label] <= share * table.rowCount;
  const scarce = [...levels.keys()].filter(
    (label) => isBelow(label, RARE.learned) || isBelow(label, RARE.unlearned),
  );
  if (scarce.length === 0) return [];
  const [tree] = model.trees;
  const answers = new Set(
    tree.indices().flatMap((node) => (tree.isLeaf(node) ? answerAt(tree, node).value : [])),
  );
  const rare = scarce.filter((label) => isBelow(label, RARE.learned) || !answers.has(label));

  const rareSet = new Set(rare);
  const rows = new Occurrences();
  values.forEach((label, row) => rareSet.has(label) && rows.add(table.lines[row]));
  const labels = quoteSome(rare.map((label) => levels[label]));
  const message =
    `${rare.length > 1 ? `The classes ${labels} are` : `The class ${labels} is`} too rare to learn, with ` +
    `${countOf(rows.count, 'row')}${rare.length > 1 ? ' in all' : ''} (${rows.where}). ` +
    'Check for misspelt labels, merge rare classes, or gather more rows.';
  return rows.report('rare-class', message, name);
}
