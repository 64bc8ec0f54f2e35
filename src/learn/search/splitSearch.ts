import type { Split, Stop, TreeNode } from '../../model/node';
import type { Codes } from '../grow/features';
import type { Seam } from '../grow/partitioner';
import type { Slice } from '../grow/slice';
import { Candidate } from './candidate';
import { CutSearch } from './cutSearch';
import { mostGain } from './mostGain';
import { MultiwaySearch, withAbsentLevels } from './multiwaySearch';
import { NodeRows } from './nodeRows';
import type { Rules } from './rules';
import { Sides } from './sides';
import { SubsetSearch } from './subsetSearch';
import { largestValueUpTo, midpoint, roundCut } from './threshold';
import { ValueTallies } from './valueTallies';

/** The one split search, for training, the inspector and the debugger. */
export class SplitSearch {
  readonly node: NodeRows;
  readonly cuts: CutSearch;
  /** By feature, for the node in focus. */
  readonly candidates: Candidate[];
  /** The gain that the last `choose` required, if its algorithm has such a bar. */
  requiredGain: number | undefined;
  private readonly byValue: ValueTallies;
  private readonly sides: Sides;
  private readonly categories: SubsetSearch | MultiwaySearch;

  constructor(readonly rules: Rules) {
    const node = (this.node = new NodeRows(rules.data, rules.criterion.merit));
    const byValue = (this.byValue = new ValueTallies(node));
    const sides = (this.sides = new Sides(rules.criterion, node, byValue));
    const CategorySearch = rules.algorithm.categories === 'subsets' ? SubsetSearch : MultiwaySearch;
    this.cuts = new CutSearch(rules, node, byValue, sides);
    this.categories = new CategorySearch(rules, node, byValue, sides);
    this.candidates = rules.data.features.map(() => new Candidate());
  }

  /**
   * Finds each feature's best split, but may give up on one that `choose` could not pick. `constants` has a bit for
   * each of the first 31 features that is known to have one value here. It returns that, with any that it found.
   */
  searchForWinner(slice: Slice, node: TreeNode, constants: number): number {
    const { candidates } = this;
    const { features } = this.rules.data;
    this.node.focus(slice, node);
    const unbeatable = this.rules.settings.ties === 'first-column' ? mostGain(this.node) : Infinity;
    let found = constants;
    let floor = -Infinity;
    for (let feature = 0; feature < candidates.length; feature++) {
      const bit = feature < 31 ? 1 << feature : 0;
      if (constants & bit || floor + 3 * this.node.tolerance > unbeatable) {
        candidates[feature].reset();
        continue;
      }
      floor = this.raiseFloor(floor, this.searchFeature(feature, floor));
      if (features[feature].list === 0 && this.byValue.size === 1) found |= bit;
    }
    return found;
  }

  /** The gain under which a later feature can neither beat nor tie with this candidate. */
  raiseFloor(floor: number, candidate: Candidate): number {
    if (candidate.ruledOut || this.rules.algorithm.selection.needsSplitInformation) return floor;
    return Math.max(floor, candidate.gain - candidate.luck - 2 * this.node.tolerance);
  }

  searchFeature(index: number, floor = -Infinity): Candidate {
    const feature = this.rules.data.features[index];
    const candidate = this.candidates[index];
    candidate.reset();
    if (feature.codes) {
      this.byValue.count(feature.codes, (feature.steps?.length ?? feature.levelCount) + 1);
      if (this.byValue.size < 2) return candidate;
    }
    this.sides.hasRefused = false;
    if (feature.isNumeric) this.cuts.search(feature, this.rules.hasMissing[index], floor, candidate);
    else this.categories.search(feature, candidate, floor);
    if (!candidate.found && this.sides.hasRefused) candidate.ruledOut = 'not-monotone';
    return candidate;
  }

  /** Every allowed division of a category in two, if it has few levels. */
  subsetsOf(index: number): Candidate[] {
    const { codes, levelCount } = this.rules.data.features[index];
    this.byValue.count(codes as Codes, levelCount + 1);
    return this.categories instanceof SubsetSearch ? this.categories.everySplit() : [];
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
    const { below, above } = this.candidates[feature];
    return Number.isNaN(below) ? 1 : (above - below) / this.rules.spans[feature];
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

  /** Where a feature's cut goes between two of its values. */
  cutBetween(index: number, below: number, above: number): number {
    const { data, settings, cutValues } = this.rules;
    if (cutValues) return largestValueUpTo(midpoint(below, above), cutValues[index]);
    return settings.roundCuts && data.features[index].isPlain
      ? roundCut(below, above)
      : midpoint(below, above);
  }

  /** A candidate as a split. Unless values are spread, `otherwise` waits for the branches' weights. */
  splitOf(index: number): Split {
    const { algorithm, data } = this.rules;
    const feature = data.features[index];
    const { below, above, groups, missing } = this.candidates[index];
    return {
      column: feature.column,
      threshold: Number.isNaN(below) ? undefined : this.cutBetween(index, below, above),
      groups: groups && algorithm.categories === 'all-levels' ? withAbsentLevels(groups, feature) : groups,
      missing,
      otherwise: algorithm.missing === 'spread' ? 'spread' : 0,
    };
  }
}
