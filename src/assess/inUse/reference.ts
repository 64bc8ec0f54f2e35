import { countWhile, sum } from '../../base/arrays';
import { binOf } from '../../base/bins';
import type { Model } from '../../model/model';
import type { ColumnSchema } from '../../table/columnSchema';

const MOST_LEVEL_BINS = 20;
/** Rarer categories share a bin. */
const LEAST_LEVEL_SHARE = 0.01;

/** A range of values, above `low` and up to `high`; one category; or else every other category. */
export interface Bin {
  low?: number;
  high?: number;
  label?: string;
  /** Whether it has `low` itself in place of `high`, as a histogram's bins do. */
  fromLow?: boolean;
}

/** What a model has kept of how a column was spread in training. */
export interface Reference {
  bins: Bin[];
  /** Rows by bin. */
  counts: number[];
  missing: number;
  /** The bin of a value that is not missing. */
  binOf: (value: number) => number;
  /**
   * If the model knows all of a category's labels: at most how many rows had one to themselves. That is how many
   * of as many more rows may be expected to bring a new one (Good and Turing).
   */
  loners?: number;
}

/** The labels by which a category can be read: all of them, or those that its histogram shows. */
export function knownLabels({ levels, histogram }: ColumnSchema): string[] | undefined {
  return levels?.length === 0 ? (histogram?.labels ?? []) : levels;
}

/** Undefined where the model kept nothing of the column. */
export function referenceOf(model: Model, column: number): Reference | undefined {
  const schema = model.columns[column];
  return schema.levels ? levelReference(schema, model) : numberReference(schema);
}

/** A histogram of categories may list only the commonest, but one that lists all says how many rows there were. */
function rowsInHistograms({ columns, training, trees }: Model): number {
  for (const { histogram, missing, levels, levelCount = levels?.length } of columns) {
    if (histogram && (histogram.min !== undefined || histogram.counts.length === levelCount))
      return sum(histogram.counts) + missing;
  }
  return training?.data.rows ?? trees[0].stats.samples[0];
}

function numberReference({ profile, histogram, missing }: ColumnSchema): Reference | undefined {
  if (profile?.cuts) {
    const { cuts, counts } = profile;
    return {
      bins: counts.map((_, bin) => ({ low: cuts[bin - 1], high: cuts[bin] })),
      counts,
      missing: profile.missing,
      binOf: (value) => countWhile(cuts.length, (cut) => value > cuts[cut]),
    };
  }
  const { counts, min, max } = histogram ?? {};
  if (!counts || min === undefined || max === undefined) return undefined;
  const edge = (at: number): number | undefined =>
    at > 0 && at < counts.length ? min + (max - min) * (at / counts.length) : undefined;
  return {
    bins: counts.map((_, bin) => ({ low: edge(bin), high: edge(bin + 1), fromLow: true })),
    counts,
    missing,
    binOf: (value) => binOf(value, min, max, counts.length),
  };
}

function levelReference(column: ColumnSchema, model: Model): Reference | undefined {
  const { profile, histogram, levelCount } = column;
  const labels = knownLabels(column) ?? [];
  const listed = profile
    ? profile.counts.map((rows, level) => ({ level, rows }))
    : (histogram?.labels?.map((label, at) => ({
        level: labels.indexOf(label),
        rows: histogram.counts[at],
      })) ?? []);
  if (!profile && !histogram) return undefined;
  // Data that was attached to a model can have categories that the model does not know.
  const unlisted = (levelCount ?? labels.length) - listed.filter(({ level }) => level >= 0).length;
  const known = Math.max(
    sum(listed.map(({ rows }) => rows)),
    unlisted > 0 ? rowsInHistograms(model) - column.missing : 0,
  );
  const common = listed
    .toSorted((a, b) => b.rows - a.rows)
    .filter(({ level, rows }, at) => level >= 0 && at < MOST_LEVEL_BINS && rows >= LEAST_LEVEL_SHARE * known);
  const binOfLevel = new Map(common.map(({ level }, bin) => [level, bin]));
  const counts = common.map(({ rows }) => rows);
  return {
    bins: [...common.map(({ level }) => ({ label: labels[level] })), {}],
    counts: [...counts, known - sum(counts)],
    missing: (profile ?? column).missing,
    binOf: (level) => binOfLevel.get(level) ?? common.length,
    loners:
      (levelCount ?? 0) > labels.length
        ? undefined
        : unlisted + sum(listed.map(({ level, rows }) => (level < 0 || rows === 1 ? rows : 0))),
  };
}
