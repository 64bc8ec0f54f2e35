import * as v from 'valibot';
import { quote } from '../../../base/wording';
import type { Combine } from '../../../model/model';
import { hasBit, readTrees, type SourceModel, type SourceTree } from '../assemble';
import { doubleBelow } from '../cuts';
import { labelOf, type Inputs, type Label, type LibraryFeature } from '../features';
import { cannotReproduce, checkLimit, damagedModel } from '../refusals';

const OBJECTIVES: Record<Combine['link'], RegExp> = {
  identity: /^(regression|regression_l1|huber|fair|quantile|mape|lambdarank|rank_xendcg|custom)$/,
  logistic: /^(binary sigmoid:\S+|cross_entropy)$/,
  softmax: /^multiclass num_class:\d+$/,
  exp: /^(poisson|gamma|tweedie)$/,
};

/** LightGBM reads any number this near to zero as zero. */
const NEAR_ZERO = Math.fround(1e-35);

/** The bits of a split's `decision_type`. */
const IS_CATEGORY = 1;
const MISSING_GOES_LEFT = 2;
const ZERO_IS_MISSING = 4;
const NAN_IS_MISSING = 8;

/** What a pickle holds beside the model's text. */
export interface LightgbmWrapper {
  name?: string;
  classes?: Label[];
  /** The rounds that predicting uses, after early stopping. */
  rounds?: number;
  /** From the steps before it. */
  features?: LibraryFeature[];
}

/** A block of `key=value` lines. */
class Fields {
  private readonly values = new Map<string, string>();

  constructor(block: string) {
    for (const [, key, value] of block.matchAll(/^(\w+)=?(.*)$/gm)) {
      if (!this.values.has(key)) checkLimit(this.values.set(key, value).size, 'columns', 'fields');
    }
  }

  text(key: string): string | undefined {
    return this.values.get(key);
  }

  words(key: string): string[] {
    return this.text(key) ? (this.text(key) as string).split(' ', 2 ** 24) : [];
  }

  numbers(key: string): number[] {
    return this.words(key).map((word) => Number(word.replace('inf', 'Infinity')));
  }

  count(key: string): number {
    const [count] = this.numbers(key);
    if (!Number.isInteger(count) || count < 0) throw damagedModel(`it has no ${key}`);
    return count;
  }
}

/** Reads the text that `save_model` writes. */
export function readLightgbm(text: string, inputs: Inputs, wrapper: LightgbmWrapper = {}): SourceModel {
  const end = text.search(/^end of trees\r?$/m);
  if (end < 0) throw damagedModel('it ends too soon');
  const [head, ...blocks] = text.slice(0, end).split(/^Tree=/m, 2 ** 20);
  const header = new Fields(head);
  const objective = header.text('objective') ?? 'custom';
  const link = (Object.keys(OBJECTIVES) as Combine['link'][]).find((name) =>
    OBJECTIVES[name].test(objective),
  );
  const hasClasses = wrapper.classes !== undefined || /^(binary|multiclass)/.test(objective);
  if (!link || (hasClasses && link !== 'logistic' && link !== 'softmax')) {
    throw cannotReproduce(`its objective is ${quote(objective)}`);
  }
  const perRound = header.count('num_tree_per_iteration');
  checkLimit(perRound, 'categories', 'classes');
  checkLimit(blocks.length, 'trees');
  const kept = blocks.slice(0, (wrapper.rounds ?? Infinity) * perRound);
  const slope = Number(/sigmoid:(\S+)/.exec(objective)?.[1] ?? 1);
  const scale = header.text('average_output') === undefined ? slope : (slope * perRound) / kept.length;

  const zeroIsMissing = new Set<number>();
  const trees = readTrees(kept, (block) => sourceTree(new Fields(block), scale, zeroIsMissing));
  const features = featuresOf(header, text.slice(end), inputs, wrapper.features);
  const codes = Array.from({ length: Math.max(2, perRound) }, (_, code) => code);
  return {
    origin: { library: 'LightGBM', estimator: wrapper.name ?? 'Booster' },
    features: features.map((feature, index) =>
      inputs.withMissingValue(feature, zeroIsMissing.has(index) ? 0 : NaN),
    ),
    classes: hasClasses ? (wrapper.classes ?? codes) : undefined,
    trees,
    combine: {
      by: 'sum',
      base: new Array<number>(perRound).fill(0),
      outputs: perRound > 1 ? kept.map((_, tree) => tree % perRound) : undefined,
      link,
    },
  };
}

