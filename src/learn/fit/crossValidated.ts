import { Tree } from '../../model/tree';
import type { Dataset } from '../grow/dataset';
import type { Grown } from '../grow/grow';
import { sliceOfRows } from '../grow/slice';
import { summarize } from '../grow/summarize';
import { pruneAtPrice } from '../prune/costComplexity';
import { lossCurves, type LossCurve } from '../prune/lossCurve';
import type { ObjectiveName } from '../prune/objectives';
import { bestSize, sizeCurve, sizesOf, thinSizes, type LossUnit, type Size } from '../prune/sizes';
import { dealFolds, rowsInFold, rowsOutsideFold, setAside, type Folds } from './folds';
import { isHardlyBetter, isImbalanced, steadiestSize } from './recipe';
import { growOn, type Fit, type Run } from './run';

interface Choice {
  objective: ObjectiveName;
  unit: LossUnit;
  sizes: Size[];
  chosen: Size;
}

/** Grows a tree on the rows, and prunes it at the price of a leaf that does best on folds of them. */
export async function fitCrossValidated(run: Run, rows: Int32Array): Promise<Fit> {
  const { data, settings, recorder } = run;
  const folds = foldsForPruning(data, rows, settings.seed);
  const isRecipe = settings.prune === 'cross-validated';
  const objectives: ObjectiveName[] = isRecipe && data.classCount > 0 ? ['errors'] : ['impurity'];
  if (objectives[0] === 'errors' && isImbalanced(summarize(data, settings.criterion, sliceOfRows(rows))))
    objectives.push('brier');
  const { grown, tested } = await growAndTest(run, folds, objectives);
  recorder?.grown(grown);
  const tree = new Tree(grown.nodes);
  const testedRows = folds.count > 1 ? rows.length : rowsInFold(folds, 0).length;

  const choose = (objective: ObjectiveName): Choice => {
    const unit = objective === 'brier' ? 'brier' : data.classCount > 0 ? 'errors' : 'squares';
    const sizes = sizesOf(
      tree,
      objective,
      tested.map((curves) => curves[objectives.indexOf(objective)]),
    );
    const chosen = isRecipe ? steadiestSize(thinSizes(sizes), unit, testedRows) : bestSize(sizes);
    return { objective, unit, sizes, chosen };
  };
  let choice = choose(objectives[0]);
  if (objectives.includes('brier') && isHardlyBetter(choice.chosen, choice.sizes[0]))
    choice = choose('brier');

  const { objective, unit, sizes, chosen } = choice;
  return {
    tree: pruneAtPrice(
      tree,
      objective,
      chosen.price,
      isRecipe ? 'cross-validated' : 'cost-complexity',
      recorder?.pruned,
    ),
    sizing: { by: 'pruning', grownLeaves: tree.leaves[0], folds: folds.count, price: chosen.price },
    sizeCurve: sizeCurve(sizes, chosen, unit),
  };
}

/** The tree of all the rows and, by fold and objective, how a tree grown without the fold did on it. */
async function growAndTest(
  run: Run,
  folds: Folds,
  objectives: ObjectiveName[],
): Promise<{ grown: Grown; tested: LossCurve[][] }> {
  const { data, settings, sorted, pool } = run;
  if (folds.count > 1) {
    const [{ grown }, ...others] = await pool.run(
      'folds',
      { data, settings, sorted, folds, objectives },
      folds.count + 1,
    );
    return { grown: grown as Grown, tested: others.map(({ curves }) => curves) };
  }
  // Two large trees in turn hold one copy of the sorted rows at most, and keep every thread busy.
  const curves = lossCurves(
    await growOn(run, rowsOutsideFold(folds, 0)),
    objectives,
    data,
    rowsInFold(folds, 0),
  );
  return { grown: await growOn(run, folds.rows), tested: [curves] };
}

/** Fewer folds as data grows: each then says more, and costs more. */
function foldsForPruning(data: Dataset, rows: Int32Array, seed: number): Folds {
  if (rows.length > 300_000) return setAside(data, rows, 1 / 3, seed);
  const count = rows.length > 20_000 ? 3 : rows.length > 2_000 ? 5 : 10;
  return dealFolds(data, rows, Math.min(rows.length, count), seed);
}
