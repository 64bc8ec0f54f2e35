import { countOf } from '../base/wording';
import type { Dataset } from '../learn/grow/dataset';
import { classesOf, type TrainedModel } from '../model/model';
import { Tree } from '../model/tree';
import { measureErrors } from './measure';
import { scoreOf } from './score/evaluate';
import { Outcomes } from './score/outcomes';

/** The model with its score on the test rows, and their figures at every node. */
export function scoreOnHoldout(model: TrainedModel, data: Dataset, test: Int32Array): TrainedModel {
  const [tree] = model.trees;
  const outcomes = new Outcomes(data.values, data.targets);
  outcomes.add(tree, test);
  const method = `Holdout: tested on ${countOf(test.length, 'row')} set aside before training.`;
  const score = scoreOf(outcomes, model.columns[model.target], classesOf(model).length, method);
  return {
    ...model,
    trees: [new Tree(tree.arrays, measureErrors(tree, outcomes, test))],
    training: { ...model.training, score, unscored: undefined },
  };
}
