import type { Split, Stop, TreeNode } from '../../model/node';
import type { Seam } from '../grow/partitioner';
import type { Slice } from '../grow/slice';
import { Candidate } from './candidate';
import { CutSearch } from './cutSearch';
import { LevelTallies } from './levelTallies';
import { mostGain } from './mostGain';
import { MultiwaySearch, withAbsentLevels } from './multiwaySearch';
import type { Rules } from './rules';
import { chanceGain } from './selection';
import { SubsetSearch } from './subsetSearch';
import { NodeRows } from './tally';
import { largestValueUpTo, midpoint } from './threshold';

/** The one split search, for training, the inspector and the debugger. */
export class SplitSearch {
  readonly node: NodeRows;
  readonly cuts: CutSearch;
  /** By feature, for the node in focus. */
  readonly candidates: Candidate[];
  /** The gain that the last `choose` required, if its algorithm has such a bar. */
  requiredGain: number | undefined;
  private readonly byLevel: LevelTallies;
  private readonly categories: SubsetSearch | MultiwaySearch;

  constructor(readonly rules: Rules) {
    this.node = new NodeRows(rules.data, rules.criterion);
    this.cuts = new CutSearch(rules, this.node);
    this.candidates = rules.data.features.map(() => new Candidate());
    this.byLevel = new LevelTallies(this.node);
    const CategorySearch = rules.algorithm.categories === 'subsets' ? SubsetSearch : MultiwaySearch;
    this.categories = new CategorySearch(rules, this.node, this.byLevel);
  }

  /** Finds each feature's best split, but may give up on one that `choose` could not pick. */
  searchForWinner(slice: Slice, node: TreeNode): void {
    const { candidates } = this;
    this.node.focus(slice, node);
    const unbeatable = this.rules.settings.ties === 'first-column' ? mostGain(this.node) : Infinity;
    let floor = -Infinity;
    for (let feature = 0; feature < candidates.length; feature++) {
      if (floor + 3 * this.node.tolerance > unbeatable) candidates[feature].reset();
      else floor = this.raiseFloor(floor, this.searchFeature(feature, floor));
    }
  }

  /** The gain under which a later feature can neither beat nor tie with this candidate. */
  raiseFloor(floor: number, candidate: Candidate): number {
    if (candidate.ruledOut || this.rules.algorithm.selection.needsSplitInformation) return floor;
    return Math.max(
      floor,
      candidate.gain - chanceGain(candidate, this.node, this.rules) - 2 * this.node.tolerance,
    );
  }

  searchFeature(index: number, floor = -Infinity): Candidate {
    const feature = this.rules.data.features[index];
    const candidate = this.candidates[index];
    candidate.reset();
    if (feature.list > 0) {
      this.cuts.search(feature, this.rules.hasMissing[index], floor, candidate);
    } else {
      this.byLevel.count(feature);
      if (this.byLevel.levels.length > 1) this.categories.search(candidate, floor);
    }
    return candidate;
  }

  /** The feature to split on, or -1. */
  choose(): number {
    const { candidates, node, rules } = this;
    const { selection } = rules.algorithm;
    this.requiredGain = selection.ruleOut(candidates, node, rules);
    let best = -1;
    let bestScore = -Infinity;
    for (let feature = 0; feature < candidates.length; feature++) {
      if (candidates[feature].ruledOut) continue;
      const score = selection.score(candidates[feature], node);
      const wins =
        score > bestScore + node.tolerance ||
        (rules.settings.ties === 'widest-gap' &&
          score >= bestScore - node.tolerance &&
          this.gap(feature) > this.gap(best) + 1e-9);
      if (wins) {
        best = feature;
        bestScore = score;
      }
    }
    return best;
  }

  /** How much of a column's range lies empty around its cut. A category's sides are as far apart as can be. */
  private gap(feature: number): number {
    const { rowBelow, rowAbove } = this.candidates[feature];
    const { values } = this.rules.data.features[feature];
    return rowBelow < 0 ? 1 : (values[rowAbove] - values[rowBelow]) / this.rules.spans[feature];
  }

  /** Why `choose` found nothing. */
  whyNoSplit(): Stop {
    const reasons = new Set(this.candidates.map(({ ruledOut }) => ruledOut));
    reasons.delete('constant');
    if (reasons.size === 0) return { reason: 'inseparable' };
    return { reason: reasons.size === 1 && reasons.has('too-few-rows') ? 'min-samples-leaf' : 'no-gain' };
  }

  seamOf(index: number): Seam | undefined {
    const { entriesBelow } = this.candidates[index];
    return entriesBelow < 0 ? undefined : { list: this.rules.data.features[index].list, entriesBelow };
  }

  /** A candidate as a split. Unless values are spread, `otherwise` waits for the branches' weights. */
  splitOf(index: number): Split {
    const { algorithm, data, cutValues } = this.rules;
    const feature = data.features[index];
    const { rowBelow, rowAbove, groups, missing } = this.candidates[index];
    const cut = rowBelow < 0 ? undefined : midpoint(feature.values[rowBelow], feature.values[rowAbove]);
    return {
      column: feature.column,
      threshold: cut !== undefined && cutValues ? largestValueUpTo(cut, cutValues, feature) : cut,
      groups: groups && algorithm.categories === 'all-levels' ? withAbsentLevels(groups, feature) : groups,
      missing,
      otherwise: algorithm.missing === 'spread' ? 'spread' : 0,
    };
  }
}
