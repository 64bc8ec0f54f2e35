import { sum } from '../../base/arrays';
import { InputError } from '../../base/errors';
import type { TrainOptions } from '../../base/options';
import { countOf } from '../../base/wording';
import { growRows } from '../../learn/grow/grow';
import { sortRowsHere } from '../../learn/parallel/sortRows';
import type { Model } from '../../model/model';
import type { NodeStats } from '../../model/nodeArrays';
import { Tree } from '../../model/tree';
import type { TrainingTable } from '../../table/table';
import { measure } from '../measure';
import { detectPlan, planWith, type RowPlan } from '../validation/rowPlan';
import {
  chanceBar,
  contrast,
  designEffect,
  discounted,
  momentsAt,
  momentsWithout,
  type Moments,
} from './chance';

/** For each half: the chance that evenly spread errors keep any split, and that a leaf is then taken for a slice. */
const FALSE_SPLITS = 0.005;
const FALSE_SLICES = 0.01;
/** A slice errs at least this many times as much as the whole. */
const LEAST_LIFT = 1.1;
/** A rule of more conditions, or a list of more slices, is not read. */
const GROWTH = { maxDepth: 5, maxLeaves: 32 };
const LEAST_LEAF = { rows: 5, share: 0.001 };
const LEAST_ROWS = 20;
/** The class of the rows that are errors. */
const WRONG = 1;

/** A leaf of the error tree that errs more than the rest. Its figures are of every row, unless named unseen. */
export interface ErrorSlice {
  node: number;
  rows: number;
  /** The share of its rows that are wrong, or their mean absolute error. */
  rate: number;
  /** Its share of all errors. */
  share: number;
  /** How many more errors it has than the overall rate would give it. */
  excess: number;
  unseen: { rows: number; rate: number };
}

export interface ErrorSlices {
  rows: number;
  rate: number;
  /** How many rows were kept from the search, to test what it found. */
  unseenRows: number;
  byGroup: boolean;
  /** By their excess, the largest first. */
  slices: ErrorSlice[];
}

interface ErrorTree {
  model: Model;
  found: ErrorSlices;
}

/**
 * Grows a tree on half of the rows' errors, and keeps what the other half bears out. The table's target is the error:
 * right or wrong, or its size. The tree comes back counted on all of `rows`.
 */
export function growErrorTree(
  table: TrainingTable,
  rows: Int32Array,
  options: Pick<TrainOptions, 'group' | 'shuffle' | 'seed' | 'include'>,
): ErrorTree {
  if (rows.length < LEAST_ROWS) {
    const needed = `Finding where errors gather takes ${LEAST_ROWS} rows or more`;
    throw new InputError(
      'data',
      `${needed}, and there ${rows.length === 1 ? 'is' : 'are'} ${countOf(rows.length, 'row')} to judge.`,
    );
  }
  const detected = detectPlan(table, options);
  // A stretch of time in which a model errs is a finding, so both halves must cover it.
  const plan = planWith(detected, { ...detected.settings, time: undefined });
  const { train, test } = plan.splitter.setAside(rows, 0.5, plan.settings.seed);
  const first = searchHalf(plan, rows, train, test);
  // In a small file, one half may lack the rows to show a slice that the other has.
  const second = first.found.slices.length > 0 ? first : searchHalf(plan, rows, test, train);
  return second.found.slices.length > 0 ? second : first;
}

function searchHalf(plan: RowPlan, rows: Int32Array, train: Int32Array, test: Int32Array): ErrorTree {
  const { table, data, groups, settings } = plan;
  const minSamplesLeaf = Math.max(LEAST_LEAF.rows, Math.ceil(LEAST_LEAF.share * train.length));
  const grown = growRows(data, { ...settings, ...GROWTH, minSamplesLeaf }, sortRowsHere(data, train));
  const modelOf = (tree: Tree): Model => ({
    task: data.classCount > 0 ? 'classification' : 'regression',
    target: table.target,
    columns: table.columns.map(({ schema }) => schema),
    trees: [tree],
    warnings: [],
  });
  const count = (tree: Tree, counted: Int32Array): NodeStats => measure(modelOf(tree), table, counted)[0];

  const worth = designEffect(groups, test, [(row) => data.targets[row]]);
  const surprise = (a: Moments, b: Moments): number => contrast(discounted(a, worth), discounted(b, worth));
  const candidate = new Tree(grown.nodes);
  const kept = keepWhatHolds(candidate, count(candidate, test), surprise);
  const counted = new Tree({ ...kept.arrays, stats: count(kept, rows) });
  const tree = Tree.of(counted.indices().map((node) => ({ ...counted.node(node), stop: undefined })));

  const unseen = count(tree, test);
  const whole = momentsAt(tree.stats, 0, WRONG);
  const slices = tree.indices().flatMap((node): ErrorSlice | [] => {
    const [all, tested] = [tree.stats, unseen].map((stats) => momentsAt(stats, node, WRONG));
    const rest = momentsWithout(momentsAt(unseen, 0, WRONG), tested);
    const holds =
      tested.mean > rest.mean && surprise(tested, rest) > chanceBar(FALSE_SLICES / tree.leaves[0]);
    if (!tree.isLeaf(node) || !holds || all.mean < LEAST_LIFT * whole.mean) return [];
    return {
      node,
      rows: all.rows,
      rate: all.mean,
      share: (all.rows * all.mean) / (whole.rows * whole.mean),
      excess: all.rows * (all.mean - whole.mean),
      unseen: { rows: tested.rows, rate: tested.mean },
    };
  });
  slices.sort((a, b) => b.excess - a.excess);
  const named = slices.reduce(
    (each, { node }, rank) => each.noted([node], { segment: `Slice ${rank + 1}` }),
    tree,
  );
  return {
    model: modelOf(named.hasClasses ? named.deciding({ focus: WRONG }) : named),
    found: {
      rows: rows.length,
      rate: whole.mean,
      unseenRows: test.length,
      byGroup: groups !== undefined,
      slices,
    },
  };
}

/**
 * Keeps each split whose branches differ on unseen rows as they did in growing, and the splits above it. They share
 * the chance of a false find by their gains, which the unseen rows had no part in, so the strongest need least proof.
 */
function keepWhatHolds(tree: Tree, unseen: NodeStats, surprise: (a: Moments, b: Moments) => number): Tree {
  const gains = tree
    .indices()
    .map((node) => (tree.isLeaf(node) ? 0 : tree.weight(node) * tree.stats.gain[node]));
  const holds = (node: number): boolean => {
    const [first, ...others] = tree.children(node);
    return (
      gains[node] > 0 &&
      others.some((other) => {
        const [a, b] = [first, other].map((child) => momentsAt(unseen, child, WRONG));
        const grew = momentsAt(tree.stats, first, WRONG).mean - momentsAt(tree.stats, other, WRONG).mean;
        return (
          grew * (a.mean - b.mean) > 0 &&
          surprise(a, b) > chanceBar((FALSE_SPLITS * gains[node]) / sum(gains))
        );
      })
    );
  };
  const needed = new Set(
    tree
      .indices()
      .filter(holds)
      .flatMap((node) => tree.lineage(node)),
  );
  return tree.collapse((node) => (needed.has(node) ? undefined : { reason: 'no-gain' }));
}
