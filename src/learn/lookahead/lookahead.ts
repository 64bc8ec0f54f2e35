import { asLeaf, classWeightsOf, weightOf, type Split, type TreeNode } from '../../model/node';
import type { NodeArrays } from '../../model/nodeArrays';
import type { Settings } from '../../model/training';
import { TreeWriter } from '../../model/treeWriter';
import { Builder, type Bud } from '../grow/builder';
import { preOrder } from '../grow/grow';
import type { Growth } from '../grow/growth';
import { copyInto, type Slice } from '../grow/slice';
import { classImpurity } from '../grow/summarize';
import { rulesOf } from '../search/rules';
import { SplitSearch } from '../search/splitSearch';
import { Proposer, type Proposal } from './proposals';

/** A subtree, and its loss on the rows that it grew on. */
export interface Outline {
  loss: number;
  node: TreeNode;
  children: Outline[];
}

/** By number of leaves less one: the best subtree found with at most that many. */
export type Frontier = Outline[];

/** A subtree must save more than this share of its top's loss, which is rounding error, to count as better. */
const NO_SAVING = 1e-12;
export const BRIER_SHARE = 1 / 3;
/** From this many splits at a node, the best one's cut is also moved to and fro. */
const WIDTH_TO_REFINE = 12;

/**
 * Searches over whole trees. At each of the top levels it follows up several splits, below them only the greedy one,
 * and at every node it keeps the best subtree for each number of leaves (Kohler, Akrour and Preux, 2025).
 */
export class Lookahead {
  private readonly builder: Builder;
  /** Finds splits by entropy where the loss is errors, which say too little about what lies below. */
  private readonly guide: SplitSearch;
  private readonly proposer: Proposer;
  /** By level: where a node's rows are divided, so that they can be divided again in another way. */
  private readonly rooms: Int32Array[] = [];
  private widths: readonly number[] = [];
  private deepest = 0;

  /** `onStep` hears of each split tried at the top, and may end the search by throwing. */
  constructor(
    growth: Growth,
    private readonly onStep: (fraction: number) => void = () => undefined,
  ) {
    const { settings } = growth;
    this.builder = new Builder(growth, growth.rootRows);
    this.guide =
      settings.criterion === 'error'
        ? new SplitSearch(rulesOf({ ...growth, settings: { ...settings, criterion: 'entropy' } }))
        : this.builder.search;
    this.proposer = new Proposer(this.guide);
  }

  /** The best prunings of the greedy tree. The slice is left as it was. */
  greedy(slice: Slice, leaves: number, depth = 0): Frontier {
    this.widths = [];
    this.deepest = Infinity;
    return this.solve(this.builder.bud(slice, depth), leaves, 0);
  }

  /** With `widths` splits tried at each of the top levels. It is never worse than `greedy`. */
  search(slice: Slice, leaves: number, widths: readonly number[]): Frontier {
    const best = this.greedy(slice, leaves);
    this.widths = widths;
    this.deepest = deepestFor(leaves);
    this.solve(this.builder.bud(slice, 0), leaves, 0).forEach((outline, index) =>
      this.offer(best, index, outline),
    );
    return best;
  }

  private solve(bud: Bud, leaves: number, level: number): Frontier {
    const { node } = bud;
    const isLast = leaves === 1 || level >= this.deepest;
    const leaf = asLeaf(node, node.stop ?? { reason: 'whole-tree' });
    const best: Frontier = [
      { loss: lossAsLeaf(node, this.builder.rules.settings), node: leaf, children: [] },
    ];
    if (node.stop || isLast) return best;

    const isStump = leaves === 2 || bud.depth + 1 >= (this.builder.rules.settings.maxDepth ?? Infinity);
    const width = isStump ? 1 : (this.widths[level] ?? 1);
    const proposals = width > 1 ? this.proposer.propose(bud, width) : this.greedyChoice(bud, isStump);
    const losses = proposals.map((proposal, index) => {
      if (level === 0) this.onStep(index / proposals.length);
      // Nothing beats a tree with no loss but a smaller one, which is seldom worth the rest of the search.
      return best[best.length - 1].loss === 0
        ? Infinity
        : this.follow(bud, proposal.split, leaves, level, best);
    });
    if (width >= WIDTH_TO_REFINE && proposals.length > 0) {
      const least = Math.min(...losses);
      this.refine(bud, proposals[losses.indexOf(least)], least, (split) =>
        this.follow(bud, split, leaves, level, best),
      );
    }
    return best;
  }

