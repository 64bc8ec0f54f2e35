import { keepRows, sum } from '../../base/arrays';
import { seededRandom } from '../../base/random';
import { Builder } from '../../learn/grow/builder';
import { growthOf } from '../../learn/grow/growth';
import { sendDown } from '../../learn/grow/measure';
import { Partitioner } from '../../learn/grow/partitioner';
import { copySlice, selectRows, sliceOfRows, type Slice } from '../../learn/grow/slice';
import { summarize } from '../../learn/grow/summarize';
import { sortRowsHere } from '../../learn/parallel/sortRows';
import { answerOf } from '../../model/answer';
import { weightOf, type Split, type TreeNode } from '../../model/node';
import { ABSENT } from '../../model/nodeArrays';
import type { Tree } from '../../model/tree';
import type { RowPlan } from '../validation/rowPlan';

const RESAMPLES = { most: 200, least: 20 };
/** In cells searched. A large job gets fewer resamples, and needs fewer, since each says more. */
const WORK = 1.5e8;
const WORK_FOR_A_SEARCH = 60;
/** The share of resamples left out at each end of a cut's range. */
const TAIL = 0.1;
const RIVALS_KEPT = 3;

export interface SplitStability {
  node: number;
  /** The share of resamples that split on its column there. */
  share: number;
  /** Where those put a cut: the tenth, fiftieth and ninetieth percentiles. */
  cuts?: [low: number, middle: number, high: number];
  /** The columns that won most often in its place. */
  rivals: { column: number; share: number }[];
  /** The share of resamples that made no split there. */
  unsplit: number;
}

export interface Stability {
  resamples: number;
  /** Whether whole groups were drawn. */
  byGroup: boolean;
  /** In pre-order. */
  splits: SplitStability[];
}

/**
 * Asks each question anew of random halves of the rows, which vary as much as bootstrap samples do, but hold no row
 * twice. A half follows the tree's own questions down to the node, so that each node answers for its own luck.
 */
export function testStability(tree: Tree, plan: RowPlan, onProgress?: (fraction: number) => void): Stability {
  const { data, training, groups, settings } = plan;
  const asked = tree.indices().filter((node) => !tree.isLeaf(node));
  const work = sum(
    asked.map((node) => (tree.stats.samples[node] / 2 + WORK_FOR_A_SEARCH) * data.features.length),
  );
  const resamples = Math.max(RESAMPLES.least, Math.min(RESAMPLES.most, 10 * Math.floor(WORK / work / 10)));
  const sorted = sortRowsHere(data, training);
  const halved = {
    ...settings,
    minSamplesLeaf: Math.ceil(settings.minSamplesLeaf / 2),
    minSamplesSplit: Math.max(2, Math.ceil(settings.minSamplesSplit / 2)),
  };
  const builder = new Builder(growthOf(data, halved, sorted), training.length);
  const partitioner = new Partitioner(data, training.length);
  const room = new Int32Array(sorted.entries.length);
  const random = seededRandom(settings.seed);
  const winners = new Int32Array(tree.size * resamples).fill(ABSENT);
  const cuts = new Float64Array(tree.size * resamples);

  for (let draw = 0; draw < resamples && asked.length > 0; draw++) {
    onProgress?.(draw / resamples);
    const isDrawn = new Uint8Array(data.rowCount).map(() => Number(random() < 0.5));
    const [drawn, others] = [1, 0].map((side) =>
      keepRows(training, (at) => isDrawn[groups?.[training[at]] ?? training[at]] === side),
    );
    const unseen = new Map<number, Slice>();
    sendDown(tree, partitioner, sliceOfRows(others), 'as-trained', (node, slice) => {
      if (!tree.isLeaf(node) && slice.count > 0) unseen.set(node, copySlice(slice));
      return unseen.has(node);
    });
    sendDown(tree, partitioner, selectRows(sorted, drawn, room), 'as-trained', (node, slice) => {
      const test = unseen.get(node);
      if (!test || slice.count === 0) return false;
      const split = splitThatHolds(builder, slice, test);
      winners[node * resamples + draw] = split?.column ?? ABSENT;
      cuts[node * resamples + draw] = split?.threshold ?? NaN;
      return true;
    });
  }
  const splits = asked.map((node) => {
    const [from, to] = [node * resamples, (node + 1) * resamples];
    return tally(node, tree.column[node], winners.subarray(from, to), cuts.subarray(from, to));
  });
  return { resamples, byGroup: groups !== undefined, splits };
}

/** The best split of some rows, unless it does no good on others: on pure noise, some column always wins. */
function splitThatHolds(builder: Builder, slice: Slice, test: Slice): Split | undefined {
  const { data, settings } = builder.rules;
  const bud = builder.bud(slice, 0);
  if (bud.node.samples < 2 * settings.minSamplesLeaf || bud.node.impurity === 0) return undefined;
  builder.search.searchForWinner(slice, bud.node, 0);
  const feature = builder.search.choose();
  if (feature < 0) return undefined;
  const split = builder.search.splitOf(feature);
  const { children } = builder.divide({ ...bud, slice: copySlice(slice) }, split);
  const savings = builder.partitioner.divide(test, split).map((part, branch) => {
    const [actual, learned] = [summarize(data, settings.criterion, part), children[branch].node];
    if (weightOf(actual) === 0 || weightOf(learned) === 0) return 0;
    return weightOf(actual) * (squaredGap(actual, bud.node) - squaredGap(actual, learned));
  });
  return sum(savings) > 0 ? split : undefined;
}

/** Between two nodes' means, or their classes' shares. */
function squaredGap(first: TreeNode, second: TreeNode): number {
  const [a, b] = [answerOf(first), answerOf(second)];
  if (a.probabilities.length === 0) return (a.value - b.value) ** 2;
  return sum(a.probabilities.map((share, label) => (share - b.probabilities[label]) ** 2));
}

function tally(node: number, own: number, winners: Int32Array, cuts: Float64Array): SplitStability {
  const wins = new Map<number, number>();
  for (const column of winners) wins.set(column, (wins.get(column) ?? 0) + 1);
  const shareOf = (column: number): number => (wins.get(column) ?? 0) / winners.length;
  const found = cuts.filter((cut, draw) => winners[draw] === own && !Number.isNaN(cut)).sort();
  const at = (share: number): number => found[Math.round(share * (found.length - 1))];
  return {
    node,
    share: shareOf(own),
    cuts: found.length > 0 ? [at(TAIL), at(0.5), at(1 - TAIL)] : undefined,
    rivals: [...wins.keys()]
      .filter((column) => column !== own && column !== ABSENT)
      .map((column) => ({ column, share: shareOf(column) }))
      .sort((a, b) => b.share - a.share || a.column - b.column)
      .slice(0, RIVALS_KEPT),
    unsplit: shareOf(ABSENT),
  };
}
