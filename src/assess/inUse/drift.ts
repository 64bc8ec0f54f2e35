import { keepRows, sum } from '../../base/arrays';
import { focusOf } from '../../model/answer';
import { splitColumns, type Model } from '../../model/model';
import type { NodeStats } from '../../model/nodeArrays';
import type { Tree } from '../../model/tree';
import type { Table } from '../../table/table';
import { measure } from '../measure';
import { sampleRows } from '../sample';
import { importance } from '../score/importance';
import { chanceBar, contrast, discounted, momentsAt, type Moments } from './chance';
import { columnDrift, hasShifted, type ColumnDrift, type NewRows } from './columnDrift';

/** The chance of a false alarm in each of three families of tests: the columns, the nodes and the rates. */
const FALSE_ALARMS = 0.0003;
/** A question parts from training only if it sends this share of the whole file another way. */
const LEAST_ROWS_MOVED = 0.01;
/** In standard deviations of the target: five points at a rate of 50%, and two at 4%. */
const LEAST_RATE_SHIFT = 0.1;
/** A tree was fitted to its own rows' targets, so their rates are less sure than their number suggests. */
const FITTED_WORTH = 2;
/** Enough to find any drift that matters, at no cost beside predicting. */
const ROWS_FOR_A_GLANCE = 5000;
const GROUPS_ASSUMED = 10;
/** The customary index of a major shift. */
const LARGE_PSI = 0.25;

/** A leaf's targets in training and in the new file: their mean, or the share of the class `label`. */
export interface RateShift {
  node: number;
  label?: number;
  before: number;
  /** Absent if no labelled row came. */
  after?: number;
  moved: boolean;
}

export interface Drift {
  drifted: boolean;
  rows: number;
  /** Rows left out for having no target, as training's were. */
  skipped: number;
  /** Those that the model relies on come first, by how much. The target is last. */
  columns: ColumnDrift[];
  /** The columns that the model splits on. */
  asked: number[];
  /** Used columns that the file lacks. */
  absent: number[];
  /** By node of the first tree, its share of the new rows. Absent if the model does not say how its own rows went. */
  shares?: number[];
  /** The topmost questions that divide the new rows otherwise than training's, the largest shift first. */
  partings: number[];
  /** For each leaf, if the file has labels. */
  rates?: RateShift[];
}

/** Compares a new file with what the model saved of its training. `weights` are the file's, as training read its own. */
export function findDrift(model: Model, given: NewRows, weights?: Float64Array): Drift {
  const { table } = given;
  const reliance = importance(model);
  const asked = new Set(splitColumns(model));
  const used = model.columns
    .flatMap(({ used }, column) => (used || asked.has(column) ? column : []))
    .sort((a, b) => Number(asked.has(b)) - Number(asked.has(a)) || reliance[b] - reliance[a]);
  const isRead = (column: number): boolean => table.columns[column].values.length > 0;
  const targets = table.columns[model.target].values;
  const labelled = keepRows(
    given.rows,
    (at) => isRead(model.target) && !Number.isNaN(targets[given.rows[at]]),
  );
  const skips = skipsLikeTraining(model, labelled.length, given.rows.length);
  const data = skips ? { ...given, rows: labelled } : given;
  const { rows } = data;

  const chance = FALSE_ALARMS / (used.length + 1);
  const columns = [
    ...used.filter(isRead).map((column) => columnDrift(model, column, data, chance)),
    columnDrift(model, model.target, { ...data, rows: labelled }, chance),
  ].flatMap((found) => {
    if (!found) return [];
    // New rows have later dates as a matter of course, which matters only to a tree that asks for them.
    const isCalendar = model.columns[found.column].type === 'date' && !asked.has(found.column);
    return isCalendar ? { ...found, signs: found.signs.filter((sign) => sign === 'gaps') } : found;
  });
  const worthOf = (column: number): number => columns.find((found) => found.column === column)?.worth ?? 1;

  const [tree] = model.trees;
  const count = (counted: Int32Array): NodeStats =>
    measure({ ...model, trees: [tree] }, table, counted, weights)[0];
  const stats = tree.stats.samples[0] > 0 ? count(rows) : undefined;
  const now = stats && casesOf(stats, data).samples;
  const partings = now ? findPartings(tree, now, worthOf) : [];
  const lacksWeights = model.task === 'regression' && tree.stats.weight && !weights;
  const hasRates =
    labelled.length > 0 && !model.combine && (tree.stats.counts ?? tree.stats.mean) && !lacksWeights;
  const rates =
    stats && hasRates
      ? rateShifts(
          model,
          casesOf(labelled.length < rows.length ? count(labelled) : stats, data),
          worthOf(model.target),
        )
      : undefined;
  return {
    drifted:
      columns.some(({ signs }) => signs.length > 0) ||
      partings.length > 0 ||
      !!rates?.some(({ moved }) => moved),
    rows: rows.length,
    skipped: given.rows.length - rows.length,
    columns,
    asked: [...asked],
    absent: used.filter((column) => !isRead(column)),
    shares: now && Array.from(now, (cases) => cases / now[0]),
    partings,
    rates,
  };
}