  /** The last split of a branch is chosen by the loss itself. */
  private greedyChoice(bud: Bud, isStump: boolean): Proposal[] {
    const search = isStump || this.widths.length === 0 ? this.builder.search : this.guide;
    const node = search === this.builder.search ? bud.node : { ...bud.node, impurity: Infinity };
    search.searchForWinner(bud.slice, node, 0);
    const feature = search.choose();
    return feature < 0 ? [] : [{ feature, gain: 0, split: search.splitOf(feature) }];
  }

  /** Offers the best subtrees that start with a split, and returns the least of their losses. */
  private follow(bud: Bud, split: Split, leaves: number, level: number, best: Frontier): number {
    const { builder, rooms } = this;
    const { lists, count } = bud.slice;
    const isStump =
      leaves === 2 ||
      level + 1 >= this.deepest ||
      bud.depth + 1 >= (builder.rules.settings.maxDepth ?? Infinity);
    if ((rooms[level]?.length ?? 0) < lists * count) rooms[level] = new Int32Array(lists * count);
    const copy = { ...bud, slice: copyInto(rooms[level], isStump ? { ...bud.slice, lists: 1 } : bud.slice) };
    const { gain, children } = builder.divide(copy, split);
    if (gain < builder.rules.settings.minGain) return Infinity;
    builder.moveLists(copy, children);
    const [left, right] = children.map((child) => this.solve(child, leaves - 1, level + 1));

    const node = { ...bud.node, gain, split };
    let least = Infinity;
    for (let a = 0; a < left.length; a++) {
      for (let b = 0; b < right.length && a + b + 2 <= leaves; b++) {
        const loss = left[a].loss + right[b].loss;
        least = Math.min(least, loss);
        if (loss < best[Math.min(a + b + 1, best.length - 1)].loss)
          this.offer(best, a + b + 1, { loss, node, children: [left[a], right[b]] });
      }
    }
    return least;
  }

  private offer(best: Frontier, index: number, outline: Outline): void {
    while (best.length <= index) best.push(best[best.length - 1]);
    const bar = outline.loss + NO_SAVING * best[0].loss;
    for (let at = index; at < best.length && bar < best[at].loss; at++) best[at] = outline;
  }

  /** Moves a cut in ever shorter steps, for as long as that helps. */
  private refine(
    bud: Bud,
    { feature, split }: Proposal,
    loss: number,
    lossOf: (split: Split) => number,
  ): void {
    const { threshold } = split;
    if (threshold === undefined || loss === 0) return;
    const cuts = this.proposer.cutsOf(bud, feature);
    let place = cuts.findIndex(({ above }) => above > threshold);
    let least = loss;
    for (let step = 2 ** Math.floor(Math.log2(Math.max(1, cuts.length / 8))); step >= 1; step /= 2) {
      for (const other of [place - step, place + step].filter((each) => each in cuts)) {
        const tried = lossOf(this.proposer.proposalAt(feature, cuts, other).split);
        if (tried < least) [place, least] = [other, tried];
      }
    }
  }
}

/**
 * What a whole tree is judged by, in units of weight: squared error, or wrong rows. Unless the criterion is errors
 * alone, part of the Brier score is added, which tells apart trees with the same errors and overfits less.
 */
export function lossAsLeaf(node: TreeNode, { criterion }: Settings): number {
  const weight = weightOf(node);
  if (criterion === 'variance' || criterion === 'error') return weight * node.impurity;
  const classes = classWeightsOf(node);
  return weight * (classImpurity('error', classes) + BRIER_SHARE * classImpurity('gini', classes));
}

/** A tree of so few leaves that is any deeper is close to a chain, which greedy splitting finds. */
function deepestFor(leaves: number): number {
  return Math.ceil(Math.log2(leaves)) + 3;
}

export function nodesOfOutline(top: Outline): NodeArrays {
  const writer = new TreeWriter();
  for (const { node } of preOrder(top, ({ children }) => children)) writer.push(node);
  return writer.finish();
}

/** A few splits are enough for a tree that must hold on unseen rows: a wider search mostly finds luck. */
export const QUICK_WIDTHS = [16, 4, 2];

/** For the best fit: how many pairs of splits to try at the top two levels, by the cells that each must pass over. */
const THOROUGH = { cells: 4e7, least: 300, most: 20_000 };

export function thoroughWidths(
  rows: number,
  features: number,
  leaves: number,
  maxDepth = Infinity,
): number[] {
  const levels = Math.min(maxDepth, leaves - 1, deepestFor(leaves));
  const pairs = Math.min(THOROUGH.most, Math.max(THOROUGH.least, THOROUGH.cells / (rows * features)));
  if (levels <= 2) return [Math.round(pairs)];
  const third = levels > 3 ? 3 : 1;
  const second = Math.round(Math.sqrt(pairs / (2 * third * (levels - 2))));
  return [2 * second, second, third];
}
