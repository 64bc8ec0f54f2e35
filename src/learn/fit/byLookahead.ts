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
import { meanTrainingError } from '../lookahead/testSizes';
import { sizeCurve, type Size } from '../prune/sizes';
import { leastLoss, votedSize } from './recipe';
import type { Fit, Run } from './run';
import { leavesToSearch } from './settings';

/** The best whole tree within the limits. Unless pruning is off, folds choose its size. */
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
  const meanOf = (kind: 'errors' | 'losses', size: number): number =>
    sum(tested.map((fold) => fold[kind][size - 1])) / weight;

  const outlines = [...new Set(lookahead.search(slice, leaves, QUICK_WIDTHS))];
  const sizes = outlines.map((outline): Size => {
    const tree = new Tree(nodesOfOutline(outline));
    const trainingLoss = meanTrainingError(tree);
    return {
      price: 0,
      leaves: tree.leaves[0],
      trainingLoss,
      validationLoss: meanOf('errors', tree.leaves[0]),
    };
  });
  const unit = data.classCount > 0 ? 'errors' : 'squares';
  const [, standardError] = leastLoss(sizes, unit, sum(folds.map(({ test }) => splitter.cases(test))));
  const chosen = votedSize(
    sizes,
    sizes.map((size) => meanOf('losses', size.leaves)),
    standardError,
  );
  return finished(outlines[sizes.indexOf(chosen)], {
    sizing: { by: 'lookahead', folds: folds.length },
    sizeCurve: sizeCurve(sizes, chosen, unit),
  });
}