function featuresOf(
  header: Fields,
  tail: string,
  inputs: Inputs,
  given: LibraryFeature[] | undefined,
): LibraryFeature[] {
  const names = header.words('feature_names');
  const hasNames = names.some((name, index) => name !== `Column_${index}`);
  const features = inputs.given(given, header.count('max_feature_idx') + 1, hasNames ? names : undefined);
  // A number's entry is its range in brackets, a category's is its codes, and an unused column's is "none".
  const infos = header.words('feature_infos');
  const declared = new Set(/^\[categorical_feature: ([\d,]+)\]/m.exec(tail)?.[1].split(',').map(Number));
  const categories = [...features.keys()].filter(
    (index) => declared.has(index) || /^[-\d]/.test(infos[index]),
  );
  const labels = pandasLabels(tail);
  if (labels.length > 0 && labels.length !== categories.length) {
    throw cannotReproduce(
      'the file does not say which columns its pandas categories belong to, as some are ordered or given as codes',
    );
  }
  categories.forEach((index, place) => {
    const codes = (infos[index] ?? '')
      .split(':')
      .map(Number)
      .filter((code) => code >= 0);
    features[index] =
      labels.length > 0
        ? inputs.encode(features[index], labels[place], NaN)
        : inputs.asCodes(
            features[index],
            codes.sort((a, b) => a - b),
            -1,
          );
  });
  return features;
}

const labelsSchema = v.nullable(v.array(v.array(v.union([v.string(), v.number(), v.boolean()]))));

function pandasLabels(tail: string): Label[][] {
  try {
    const lists = v.parse(labelsSchema, JSON.parse(/^pandas_categorical:(.*)$/m.exec(tail)?.[1] ?? 'null'));
    return (lists ?? []).map((list) => list.map(labelOf));
  } catch {
    throw damagedModel('its pandas_categorical is not a list of categories');
  }
}

function sourceTree(fields: Fields, scale: number, zeroIsMissing: Set<number>): SourceTree {
  if (fields.text('is_linear') === '1') throw cannotReproduce('its leaves are linear models (linear_tree)');
  const [feature, gain, threshold, type, bounds, words, leafValues] = [
    'split_feature',
    'split_gain',
    'threshold',
    'decision_type',
    'cat_boundaries',
    'cat_threshold',
    'leaf_value',
  ].map((key) => fields.numbers(key));
  const splits = feature.length;
  if (fields.count('num_leaves') !== splits + 1 || type.length !== splits)
    throw damagedModel('a tree lacks nodes');
  type.forEach(
    (bits, node) =>
      (bits & (ZERO_IS_MISSING | IS_CATEGORY)) === ZERO_IS_MISSING && zeroIsMissing.add(feature[node]),
  );
  // The file numbers questions and leaves apart. Here the leaves follow the questions.
  const children = (key: string): number[] => {
    const written = fields.numbers(key);
    const child = (node: number): number => (written[node] < 0 ? splits + ~written[node] : written[node]);
    return Array.from({ length: 2 * splits + 1 }, (_, node) =>
      node < splits ? (child(node) ?? Infinity) : -1,
    );
  };
  const counts = fields.numbers('internal_count').concat(fields.numbers('leaf_count'));
  return {
    left: children('left_child'),
    right: children('right_child'),
    metMissing: (node) => !(type[node] & IS_CATEGORY) && type[node] >= ZERO_IS_MISSING,
    question(node) {
      const cut = threshold[node] ?? NaN;
      if (type[node] & IS_CATEGORY) {
        const [from, to] = [bounds[cut], bounds[cut + 1]];
        const left = (code: number): boolean =>
          code < 32 * (to - from) && code >= 0 && hasBit(words, 32 * from + code);
        return { feature: feature[node], left, missingLeft: false };
      }
      const left = Math.abs(cut) <= NEAR_ZERO ? (cut < 0 ? doubleBelow(-NEAR_ZERO) : NEAR_ZERO) : cut;
      // A split that knows no missing values reads one as zero.
      const knowsMissing = type[node] & (ZERO_IS_MISSING | NAN_IS_MISSING);
      return {
        feature: feature[node],
        left,
        missingLeft: knowsMissing ? !!(type[node] & MISSING_GOES_LEFT) : cut >= 0,
      };
    },
    figures: (node) => ({
      samples: counts[node] ?? 0,
      impurity: NaN,
      gain: gain[node],
      value: [node < splits ? 0 : leafValues[node - splits] * scale],
    }),
  };
}