/** The columns that predictions rest on, and that are far from training's. It looks at a sample of the rows. */
export function driftAtAGlance(model: Model, table: Table, isData: (row: number) => boolean): ColumnDrift[] {
  const asked = splitColumns(model);
  const rows = sampleRows(table.rowCount, ROWS_FOR_A_GLANCE).filter(isData);
  // Predicting does not read the groups, so they are taken to be few.
  const worth = model.training?.settings.groups && Math.max(1, rows.length / GROUPS_ASSUMED);
  const reliance = importance(model);
  return asked
    .sort((a, b) => reliance[b] - reliance[a])
    .flatMap(
      (column) => columnDrift(model, column, { table, rows, worth }, FALSE_ALARMS / asked.length) ?? [],
    )
    .filter(({ signs, psi }) => signs.some((sign) => sign !== 'spread' || psi >= LARGE_PSI));
}

/** Training repeated each counted row, where `measure` weighs it. */
function casesOf(stats: NodeStats, { counts }: NewRows): NodeStats {
  return counts ? { ...stats, samples: stats.weight ?? stats.samples, counts: stats.weights } : stats;
}

function findPartings(tree: Tree, now: Float64Array, worthOf: (column: number) => number): number[] {
  const found: { node: number; moved: number }[] = [];
  for (let node = 0; node < tree.size; node++) {
    if (tree.isLeaf(node) || now[node] < LEAST_ROWS_MOVED * now[0]) continue;
    const children = tree.children(node);
    const [before, after] = [tree.stats.samples, now].map((rows) => children.map((child) => rows[child]));
    const surplus = after.map((rows, branch) =>
      Math.max(0, rows - (before[branch] / sum(before)) * now[node]),
    );
    const moved = sum(surplus) / now[0];
    if (moved < LEAST_ROWS_MOVED) continue;
    if (!hasShifted(before, after, worthOf(tree.column[node]), FALSE_ALARMS / tree.splits)) continue;
    found.push({ node, moved });
    node = tree.end[node] - 1;
  }
  return found.sort((a, b) => b.moved - a.moved).map(({ node }) => node);
}

function rateShifts(model: Model, now: NodeStats, worth: number): RateShift[] {
  const [tree] = model.trees;
  const focus = focusOf(model);
  const labels = tree.width > 2 ? Array.from({ length: tree.width }, (_, label) => label) : [focus ?? 0];
  const bar = chanceBar(FALSE_ALARMS / (tree.leaves[0] * labels.length));
  return tree.indices().flatMap((node) => {
    if (!tree.isLeaf(node) || tree.stats.samples[node] === 0) return [];
    const tests = labels.map((label) => {
      const [before, after] = [tree.stats, now].map((stats) => momentsAt(stats, node, label));
      const surprise = contrast(discounted(before, worth * FITTED_WORTH), discounted(after, worth));
      return { label, before, after, surprise, moved: surprise > bar && isLargeShift(before, after) };
    });
    const shown =
      tests
        .filter(({ moved }) => moved)
        .sort((a, b) => b.surprise - a.surprise)
        .at(0) ??
      tests.find(({ label }) => label === focus) ??
      tests.reduce((most, test) => (test.before.mean > most.before.mean ? test : most));
    return {
      node,
      label: tree.hasClasses ? shown.label : undefined,
      before: shown.before.mean,
      after: shown.after.rows > 0 ? shown.after.mean : undefined,
      moved: shown.moved,
    };
  });
}

function isLargeShift(before: Moments, after: Moments): boolean {
  const varianceOf = ({ mean, variance = mean * (1 - mean) }: Moments): number => variance;
  const spread = Math.sqrt((varianceOf(before) + varianceOf(after)) / 2);
  return Math.abs(after.mean - before.mean) >= LEAST_RATE_SHIFT * spread;
}

/** Where training had to skip rows without a target, so does the check, unless far more of the new rows lack one. */
function skipsLikeTraining({ training, trees, warnings }: Model, labelled: number, rows: number): boolean {
  if (!training || labelled === 0 || !warnings.some(({ code }) => code === 'no-target')) return false;
  const learned = trees[0].stats.samples[0] / (1 - (training.settings.testFraction ?? 0));
  const share = Math.min(1, learned / training.data.rows);
  return labelled + 1 >= rows * share - 4 * Math.sqrt(rows * share * (1 - share));
}
