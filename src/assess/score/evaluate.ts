import { InputError } from '../../base/errors';
import { checkTargets } from '../../learn/grow/dataset';
import { classesOf, type Model } from '../../model/model';
import type { HeldOut } from '../../model/node';
import type { Score } from '../../model/scoreSchema';
import { heldOutList } from '../../model/tree';
import type { ColumnSchema } from '../../table/columnSchema';
import type { Table } from '../../table/table';
import { measureErrors } from '../measure';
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

/** A model's results on a table that was read for it. */
export function evaluate(model: Model, table: Table, fileName: string): Evaluation {
  const { schema, values } = table.columns[model.target];
  const rows: number[] = [];
  values.forEach((value, row) => Number.isNaN(value) || rows.push(row));
  if (rows.length === 0) {
    throw new InputError('data', `No row of ${fileName} has a value for "${schema.name}" to compare with.`);
  }
  checkTargets(table, model.target);
  const outcomes = new Outcomes(
    table.columns.map((column) => column.values),
    values,
  );
  const [tree] = model.trees;
  outcomes.add(tree, rows);
  const heldOut = heldOutList(measureErrors(tree, outcomes, Int32Array.from(rows)));
  const method = `The tree's predictions for ${fileName}, compared with that file's own answers.`;
  return {
    score: scoreOf(outcomes, schema, classesOf(model).length, method),
    heldOut,
    skipped: table.rowCount - rows.length,
  };
}

/** A tree's results on a file. */
export interface Evaluation {
  score: Score;
  /** One for each of the model's nodes. */
  heldOut: HeldOut[];
  /** Rows left out because they have no target. */
  skipped: number;
}
