import { answerAt } from '../model/answer';
import type { Model } from '../model/model';
import { answerLabel } from './explain';
import { countOf, formatCount } from './numbers';
import { METRICS, type Headline } from './scores';

export interface Outcome {
  target: string;
  leaves: number;
  score?: Pick<Headline, 'metric' | 'value'>;
}

function was(before: string, after: string): string {
  return before === after ? ' (as before)' : ` (was ${before})`;
}

/** "Retrained to 3 leaves (was 5), accuracy 95% (was 96%)" */
export function describeRetraining(before: Outcome, after: Outcome): string {
  const size =
    countOf(after.leaves, 'leaf', 'leaves') + was(formatCount(before.leaves), formatCount(after.leaves));
  if (!after.score) return `Retrained to ${size}, with no score`;
  const { name: metric, format } = METRICS[after.score.metric];
  const figure = format(after.score.value);
  const earlier =
    before.target === after.target && before.score?.metric === after.score.metric && before.score;
  return `Retrained to ${size}, ${metric} ${figure}${earlier ? was(format(earlier.value), figure) : ''}`;
}

export interface KeptEdits {
  kept: number;
  /** For each edit that no longer applies: what it was, and why. */
  lost: string[];
}

/** What became of a tree's edits, to follow `describeRetraining`. */
export function describeKeptEdits({ kept, lost }: KeptEdits): string {
  if (lost.length === 0) return kept > 0 ? `. Kept ${countOf(kept, 'edit')}` : '';
  return `. Kept ${kept} of ${countOf(kept + lost.length, 'edit')}`;
}

/** "Counted on 900 rows (was 1,000). 1 of 6 segments changed its decision". The two trees have one shape. */
export function describeRefresh(before: Model, after: Model): string {
  const [[old], [tree]] = [before.trees, after.trees];
  const rows = tree.stats.samples[0];
  const counted = `Counted on ${countOf(rows, 'row')}${was(formatCount(old.stats.samples[0]), formatCount(rows))}`;
  if (!tree.hasClasses) return counted;
  const changed = tree
    .indices()
    .filter(
      (node) =>
        tree.isLeaf(node) &&
        answerLabel(before, answerAt(old, node)) !== answerLabel(after, answerAt(tree, node)),
    ).length;
  return `${counted}. ${changed} of ${countOf(tree.leaves[0], 'segment')} changed ${changed === 1 ? 'its' : 'their'} decision`;
}
