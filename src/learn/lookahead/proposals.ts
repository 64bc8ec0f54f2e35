import { sameSplit, type Split } from '../../model/node';
import type { Bud } from '../grow/builder';
import type { SplitSearch } from '../search/splitSearch';

/** A split worth following up. */
export interface Proposal {
  feature: number;
  gain: number;
  split: Split;
}

interface Cut {
  below: number;
  above: number;
  gain: number;
  missing: number | undefined;
}

/** Each further cut of a column must gain this much more, against other columns' first, to be proposed. */
const REPEAT_DISCOUNT = 0.7;

/** Asks the one split search for a node's most promising splits. */
export class Proposer {
  constructor(private readonly search: SplitSearch) {}

  /**
   * The greedy choice first. Then each column's best, since one that gains nothing can open the way for another,
   * and then its other splits: for a number, the best in each stretch of its values.
   */
  propose(bud: Bud, count: number): Proposal[] {
    const { search } = this;
    search.node.focus(bud.slice, bud.node);
    search.rules.data.features.forEach((_, feature) => search.searchFeature(feature));
    const winner = search.choose();
    const firsts = search.candidates
      .flatMap(({ ruledOut, gain, luck }, feature): Proposal[] =>
        ruledOut ? [] : [{ feature, gain: gain - luck, split: search.splitOf(feature) }],
      )
      .sort((a, b) => +(b.feature === winner) - +(a.feature === winner) || b.gain - a.gain)
      .slice(0, count);
    const stretches = Math.max(4, Math.ceil((2 * count) / firsts.length));
    const sure = Math.floor(count / 2);
    const others = firsts.slice(0, sure - 1).flatMap((first) =>
      this.splitsOf(bud, first.feature, stretches)
        .filter(({ split }) => !sameSplit(split, first.split))
        .sort((a, b) => b.gain - a.gain)
        .map((other, rank) => ({ ...other, gain: other.gain * REPEAT_DISCOUNT ** (rank + 1) })),
    );
    const rest = [...firsts.slice(sure), ...others].sort((a, b) => b.gain - a.gain);
    return [...firsts.slice(0, sure), ...rest].slice(0, count);
  }

  private splitsOf(bud: Bud, feature: number, stretches: number): Proposal[] {
    const { search } = this;
    const { column, isNumeric } = search.rules.data.features[feature];
    if (!isNumeric) {
      return search.subsetsOf(feature).map(({ gain, groups, missing }) => ({
        feature,
        gain,
        split: { column, threshold: undefined, groups, missing, otherwise: 0 },
      }));
    }
    const cuts = this.cutsOf(bud, feature);
    const places: number[] = [];
    cuts.forEach(({ gain }, place) => {
      const stretch = Math.floor((place * stretches) / cuts.length);
      if (!(stretch in places) || gain > cuts[places[stretch]].gain) places[stretch] = place;
    });
    // The listener took the cuts, so a candidate that is left parts values from missing ones.
    const { found, gain } = search.candidates[feature];
    const blanks = found ? [{ feature, gain, split: search.splitOf(feature) }] : [];
    return [...blanks, ...places.flatMap((place) => this.proposalAt(feature, cuts, place))];
  }

  /** Every allowed cut of a numeric feature in rising order, once for each side that missing values can take. */
  cutsOf({ slice, node }: Bud, feature: number): Cut[] {
    const { search } = this;
    const cuts: Cut[] = [];
    search.node.focus(slice, node);
    search.cuts.listener = (below, above, gain, missing) => cuts.push({ below, above, gain, missing });
    search.searchFeature(feature);
    search.cuts.listener = undefined;
    return cuts.at(0)?.missing === undefined ? cuts : cuts.sort((a, b) => a.below - b.below);
  }

  proposalAt(feature: number, cuts: Cut[], place: number): Proposal {
    const { below, above, gain, missing } = cuts[place];
    const { column } = this.search.rules.data.features[feature];
    const threshold = this.search.cutBetween(feature, below, above);
    return { feature, gain, split: { column, threshold, groups: undefined, missing, otherwise: 0 } };
  }
}
