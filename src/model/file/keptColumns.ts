import type { ColumnSchema } from '../../table/columnSchema';
import { splitColumns, type Model } from '../model';

/** A column with more labels than this may well be a list of people. */
const MOST_COMMON_LABELS = 20;

/**
 * The columns as a model's file has them. A category that no split asks about loses its labels, but for the commonest
 * of a short list, which the Columns panel shows and drift is measured by.
 */
export function savedColumns(model: Model): ColumnSchema[] {
  const needed = new Set([model.target, ...splitColumns(model)]);
  return model.columns.map((column, index) => {
    const { levels, levelCount = levels?.length, used, histogram } = column;
    if (needed.has(index)) return column;
    const isShort = used && (levelCount ?? Infinity) <= MOST_COMMON_LABELS;
    return {
      ...column,
      ...(levels && {
        levels: [],
        levelCount: levelCount || undefined,
        spellings: undefined,
        profile: undefined,
      }),
      histogram: histogram?.labels && !isShort ? { counts: histogram.counts } : histogram,
    };
  });
}

/** The columns as a report needs them, with no label but the classes and those that a split names. */
export function shownColumns(model: Model): ColumnSchema[] {
  const named = new Map(splitColumns(model).map((column) => [column, new Set<number>()]));
  for (const tree of model.trees)
    for (const { column, groups = [] } of tree.questions())
      for (const level of groups.flat()) named.get(column)?.add(level);
  return model.columns.map((column, index) => {
    const isShown = index === model.target || named.has(index);
    // A stand-in keeps each level's place, and no cell can start with NUL.
    const levels = column.levels?.map((label, level) =>
      index === model.target || named.get(index)?.has(level) ? label : `\0${level}`,
    );
    return {
      ...column,
      levels,
      steps: isShown ? column.steps : undefined,
      histogram: isShown && !levels ? column.histogram : undefined,
      spellings: undefined,
      missingMarks: undefined,
      profile: undefined,
    };
  });
}
