import { sum } from '../../base/arrays';
import { Tree } from '../../model/tree';
import { growthOf } from '../grow/growth';
import { selectRows } from '../grow/slice';
import {
  Lookahead,
  nodesOfOutline,
  QUICK_WIDTHS,
  thoroughWidths,
  type Outline,
} from '../lookahead/lookahead';
import { sumAtLeaves, type SizeLosses } from '../lookahead/testSizes';
import { risksOf, trainingErrors } from '../prune/objectives';
import { bestSize, sizeCurve, type Size } from '../prune/sizes';
import type { Fit, Run } from './run';
import { leavesToSearch } from './settings';

/**
 * The best whole tree within the limits. Unless pruning is off, folds choose its size, and choose the greedy tree
 * instead where the search only fits noise.
 */
export async function fitByLookahead(run: Run, rows: Int32Array): Promise<Fit> {
  const { data, settings, sorted, splitter, pool, onSearch } = run;
  const leaves = leavesToSearch(settings);
  const finished = (outline: Outline, rest: Omit<Fit, 'tree'>): Fit => {
    const nodes = nodesOfOutline(outline);
    run.recorder?.grown({ nodes });
    return { tree: new Tree(nodes), ...rest };
  };
  const slice = selectRows(sorted.slice, rows);
  const lookahead = new Lookahead(growthOf(data, settings, slice), onSearch);
  if (settings.prune === 'none' || rows.length < 2) {
    const widths = thoroughWidths(rows.length, data.features.length, leaves, settings.maxDepth);
    return finished(lookahead.search(slice, leaves, widths).at(-1) as Outline, {
      sizing: { by: 'lookahead' },
    });
  }

  // A fold costs hundreds of greedy trees, so there are fewer than for pruning.
  const folds =
    rows.length > 10_000
      ? [splitter.setAside(rows, 1 / 3, settings.seed)]
      : splitter.folds(rows, rows.length > 2000 ? 3 : 5, settings.seed);
  const tested = await pool.run('lookahead', { data, settings, sorted: sorted.slice, folds }, folds.length);
  const weight = sum(tested.map((fold) => fold.weight));
  const meanOf = (method: 'greedy' | 'searched', kind: keyof SizeLosses): number[] =>
    Array.from({ length: leaves }, (_, size) => sum(tested.map((fold) => fold[method][kind][size])) / weight);
  // Over all sizes, since one size's figure is too noisy to choose by.
  const method = sum(meanOf('greedy', 'losses')) < sum(meanOf('searched', 'losses')) ? 'greedy' : 'searched';
  const greedy = lookahead.greedy(slice, leaves);
  const frontier = method === 'greedy' ? greedy : lookahead.search(slice, leaves, QUICK_WIDTHS, greedy);

  const [errors, losses] = [meanOf(method, 'errors'), meanOf(method, 'losses')];
  const outlines = [...new Set(frontier)];
  const sizes = outlines.map((outline): Size => {
    const tree = new Tree(nodesOfOutline(outline));
    const trainingLoss = sumAtLeaves(tree, risksOf(tree, trainingErrors)) / tree.weight(0);
    return { price: 0, leaves: tree.leaves[0], trainingLoss, validationLoss: losses[tree.leaves[0] - 1] };
  });
  const chosen = sizes.indexOf(bestSize(sizes));
  const shown = sizes.map((size) => ({ ...size, validationLoss: errors[size.leaves - 1] }));
  return finished(outlines[chosen], {
    sizing: { by: 'lookahead', folds: folds.length, greedy: method === 'greedy' || undefined },
    sizeCurve: sizeCurve(shown, shown[chosen], data.classCount > 0 ? 'errors' : 'squares'),
  });
}
