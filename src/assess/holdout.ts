import { countOf } from '../base/wording';
import type { Dataset } from '../learn/grow/dataset';
import type { Model } from '../model/schema';
import { classesOf, Tree } from '../model/tree';
import { scoreOf } from './score/evaluate';
import { Outcomes } from './score/outcomes';

/** The model with its score on the test rows, and their figures at every node. */
export function scoreOnHoldout(model: Model, data: Dataset, test: Int32Array): Model {
  const outcomes = new Outcomes(data.values, data.targets);
  const heldOut = outcomes.add(new Tree(model.nodes), test);
  const method = `Holdout: tested on ${countOf(test.length, 'row')} set aside before training.`;
  return {
    ...model,
    score: scoreOf(outcomes, model.columns[model.target], classesOf(model).length, method),
    nodes: model.nodes.map((node, index) => ({ ...node, heldOut: heldOut[index] })),
  };
}
