import { keepRows, rowsUpTo } from '../../base/arrays';
import { InputError } from '../../base/errors';
import { checkTargets } from '../../learn/grow/dataset';
import { answersFor } from '../../model/ensemble';
import type { Results } from '../../model/evaluation';
import { classesOf, type Model } from '../../model/model';
import type { Score } from '../../model/scoreSchema';
import type { ColumnSchema } from '../../table/columnSchema';
import type { Table } from '../../table/table';
import { measureErrors } from '../measure';
import { groupRows } from '../validation/identifiers';
import type { Groups } from '../validation/splitters';
import { classificationScore } from './classificationScore';
import { Outcomes } from './outcomes';
import { regressionScore } from './regressionScore';

/** `target` has the scored rows' classes, of which the first `modelClasses` are the model's. */
export function scoreOf(
  outcomes: Outcomes,
  target: ColumnSchema,
  modelClasses: number,
  method: string,
): Score {
  return target.levels
    ? classificationScore(outcomes, target.levels, modelClasses, method)
    : regressionScore(outcomes, method);
}

/** A model's results on a table that was read for it. `isLearned` marks the rows that it learned from, if that is known. */
export function evaluate(model: Model, table: Table, fileName: string, isLearned?: Uint8Array): Results {
  const { schema, values } = table.columns[model.target];
  const rows = keepRows(rowsUpTo(table.rowCount), (row) => !Number.isNaN(values[row]));
  if (rows.length === 0) {
    throw new InputError('data', `No row of ${fileName} has a value for "${schema.name}" to compare with.`);
  }
  checkTargets(table, model.target);
  const outcomes = new Outcomes(
    table.columns.map((column) => column.values),
    values,
    { groups: groupsIn(model, table) },
  );
  const [tree] = model.trees;
  outcomes.addAnswers(answersFor(model, outcomes.values), rows, tree.decision);
  const unknown = !isLearned ? ' Whether it learned from any of these rows cannot be told.' : '';
  const method = `The ${model.combine ? 'model' : 'tree'}'s predictions for ${fileName}, compared with that file's own answers.${unknown}`;
  const scoreOn = (some: Outcomes): Score => scoreOf(some, schema, classesOf(model).length, method);

  const fresh = keepRows(rows, (at) => !isLearned?.[rows[at]]);
  const unseen =
    fresh.length > 0 && fresh.length < rows.length
      ? scoreOn(outcomes.only((row) => !isLearned?.[row]))
      : undefined;
  const figures = fresh.length > 0 && !model.combine ? measureErrors(tree, outcomes, fresh) : undefined;
  return {
    score: scoreOn(outcomes),
    skipped: table.rowCount - rows.length,
    learned: isLearned && rows.length - fresh.length,
    unseen: unseen && { rows: unseen.rows, value: unseen.value, interval: unseen.interval },
    heldOut: figures && {
      samples: Array.from(figures.samples),
      error: Array.from(figures.error),
      totals: figures.totals && Array.from(figures.totals),
    },
  };
}

/** The table's groups, if it has the columns that grouped the training rows. */
function groupsIn({ training }: Model, { columns, rowCount }: Table): Groups | undefined {
  const identifiers = columns.filter(
    ({ schema, values }) => values.length > 0 && training?.settings.groups?.includes(schema.name),
  );
  return identifiers.length > 0 ? groupRows(identifiers, rowCount) : undefined;
}
