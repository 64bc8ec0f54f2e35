import type { Bud, Builder } from '../learn/grow/builder';
import { sumOverRows } from '../learn/grow/measure';
import { copySlice } from '../learn/grow/slice';
import { cutPenalty } from '../learn/search/selection';
import { weightOf } from '../model/node';
import type { Checkpoint } from './interruptible';
import type { NodeReport, Rival } from './types';

const NEAR_TIE = 0.05;

/** Runs the real search on a bud, and lays out every feature's best split. */
export function reportOn(builder: Builder, bud: Bud, checkpoint: Checkpoint): Omit<NodeReport, 'levels'> {
  const { search, rules } = builder;
  const { selection } = rules.algorithm;
  search.node.focus(bud.slice, bud.node);
  for (const feature of search.candidates.keys()) {
    checkpoint();
    search.searchFeature(feature);
  }
  const winner = search.choose();
  const scores = search.candidates.map((candidate) =>
    candidate.found ? selection.score(candidate, search.node) : -Infinity,
  );

  const standingOf = (feature: number): Rival['standing'] => {
    if (feature === winner) return 'best';
    if (winner < 0 || search.candidates[feature].ruledOut) return undefined;
    const shortfall = scores[winner] - scores[feature];
    if (shortfall <= 2 * search.node.tolerance) return 'tie';
    return shortfall <= NEAR_TIE * scores[winner] ? 'near-tie' : undefined;
  };

  const rivals = search.candidates.map((candidate, feature): Rival => {
    const { column, values } = rules.data.features[feature];
    const { ruledOut, splitInformation } = candidate;
    if (!candidate.found) return { column, gain: 0, branches: [], ruledOut };
    const split = search.splitOf(feature);
    const { gain, children } = builder.divide({ ...bud, slice: copySlice(bud.slice) }, split);
    const rival: Rival = {
      column,
      split,
      gain,
      branches: children.map(({ node }) => node),
      standing: standingOf(feature),
      ruledOut,
    };
    if (selection.needsSplitInformation) {
      const penalty = cutPenalty(candidate, search.node);
      const knownShare = 1 - missingWeight(builder, values) / weightOf(bud.node);
      rival.ratio = {
        knownShare,
        adjustedGain: candidate.gain - penalty,
        penalty,
        splitInformation,
        gainRatio: scores[feature],
      };
    }
    return rival;
  });

  const rank = (feature: number): number => (feature === winner ? 0 : rivals[feature].ruledOut ? 2 : 1);
  const order = rivals
    .map((_, feature) => feature)
    .sort((a, b) => rank(a) - rank(b) || scores[b] - scores[a] || a - b);
  return { rivals: order.map((feature) => rivals[feature]), averageGain: search.requiredGain };
}

function missingWeight({ search: { node } }: Builder, values: Float64Array): number {
  return sumOverRows({ ...node.slice, shares: undefined }, node.weights, (row) =>
    Number(Number.isNaN(values[row])),
  );
}
