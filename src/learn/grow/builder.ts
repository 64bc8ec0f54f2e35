import { valueBranchCount, weightOf, type Split, type Stop, type TreeNode } from '../../model/node';
import { ROW_SLACK, rulesOf, type Rules } from '../search/rules';
import { SplitSearch } from '../search/splitSearch';
import type { Growth } from './growth';
import { Partitioner, type Seam } from './partitioner';
import type { Slice } from './slice';
import { gainOf, remainderOf, summarize } from './summarize';

/** A node with its rows. It is open until its node has a `split` or a `stop`. */
export interface Bud {
  node: TreeNode;
  slice: Slice;
  depth: number;
  /** Features that the search need not look at again, as `SplitSearch` lists them. */
  constants: number;
}

/** The reasons to stop that need no search. */
const STOPS = {
  empty: { reason: 'empty' },
  pure: { reason: 'pure' },
  maxDepth: { reason: 'max-depth' },
  minSamplesSplit: { reason: 'min-samples-split' },
  minSamplesLeaf: { reason: 'min-samples-leaf' },
} satisfies Record<string, Stop>;

/** The steps that turn a bud into a leaf, or into a question with new buds. */
export class Builder {
  readonly rules: Rules;
  readonly search: SplitSearch;
  readonly partitioner: Partitioner;

  /** `capacity` is the most rows that a node will have. */
  constructor(growth: Growth, capacity: number) {
    this.rules = rulesOf(growth);
    this.search = new SplitSearch(this.rules);
    this.partitioner = new Partitioner(growth.data, capacity);
  }

  /** A bud, already closed if it needs no search to know that it is a leaf. */
  bud(
    slice: Slice,
    depth: number,
    node = summarize(this.rules.data, this.rules.settings.criterion, slice),
  ): Bud {
    node.stop = this.stopWithoutSearch(node, depth);
    return { node, slice, depth, constants: 0 };
  }

  stopWithoutSearch(node: TreeNode, depth: number): Stop | undefined {
    const { maxDepth = Infinity, minSamplesSplit, minSamplesLeaf } = this.rules.settings;
    if (node.samples === 0) return STOPS.empty;
    if (node.impurity === 0) return STOPS.pure;
    if (depth >= maxDepth) return STOPS.maxDepth;
    if (node.samples < minSamplesSplit - ROW_SLACK) return STOPS.minSamplesSplit;
    return node.samples < 2 * minSamplesLeaf - ROW_SLACK ? STOPS.minSamplesLeaf : undefined;
  }

  /** Settles an open bud, and returns its children, if any. */
  expand(bud: Bud): Bud[] {
    const constants = this.search.searchForWinner(bud.slice, bud.node, bud.constants);
    const children = this.decide(bud, this.search.choose());
    for (let branch = 0; branch < children.length; branch++) children[branch].constants = constants;
    this.moveLists(bud, children);
    return children;
  }

  /** Acts on the feature that a search chose. The children's sorted lists are still to be moved. */
  decide(bud: Bud, feature: number): Bud[] {
    const { node } = bud;
    if (feature < 0) {
      node.stop = this.search.whyNoSplit();
      return [];
    }
    const split = this.search.splitOf(feature);
    const { gain, children } = this.divide(bud, split, this.search.seamOf(feature));
    if (gain < this.rules.settings.minGain - this.search.node.tolerance) {
      node.stop = { reason: 'min-gain', gain };
      return [];
    }
    node.gain = gain;
    node.split = split;
    return children;
  }

  /** Sends a bud's rows down a split, and points the split's `otherwise` at the heaviest branch. */
  divide({ node, slice, depth }: Bud, split: Split, seam?: Seam): { gain: number; children: Bud[] } {
    const parts = this.partitioner.divide(slice, split, seam);
    const children = new Array<Bud>(parts.length);
    const nodes = new Array<TreeNode>(parts.length);
    const { data, settings } = this.rules;
    // Whole counts subtract exactly, so the larger of two branches needs no pass over its rows.
    const subtracts = node.counts && !node.weights && parts.length === 2 && !parts[0].shares;
    const larger = subtracts ? +(parts[1].count > parts[0].count) : -1;
    for (let branch = 0; branch < parts.length; branch++) {
      if (branch !== larger) nodes[branch] = summarize(data, settings.criterion, parts[branch]);
    }
    if (subtracts) nodes[larger] = remainderOf(node, nodes[1 - larger], settings.criterion);
    for (let branch = 0; branch < parts.length; branch++)
      children[branch] = this.bud(parts[branch], depth + 1, nodes[branch]);
    if (split.otherwise !== 'spread') {
      let heaviest = 0;
      for (let branch = 1; branch < valueBranchCount(split); branch++) {
        if (weightOf(nodes[branch]) >= weightOf(nodes[heaviest])) heaviest = branch;
      }
      split.otherwise = heaviest;
    }
    return { gain: gainOf(node, nodes), children };
  }

  /** Follows `divide`, if any child is to be searched. */
  moveLists({ slice }: Bud, children: Bud[]): void {
    if (!children.some(isOpen)) return;
    for (let list = 1; list < slice.lists; list++) this.partitioner.moveList(slice, list);
  }
}

export function isOpen({ node }: Bud): boolean {
  return !node.stop && !node.split;
}
