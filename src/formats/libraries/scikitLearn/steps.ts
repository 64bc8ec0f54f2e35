import { quote } from '../../../base/wording';
import { followedBy, type Cell, type Inputs, type LibraryFeature } from '../features';
import { asList, asNumber, plainValue } from '../pickle/numpy';
import { asDict, asText, asTuple, isA, PyObject, unexpected, type PyValue } from '../pickle/values';
import { cannotReproduce, checkLimit } from '../refusals';
import { asLabel, asLabels, asNumbers, described, featuresFor, fitted } from './attributes';

/** What one step hands to the next. Before the first, there are no features yet. */
export interface StepOutput {
  features?: LibraryFeature[];
  isSparse?: boolean;
}

interface Step {
  object: PyObject;
  features: LibraryFeature[];
  isSparse?: boolean;
  inputs: Inputs;
  depth: number;
}

const STEPS = new Map<string, (step: Step) => StepOutput>([
  ['ColumnTransformer', byColumns],
  ['OneHotEncoder', oneHot],
  ['OrdinalEncoder', ordinal],
  ['SimpleImputer', impute],
  ['StandardScaler', (step) => standardise(step, ['with_mean', 'mean_'], ['with_std', 'scale_'])],
  ['RobustScaler', (step) => standardise(step, ['with_centering', 'center_'], ['with_scaling', 'scale_'])],
  ['MinMaxScaler', fitToRange],
]);

/** A pipeline's steps, each with its name. */
export function pipelineSteps(pipeline: PyObject): [name: string, step: PyValue][] {
  return asList(pipeline.get('steps')).map((pair) => [asText(asTuple(pair)[0]), asTuple(pair)[1] ?? null]);
}

/** Follows a fitted transformer, or refuses it by name. */
export function transform(
  name: string,
  object: PyValue,
  frame: StepOutput,
  inputs: Inputs,
  depth: number,
): StepOutput {
  checkLimit(depth, 'nesting', 'levels of nesting');
  inputs.spend(10);
  if (object === null || object === 'passthrough' || changesNothing(object)) return frame;
  if (isA(object, 'sklearn', 'Pipeline')) {
    return pipelineSteps(object).reduce((soFar, step) => transform(...step, soFar, inputs, depth + 1), frame);
  }
  const follow = object instanceof PyObject && object.library === 'sklearn' && STEPS.get(object.name);
  if (!follow) throw cannotReproduce(`step ${quote(name)} is ${described(object)}`);
  const features = featuresFor(object, inputs, frame.features);
  return follow({ object, features, isSparse: frame.isSparse, inputs, depth });
}

/** "passthrough" is fitted as a transformer with no function, and histogram boosting has one that only checks. */
function changesNothing(object: PyValue): boolean {
  if (!isA(object, 'sklearn', 'FunctionTransformer')) return false;
  const func = object.get('func');
  return func === null || (isA(func, 'functools', 'partial') && isA(func.args[0], 'sklearn', 'check_array'));
}

function at<Item>(items: readonly Item[], index: number): Item {
  if (items[index] === undefined) throw unexpected('a value for each column');
  return items[index];
}

function byColumns({ object, features, inputs, depth }: Step): StepOutput {
  if (object.get('transformer_weights') !== null) throw cannotReproduce('it has transformer_weights');
  const indices = asDict(fitted(object, '_transformer_to_input_indices'));
  const made: LibraryFeature[] = [];
  for (const entry of asList(fitted(object, 'transformers_'))) {
    const [name, step = null] = asTuple(entry);
    const chosen = asNumbers(indices.get(name) ?? []).map(
      (index) => features.at(index) ?? at(features, index),
    );
    inputs.spend(10 + chosen.length);
    if (step === 'drop' || chosen.length === 0) continue;
    const frame = transform(asText(name), step, { features: chosen }, inputs, depth + 1);
    for (const feature of frame.features ?? []) checkLimit(made.push(feature), 'columns');
  }
  return { features: made, isSparse: plainValue(object.get('sparse_output_')) === true };
}

