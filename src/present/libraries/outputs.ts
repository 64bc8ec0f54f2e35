import { combineOf } from '../../model/ensemble';
import { fileNameOf } from '../../model/evaluation';
import { classesOf, UNNAMED_TARGET, type Model } from '../../model/model';
import type { RowValues } from '../../model/predictor';
import type { ColumnSchema } from '../../table/columnSchema';
import { classTitle } from '../explain';
import { countOf, formatNumber, formatPercent, formatValue } from '../numbers';
import type { Outcome } from '../retraining';

/** What one of a model's raw outputs measures. */
export interface Scale {
  /** Such as "log-odds of Yes". */
  name: string;
  /** Whether it runs from 0 to 1, so that it shows as a percentage. */
  isShare: boolean;
}

export function scaleOf(model: Model, output: number): Scale {
  const link = model.combine?.link ?? 'identity';
  const subject =
    model.task === 'regression'
      ? model.columns[model.target].name
      : classTitle(model, link === 'logistic' ? 1 : output);
  const isShare = link === 'identity' && model.task === 'classification';
  const words = {
    identity: isShare ? 'probability of ' : '',
    logistic: 'log-odds of ',
    softmax: 'score of ',
    exp: 'log of ',
  };
  return { name: words[link] + subject, isShare };
}

/** The raw outputs worth showing: one for each class if there are more than two, and else the last. */
export function shownOutputs(model: Model): number[] {
  const count = combineOf(model).base.length;
  return count > 2 ? [...classesOf(model).keys()] : [count - 1];
}

export function formatTotal({ isShare }: Scale, value: number): string {
  return isShare
    ? formatPercent(value)
    : formatNumber(Number(value.toPrecision(Math.abs(value) < 1 ? 3 : 15)));
}

/** A change, with its sign: "+0.412", "-3.1 pt". */
export function formatShift(scale: Scale, amount: number): string {
  const size = Math.abs(amount);
  const text = scale.isShare
    ? `${Number((100 * size).toPrecision(size < 0.01 ? 2 : 3))} pt`
    : formatTotal(scale, size);
  return size === 0 ? '0' : (amount < 0 ? '-' : '+') + text;
}

/** "scikit-learn 1.5.2 RandomForestClassifier". */
export function originWords({ origin }: Model): string {
  if (!origin) return '';
  return [origin.library, origin.version, origin.estimator].filter(Boolean).join(' ');
}

/** Where a model and the figures on its nodes come from. */
export function originNote(model: Model): string {
  const attached = model.origin?.attached;
  const counts = attached
    ? `of ${countOf(attached.data.rows, 'row')} of ${fileNameOf(attached)}`
    : 'those that its file holds';
  return `${originWords(model)}. Counts are ${counts}.`;
}

/** The target's name, which another library's model has only once data has named it. */
export function titleOf(model: Model): string {
  const { name } = model.columns[model.target];
  return model.origin && name === UNNAMED_TARGET ? `${model.origin.library} model` : name;
}

/** How well a tree that learned a model's answers repeats them. */
export function faithfulness(modelName: string, { leaves, score }: Outcome): string {
  const tree = `This tree of ${countOf(leaves, 'leaf', 'leaves')}`;
  if (!score) return `Too few rows to tell how faithful it is. ${tree} learned the answers of ${modelName}.`;
  const how =
    score.metric === 'r2'
      ? 'explains that much of the variance in the answers of'
      : 'gives the same answer that often as';
  return `${formatPercent(Math.max(0, score.value))} faithful on unseen rows. ${tree} ${how} ${modelName}.`;
}

export function ensembleWords(trees: number, leaves: number): string {
  return `${countOf(trees, 'tree')} · ${countOf(leaves, 'leaf', 'leaves')}`;
}

/** What stands in for a rule where many trees answer. */
export function ensembleRule({ combine, trees }: Model): string {
  return `the ${combine?.by} of ${countOf(trees.length, 'tree')}`;
}

/** The notes on a row's missing and unseen values. `columns` are those of the row's table. */
export function ensembleNotes(
  model: Model,
  asked: readonly number[],
  row: RowValues,
  columns: readonly ColumnSchema[],
): string[] {
  return asked.flatMap((column) => {
    const { name, levels } = model.columns[column];
    const value = row(column);
    if (Number.isNaN(value)) return `${name} is missing.`;
    return levels && value >= levels.length
      ? `${name} is "${formatValue(columns[column], value)}", unseen in training.`
      : [];
  });
}

/** One of a model's trees as a model of its own. A boosted tree predicts the amount that it adds. */
export function memberOf(model: Model, index: number): Model {
  const { combine, target, origin, warnings } = model;
  if (!combine) return model;
  const trees = [model.trees[index]];
  if (combine.by === 'mean')
    return { task: model.task, target, columns: model.columns, trees, origin, warnings };
  const { name } = scaleOf(model, combine.outputs?.[index] ?? 0);
  const adds: ColumnSchema = { name: `change in ${name}`, type: 'number', used: false, missing: 0 };
  return { task: 'regression', target, columns: model.columns.with(target, adds), trees, origin, warnings };
}
