import { sum } from '../../base/arrays';
import { Tree } from '../../model/tree';
import type { Grown } from '../grow/grow';
import { pruneAtPrice } from '../prune/costComplexity';
import { lossCurves, type LossCurve } from '../prune/lossCurve';
import type { ObjectiveName } from '../prune/objectives';
import type { PruneListener } from '../prune/pruneStep';
import { bestSize, sizeCurve, sizesOf, thinSizes, type LossUnit, type Size } from '../prune/sizes';
import { dealsFor, isHardlyBetter, singleRowsHelp, steadiestSize } from './recipe';
import { growOn, type Fit, type Run } from './run';
import type { FoldRows, Splitter } from './splitter';

interface Choice {
  objective: ObjectiveName;
  unit: LossUnit;
  sizes: Size[];
  chosen: Size;
}

/** Grows a tree on the rows, and prunes it at the price of a leaf that does best on folds of them. */
export async function fitCrossValidated(run: Run, rows: Int32Array): Promise<Fit> {
  const { data, settings, splitter, recorder } = run;
  // Only the tree that is shown needs a size that hardly depends on the seed.
  const deals = Array.from(
    { length: rows.length === run.sorted.count ? dealsFor(rows.length) : 1 },
    (_, deal) => foldsForPruning(splitter, rows, settings.seed + deal * 0x10001),
  );
  const isRecipe = settings.prune === 'cross-validated';
  const objectives: ObjectiveName[] = isRecipe && data.classCount > 0 ? ['errors', 'brier'] : ['impurity'];
  const { grown, tested } = await growAndTest(run, rows, deals.flat(), objectives);
  const tree = new Tree(grown.nodes);
  const testedCases = sum(deals[0].map(({ test }) => splitter.cases(test)));

  const choose = (objective: ObjectiveName): Choice => {
    const unit = objective === 'brier' ? 'brier' : data.classCount > 0 ? 'errors' : 'squares';
    const sizes = sizesOf(
      tree,
      objective,
      tested.map((curves) => curves[objectives.indexOf(objective)]),
    );
    const chosen = isRecipe ? steadiestSize(thinSizes(sizes), unit, testedCases) : bestSize(sizes);
    return { objective, unit, sizes, chosen };
  };
  let choice = choose(objectives[0]);
  if (objectives.includes('brier') && isHardlyBetter(choice.chosen, choice.sizes[0]))
    choice = choose('brier');

  const { objective, unit, sizes, chosen } = choice;
  const prune = (listener?: PruneListener): Tree =>
    pruneAtPrice(tree, objective, chosen.price, isRecipe ? 'cross-validated' : 'cost-complexity', listener);
  const mayRegrow = settings.testsSingleRows && settings.minSamplesLeaf === 1 && tested.length > 1;
  if (
    mayRegrow &&
    prune().stats.samples.includes(1) &&
    !singleRowsHelp(sizes, unit, testedCases, deals[0][0].train.length)
  ) {
    const stricter = { ...settings, minSamplesLeaf: 2 };
    return { ...(await fitCrossValidated({ ...run, settings: stricter }, rows)), settings: stricter };
  }
  recorder?.grown(grown);
  return {
    tree: prune(recorder?.pruned),
    sizing: { by: 'pruning', grownLeaves: tree.leaves[0], folds: deals[0].length, price: chosen.price },
    sizeCurve: sizeCurve(sizes, chosen, unit),
  };
}

/** The tree of all the rows and, by fold and objective, how a tree grown without the fold did on it. */
async function growAndTest(
  run: Run,
  rows: Int32Array,
  folds: FoldRows[],
  objectives: ObjectiveName[],
): Promise<{ grown: Grown; tested: LossCurve[][] }> {
  const { data, settings, sorted, pool } = run;
  if (folds.length > 1) {
    const [{ grown }, ...others] = await pool.run(
      'folds',
      { data, settings, sorted: sorted.slice, rows, folds, objectives },
      folds.length + 1,
    );
    return { grown: grown as Grown, tested: others.map(({ curves }) => curves) };
  }
  // Two large trees in turn hold one copy of the sorted rows at most, and keep every thread busy.
  const curves = lossCurves(await growOn(run, folds[0].train), objectives, data, folds[0].test);
  return { grown: await growOn(run, rows), tested: [curves] };
}

/** Fewer folds as data grows: each then says more, and costs more. */
function foldsForPruning(splitter: Splitter, rows: Int32Array, seed: number): FoldRows[] {
  if (rows.length > 300_000) return [splitter.setAside(rows, 1 / 3, seed)];
  return splitter.folds(rows, rows.length > 20_000 ? 3 : rows.length > 2_000 ? 5 : 10, seed);
}
