import type { Dataset } from '../grow/dataset';
import { Tree } from '../model/tree';
import { sizeCurve, sizesOf, smallestWithin, type Size } from '../prune/chooseSize';
import { pruneAtPrice } from '../prune/costComplexity';
import type { ObjectiveName } from '../prune/objectives';
import { dealFolds, setAside, type Folds } from '../score/folds';
import type { Fit, Run } from './fitTree';

/** Grows a tree on the rows, and prunes it at the price of a leaf that does best on folds of them. */
export async function fitCrossValidated(run: Run, rows: Int32Array): Promise<Fit> {
  const { data, settings, sorted, pool, recorder } = run;
  const folds = foldsForPruning(data, rows, settings.seed);
  const isRecipe = settings.prune === 'cross-validated';
  const objectives: ObjectiveName[] = isRecipe && data.classCount > 0 ? ['errors', 'brier'] : ['impurity'];
  const [{ grown }, ...tested] = await pool.run(
    'folds',
    { data, settings, sorted, folds, objectives },
    folds.count + 1,
  );
  recorder?.grown(grown);
  const tree = new Tree(grown.nodes);

  const choose = (index: number): { objective: ObjectiveName; sizes: Size[]; chosen: Size } => {
    const sizes = sizesOf(
      tree,
      objectives[index],
      tested.map(({ curves }) => curves[index]),
    );
    return { objective: objectives[index], sizes, chosen: smallestWithin(sizes, () => 0) };
  };
  let choice = choose(0);
  if (choice.chosen.leaves === 1 && objectives.length > 1) choice = choose(1);
  const { objective, sizes, chosen } = choice;
  const nodes = pruneAtPrice(
    tree,
    objective,
    chosen.price,
    isRecipe ? 'cross-validated' : 'cost-complexity',
    recorder?.pruned,
  );
  const unit = objective === 'brier' ? 'brier' : data.classCount > 0 ? 'errors' : 'squares';
  return {
    nodes,
    grownLeaves: tree.leaves[0],
    folds: folds.count,
    sizeCurve: sizeCurve(sizes, chosen, unit),
  };
}

function foldsForPruning(data: Dataset, rows: Int32Array, seed: number): Folds {
  if (rows.length > 300_000) return setAside(data, rows, 1 / 3, seed);
  return dealFolds(data, rows, Math.min(rows.length, rows.length > 20_000 ? 3 : 5), seed);
}
