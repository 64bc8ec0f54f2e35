import { momentsAt } from '../../assess/inUse/chance';
import type { Judging } from '../../assess/inUse/errorTable';
import { countOf, quote } from '../../base/wording';
import type { Model } from '../../model/model';
import { formatCount, formatNumber, formatPercent } from '../numbers';
import { errorColour } from '../palette';
import { ruleTo } from '../rule';
import {
  colouredBy,
  findingList,
  rampKey,
  sizeLine,
  type AnalysisOf,
  type Findings,
  type Overlay,
} from './analysis';

const MEASURES: Record<Judging['measure'], { title: string; errors: string; of: (rate: string) => string }> =
  {
    wrong: { title: 'Error rate', errors: 'errors', of: (rate) => `${rate} wrong` },
    size: { title: 'Mean absolute error', errors: 'error', of: (rate) => `mean error ${rate}` },
    'false-alarms': {
      title: 'False alarm rate',
      errors: 'false alarms',
      of: (rate) => `${rate} false alarms`,
    },
    misses: { title: 'Miss rate', errors: 'misses', of: (rate) => `${rate} missed` },
  };

function formatOf({ measure }: Judging): (rate: number) => string {
  return measure === 'size' ? formatNumber : formatPercent;
}

/** `model` is the error tree. */
export function errorFindings(model: Model, found: AnalysisOf<'errors'>): Findings {
  const { judging, slices, rows, file } = found;
  const { measure, actual, focus = '', cutoff, unpredicted } = judging;
  const [words, format] = [MEASURES[measure], formatOf(judging)];
  const among = {
    misses: ` that are ${quote(focus)}`,
    'false-alarms': ` that are not ${quote(focus)}`,
    wrong: '',
    size: '',
  };
  const overall = `${words.title} ${format(found.rate)} on the ${countOf(rows, 'row')} of ${file}${among[measure]}.`;
  const held = (figure: 'rows' | 'share'): number =>
    slices.reduce((total, slice) => total + slice[figure], 0);
  const gathered =
    slices.length > 0
      ? `${countOf(slices.length, 'slice')} with ${formatPercent(held('rows') / rows)} of the rows ` +
        `${slices.length > 1 ? 'hold' : 'holds'} ${formatPercent(held('share'))} of all ${words.errors}.`
      : 'No slice errs more than the rest on unseen rows.';
  return {
    name: 'Errors',
    variation: measure === 'size' ? undefined : 'False alarms, misses or all errors…',
    verdict: `${overall} ${found.rate === 0 ? 'There is nothing to find.' : gathered}`,
    lists: findingList('Slices, by excess errors', slices, (slice, rank) => ({
      title: `Slice ${rank + 1}: ${ruleTo(model, model.trees[0], slice.node)}`,
      figure: words.of(format(slice.rate)),
      detail:
        `${countOf(slice.rows, 'row')}, with ${formatPercent(slice.share)} of all ${words.errors}: ` +
        `${measure === 'size' ? formatNumber(slice.excess) : formatCount(Math.round(slice.excess))} more than their share. ` +
        `On its ${countOf(slice.unseen.rows, 'unseen row')}: ${format(slice.unseen.rate)}.`,
      node: slice.node,
      rows: { node: slice.node },
    })),
    notes: [
      ...(cutoff === undefined
        ? []
        : [
            `The predictions were read as the probability that ${actual} is ${quote(focus)}, which is predicted from ${cutoff} up.`,
          ]),
      ...(unpredicted > 0 ? [`Left out for having no prediction: ${countOf(unpredicted, 'row')}.`] : []),
      `Slices were sought in half of the ${found.byGroup ? 'groups' : 'rows'}, and kept only if they held on the other ` +
        `${countOf(found.unseenRows, 'row')}.`,
    ],
  };
}

export function errorOverlay({ trees: [tree] }: Model, { judging, slices }: AnalysisOf<'errors'>): Overlay {
  const [words, format] = [MEASURES[judging.measure], formatOf(judging)];
  const rateAt = (node: number): number => momentsAt(tree.stats, node, 1).mean || 0;
  const worst = Math.max(...tree.indices().map(rateAt)) || 1;
  const shareAt = (node: number): number =>
    (tree.stats.samples[node] * rateAt(node)) / (tree.stats.samples[0] * rateAt(0) || 1);
  const key = rampKey(words.title, format(0), format(worst), errorColour);
  return {
    colouring: colouredBy(
      tree,
      key,
      (node) => errorColour(rateAt(node) / worst),
      (node) => rateAt(node) / worst,
    ),
    leafTitle: (node) => tree.arrays.notes[node]?.segment ?? 'No excess',
    linesAt: (node) => [
      words.of(format(rateAt(node))),
      sizeLine(tree, node),
      ...(node > 0 ? [`${formatPercent(shareAt(node))} of all ${words.errors}`] : []),
    ],
    marked: slices.map(({ node }) => node),
  };
}
