import type { TrainedModel } from '../model/model';
import { Tree } from '../model/tree';
import { measureErrors } from './measure';
import { outcomesFor, scoreOfPlan } from './validation/refitting';
import type { RowPlan } from './validation/rowPlan';

/** The model with its score on the test rows, and their figures at every node. */
export function scoreOnHoldout(model: TrainedModel, plan: RowPlan, test: Int32Array): TrainedModel {
  const [tree] = model.trees;
  const outcomes = outcomesFor(plan);
  outcomes.add(tree, test);
  const score = scoreOfPlan(plan, outcomes);
  return {
    ...model,
    trees: [new Tree(tree.arrays, measureErrors(tree, outcomes, test))],
    training: { ...model.training, score, unscored: undefined },
  };
}