/** How an encoder numbers one feature's categories, once it has put the rare ones together. */
function encoding({ object, features, inputs }: Step): { codes: Map<Cell, number>; rare?: number }[] {
  const categories = asList(fitted(object, 'categories_'));
  const mappings = asList(object.get('_default_to_infrequent_mappings') ?? []);
  return features.map((feature, index) => {
    const labels = asLabels(at(categories, index));
    inputs.categorise(feature, labels);
    inputs.spend(labels.length);
    const mapping = mappings[index] ? asNumbers(mappings[index]) : undefined;
    const codes = new Map(labels.map((label, place) => [label, mapping ? at(mapping, place) : place]));
    return { codes, rare: mapping?.reduce((most, code) => Math.max(most, code), 0) };
  });
}

function oneHot(step: Step): StepOutput {
  const { object, features } = step;
  const dropped = asList(object.get('_drop_idx_after_grouping') ?? object.get('drop_idx_') ?? []);
  const unknown = object.get('handle_unknown');
  const categories = asList(object.get('categories_'));
  const made: LibraryFeature[] = [];
  encoding(step).forEach(({ codes, rare }, index) => {
    const unseen = unknown === 'infrequent_if_exist' || unknown === 'warn' ? rare : undefined;
    const last = rare ?? asList(categories[index]).length - 1;
    for (let code = 0; code <= last; code++) {
      if (code === dropped[index]) continue;
      const dummy = followedBy(features[index], 'coded', (cell) =>
        Number((codes.get(cell) ?? unseen) === code),
      );
      checkLimit(made.push(dummy), 'columns');
    }
  });
  const sparse = object.get('sparse');
  return {
    features: made,
    isSparse: (typeof sparse === 'boolean' ? sparse : object.get('sparse_output')) === true,
  };
}

function ordinal(step: Step): StepOutput {
  const { object, features } = step;
  const unseen = asNumber(object.get('unknown_value') ?? NaN);
  const missing = asNumber(object.get('encoded_missing_value') ?? NaN);
  return {
    features: encoding(step).map(({ codes }, index) => {
      if (codes.has(NaN)) codes.set(NaN, missing);
      return followedBy(features[index], 'coded', (cell) => codes.get(cell) ?? unseen);
    }),
  };
}

function impute({ object, features, isSparse, inputs }: Step): StepOutput {
  const mark = asLabel(object.get('missing_values'));
  const marked = features.map((feature) => inputs.withMissingValue(feature, mark));
  const fills = asLabels(fitted(object, 'statistics_'));
  const filled = marked.flatMap((feature, index) => {
    const fill = at(fills, index);
    // A column that was empty in training is dropped.
    return Number.isNaN(fill)
      ? []
      : followedBy(feature, 'same', (cell) => (Number.isNaN(cell) ? fill : cell));
  });
  const indicator = object.get('indicator_');
  const flagged = indicator instanceof PyObject ? asNumbers(indicator.get('features_')) : [];
  const flags = flagged.map((index) =>
    followedBy(at(marked, index), 'coded', (cell) => Number(Number.isNaN(cell))),
  );
  return { features: [...filled, ...flags], isSparse };
}

/** Each change does the library's own arithmetic in its order, so that it rounds the same. */
function rescale(
  { features, isSparse }: Step,
  changeFor: (index: number) => (value: number) => number,
): StepOutput {
  const scaled = features.map((feature, index) => {
    const change = changeFor(index);
    return followedBy(feature, 'rising', (cell) => (typeof cell === 'number' ? change(cell) : cell));
  });
  return { features: scaled, isSparse };
}

type Setting = [isOn: string, values: string];

function standardise(step: Step, ...settings: [centre: Setting, scale: Setting]): StepOutput {
  const { object, isSparse } = step;
  const [centres, scales] = settings.map(([isOn, values]) =>
    object.get(isOn) ? asNumbers(fitted(object, values)) : undefined,
  );
  return rescale(step, (index) => {
    const [centre, scale] = [centres ? at(centres, index) : 0, scales ? at(scales, index) : 1];
    return isSparse ? (value) => value * (1 / scale) : (value) => (value - centre) / scale;
  });
}

function fitToRange(step: Step): StepOutput {
  const { object } = step;
  const [scales, shifts] = ['scale_', 'min_'].map((name) => asNumbers(fitted(object, name)));
  const [low, high] = object.get('clip') ? asNumbers(object.get('feature_range')) : [-Infinity, Infinity];
  return rescale(step, (index) => {
    const [scale, shift] = [at(scales, index), at(shifts, index)];
    return (value) => Math.min(high, Math.max(low, value * scale + shift));
  });
}
