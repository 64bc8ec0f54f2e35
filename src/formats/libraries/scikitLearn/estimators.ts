import { sum, zeros } from '../../../base/arrays';
import type { Combine, Origin } from '../../../model/model';
import { readTrees, type SourceModel } from '../assemble';
import { followedBy, type Cell, type Inputs, type Label, type LibraryFeature } from '../features';
import { asList, asNumber, plainValue } from '../pickle/numpy';
import { asObject, isA, unexpected, type PyObject, type PyValue } from '../pickle/values';
import { cannotReproduce, checkLimit } from '../refusals';
import { asLabels, asNumbers, described, featuresFor, fitted } from './attributes';
import { transform } from './steps';
import { decisionTree, histogramTree } from './trees';

interface Estimator {
  object: PyObject;
  classes: Label[] | undefined;
  features: LibraryFeature[];
  inputs: Inputs;
}

type Parts = Pick<SourceModel, 'trees' | 'combine'> & { features?: LibraryFeature[]; criterion?: PyValue };

const KINDS = new Map<string, (estimator: Estimator) => Parts>([
  ['DecisionTree', singleTree],
  ['ExtraTree', singleTree],
  ['RandomForest', forest],
  ['ExtraTrees', forest],
  ['GradientBoosting', boosting],
  ['HistGradientBoosting', histogramBoosting],
]);

const CRITERIA = new Map<PyValue | undefined, Origin['criterion']>([
  ['gini', 'gini'],
  ['entropy', 'entropy'],
  ['log_loss', 'entropy'],
  ['mse', 'variance'],
  ['squared_error', 'variance'],
  ['friedman_mse', 'variance'],
]);

/** Undefined for an estimator that is not made of trees. */
export function readEstimator(
  object: PyObject,
  inputs: Inputs,
  before: LibraryFeature[] | undefined,
): SourceModel | undefined {
  const [, kind, task] = /^(\w+)(Classifier|Regressor)$/.exec(object.name) ?? [];
  const read = KINDS.get(kind);
  if (!read) return undefined;
  const features = featuresFor(object, inputs, before);
  const targets = asNumber(object.get('n_outputs_') ?? 1);
  if (targets > 1) throw cannotReproduce(`it predicts ${targets} targets at once`);
  const classes = task === 'Classifier' ? asLabels(fitted(object, 'classes_')) : undefined;
  const { criterion = object.get('criterion'), ...parts } = read({ object, classes, features, inputs });
  const version = object.get('_sklearn_version');
  const origin = {
    library: 'scikit-learn',
    version: typeof version === 'string' ? version : undefined,
    estimator: object.name,
    criterion: CRITERIA.get(criterion),
  };
  return { origin, features, classes, ...parts };
}

function singleTree({ object, classes }: Estimator): Parts {
  return { trees: readTrees([object], (tree) => decisionTree(tree, classes?.length), classes?.length) };
}

function forest({ object, classes }: Estimator): Parts {
  const members = asList(fitted(object, 'estimators_')).map(asObject);
  return {
    trees: readTrees(members, (tree) => decisionTree(tree, classes?.length), classes?.length),
    combine: { by: 'mean', base: zeros(classes?.length ?? 1), link: 'identity' },
  };
}

/** With more than two classes, each round has a tree for each. */
function boosted(classes: Label[] | undefined, base: number[], treeCount: number): Combine {
  if (!classes || classes.length <= 2) return { by: 'sum', base, link: classes ? 'logistic' : 'identity' };
  const outputs = Array.from({ length: treeCount }, (_, tree) => tree % classes.length);
  return { by: 'sum', base, outputs, link: 'softmax' };
}

function boosting({ object, classes }: Estimator): Parts {
  const members = asList(fitted(object, 'estimators_')).map(asObject);
  // The exponential loss works in half log-odds.
  const rate = asNumber(object.get('learning_rate')) * (object.get('loss') === 'exponential' ? 2 : 1);
  return {
    trees: readTrees(members, (tree) => decisionTree(tree, undefined, rate)),
    combine: boosted(classes, startOf(fitted(object, 'init_'), classes), members.length),
    criterion: 'squared_error',
  };
}

function startOf(init: PyValue, classes: Label[] | undefined): number[] {
  if (init === 'zero') return zeros(classes && classes.length > 2 ? classes.length : 1);
  if (isA(init, 'sklearn', 'DummyRegressor')) return asNumbers(fitted(init, 'constant_'));
  if (!isA(init, 'sklearn', 'DummyClassifier') || init.get('strategy') !== 'prior') {
    throw cannotReproduce(`its boosting starts from ${described(init)}`);
  }
  const logs = asNumbers(fitted(init, 'class_prior_')).map((prior) =>
    Math.log(Math.max(Number.EPSILON, prior)),
  );
  return logs.length === 2 ? [logs[1] - logs[0]] : logs.map((log) => log - sum(logs) / logs.length);
}

function histogramBoosting({ object, classes, features, inputs }: Estimator): Parts {
  const members: PyObject[] = [];
  for (const round of asList(fitted(object, '_predictors'))) {
    for (const member of asList(round)) checkLimit(members.push(asObject(member)), 'trees');
  }
  const start = plainValue(fitted(object, '_baseline_prediction'));
  const combine = boosted(classes, typeof start === 'number' ? [start] : asNumbers(start), members.length);
  const loss = object.get('loss');
  if (typeof loss !== 'string') throw cannotReproduce(`its loss is ${described(loss)}`);
  // Since 1.4 it numbers the categories itself, and moves them to the front.
  const prepared = transform('preprocessor', object.get('_preprocessor'), { features }, inputs, 0).features;
  const known = asList(asObject(fitted(object, '_bin_mapper')).get('known_categories') ?? []);
  if (!prepared) throw unexpected('the columns');
  return {
    features: prepared.map((feature, index) =>
      known[index] ? knownOnly(feature, known[index], inputs) : feature,
    ),
    trees: readTrees(members, histogramTree),
    combine: loss === 'poisson' || loss === 'gamma' ? { ...combine, link: 'exp' } : combine,
  };
}

/** A category that training did not see counts as missing. */
function knownOnly(feature: LibraryFeature, known: PyValue, inputs: Inputs): LibraryFeature {
  const codes = asNumbers(known);
  const isKnown = new Set<Cell>(codes);
  inputs.spend(codes.length);
  return followedBy(inputs.asCodes(feature, codes, NaN), 'coded', (code) => (isKnown.has(code) ? code : NaN));
}
