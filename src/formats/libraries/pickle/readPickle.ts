import { InputError } from '../../../base/errors';
import { quote } from '../../../base/wording';
import type { SourceModel } from '../assemble';
import type { Inputs } from '../features';
import { readLightgbm } from '../lightgbm/readLightgbm';
import { cannotReproduce, checkLimit } from '../refusals';
import { asLabels, described, fitted } from '../scikitLearn/attributes';
import { readEstimator } from '../scikitLearn/estimators';
import { pipelineSteps, transform, type StepOutput } from '../scikitLearn/steps';
import { readXgboost } from '../xgboost/readXgboost';
import { asNumber } from './numpy';
import { unpickle } from './unpickle';
import { asBytes, asObject, asText, isA, PyObject, type PyValue } from './values';

const SEARCHES = ['GridSearchCV', 'RandomizedSearchCV', 'HalvingGridSearchCV', 'HalvingRandomSearchCV'];

/** Follows searches and pipelines down to the trees. */
export function readPickle(bytes: Uint8Array, inputs: Inputs): SourceModel {
  let object = unpickle(bytes);
  let frame: StepOutput = {};
  let stepName: string | undefined;
  for (let depth = 0; ; depth++) {
    checkLimit(depth, 'nesting', 'levels of nesting');
    if (isA(object, 'sklearn', ...SEARCHES)) object = fitted(object, 'best_estimator_');
    else if (isA(object, 'sklearn', 'Pipeline')) {
      const steps = pipelineSteps(object);
      [stepName, object] = steps.pop() ?? ['', null];
      for (const step of steps) frame = transform(...step, frame, inputs, depth);
    } else break;
  }
  const model = object instanceof PyObject ? readPredictor(object, frame, inputs) : undefined;
  if (model) return model;
  if (stepName !== undefined) throw cannotReproduce(`step ${quote(stepName)} is ${described(object)}`);
  throw new InputError(
    'model',
    `This pickle holds ${described(object)}, which is not a tree model of scikit-learn, XGBoost or LightGBM.`,
  );
}

function readPredictor(object: PyObject, frame: StepOutput, inputs: Inputs): SourceModel | undefined {
  const { library, name } = object;
  if (library === 'sklearn') return readEstimator(object, inputs, frame.features);
  const isWrapper = /^(XGB|XGBRF|LGBM)(Classifier|Regressor|Ranker|Model)$/.test(name);
  if (!isWrapper && name !== 'Booster') return undefined;
  const booster = isWrapper ? asObject(fitted(object, '_Booster')) : object;
  const isClassifier = name.endsWith('Classifier');
  const labels = (value: PyValue): ReturnType<typeof asLabels> | undefined =>
    isClassifier && value !== null ? asLabels(value) : undefined;
  if (library === 'xgboost') {
    const missing = asNumber(object.get('missing') ?? NaN);
    const wrapper = { name, isClassifier, classes: labels(object.get('classes_')), missing, ...frame };
    return readXgboost(asBytes(booster.get('handle')), inputs, isWrapper ? wrapper : undefined);
  }
  if (library !== 'lightgbm') return undefined;
  const best = asNumber(booster.get('best_iteration') ?? 0);
  return readLightgbm(asText(booster.get('_handle') ?? booster.get('handle')), inputs, {
    name,
    classes: labels(object.get('_classes')),
    rounds: best > 0 ? best : undefined,
    features: frame.features,
  });
}
