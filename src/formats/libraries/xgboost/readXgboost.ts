import * as v from 'valibot';
import type { Warning } from '../../../base/warning';
import { countOf, quote } from '../../../base/wording';
import type { Combine } from '../../../model/model';
import { readTrees, type SourceModel, type SourceTree } from '../assemble';
import { textOf } from '../byteReader';
import { doubleBelow, lastRoundingTo } from '../cuts';
import type { Inputs, Label, LibraryFeature } from '../features';
import { cannotReproduce, checkLimit, damagedModel } from '../refusals';
import { boosterFrom, parseLooseJson, type BoostedTree, type Booster, type Forest } from './schema';
import { parseUbjson } from './ubjson';

const OBJECTIVES: Record<Combine['link'], RegExp> = {
  identity:
    /^(reg:(squarederror|linear|squaredlogerror|pseudohubererror|absoluteerror|quantileerror)|binary:logitraw|rank:\w+)$/,
  logistic: /^(binary|reg):logistic$/,
  softmax: /^multi:soft(max|prob)$/,
  exp: /^(count:poisson|reg:gamma|reg:tweedie|survival:(cox|aft))$/,
};

/** What the scikit-learn wrapper round a booster adds to it. */
export interface XgboostWrapper {
  name?: string;
  isClassifier: boolean;
  classes?: Label[];
  /** The number that stands for a missing value. */
  missing: number;
  /** From the steps before it. XGBoost takes the zeros that a sparse matrix leaves out for missing values. */
  features?: LibraryFeature[];
  isSparse?: boolean;
}

/** Reads a booster that was saved as JSON or UBJSON. */
export function readXgboost(bytes: Uint8Array, inputs: Inputs, given?: XgboostWrapper): SourceModel {
  const { learner, version } = boosterFrom(parseBooster(bytes));
  const wrapper = given ?? savedWrapper(learner.attributes.scikit_learn);
  const booster = learner.gradient_booster;
  if (booster.name === 'gblinear') throw cannotReproduce('its booster is gblinear, which has no trees');
  const forest = booster.name === 'dart' ? booster.gbtree.model : booster.model;
  const weights = booster.name === 'dart' ? booster.weight_drop : forest.weight_drop;
  const { num_class: classCount, num_target: targets } = learner.learner_model_param;
  if (targets > 1) throw cannotReproduce(`it predicts ${targets} targets at once`);
  checkLimit(classCount, 'categories', 'classes');
  const outputCount = Math.max(1, classCount);

  const objective = learner.objective.name;
  const link = (Object.keys(OBJECTIVES) as Combine['link'][]).find((name) =>
    OBJECTIVES[name].test(objective),
  );
  const hasClasses = wrapper?.isClassifier || link === 'softmax' || objective === 'binary:logistic';
  if (!link || (hasClasses && link !== 'logistic' && link !== 'softmax')) {
    throw cannotReproduce(`its objective is ${quote(objective)}`);
  }

  const perRound = outputCount * forest.gbtree_model_param.num_parallel_tree;
  const best = ((learner.attributes.best_iteration ?? Infinity) + 1) * perRound;
  // The wrapper stops at the best round, and a bare booster does not.
  const kept = wrapper ? forest.trees.slice(0, best) : forest.trees;
  const codes = Array.from({ length: Math.max(2, classCount) }, (_, code) => code);
  return {
    origin: { library: 'XGBoost', version: version.join('.'), estimator: wrapper?.name ?? 'Booster' },
    features: featuresOf(learner, forest, inputs, wrapper),
    classes: hasClasses ? (wrapper?.classes ?? codes) : undefined,
    trees: readTrees(kept, (tree, index) => sourceTree(tree, weights?.[index] ?? 1)),
    combine: {
      by: 'sum',
      base: baseOf(learner.learner_model_param.base_score, link, outputCount),
      outputs: outputCount > 1 ? kept.map((_, tree) => forest.tree_info[tree]) : undefined,
      link,
    },
    warnings: best < kept.length ? [pastBestRound(best, kept.length)] : [],
  };
}

function pastBestRound(best: number, all: number): Warning {
  const message =
    `Early stopping found the first ${countOf(best, 'tree')} best, but all ${all} are used, as Booster.predict ` +
    'uses them. To use only the best, save booster[: booster.best_iteration + 1].';
  return { code: 'past-best-round', message };
}

function parseBooster(bytes: Uint8Array): unknown {
  const start = textOf(bytes.subarray(0, 32), 'latin1');
  if (/^\{[iUIlL]/.test(start)) return parseUbjson(bytes);
  if (!start.includes('{')) throw cannotReproduce("it is in XGBoost's old binary format. Save it as JSON");
  const json = parseLooseJson(textOf(bytes).trimStart());
  if (json === undefined) throw damagedModel('it is not valid JSON');
  return json;
}

const savedWrapperSchema = v.object({
  _estimator_type: v.optional(v.string()),
  classes_: v.optional(v.array(v.union([v.string(), v.number()]))),
  missing: v.nullish(v.number()),
});

function savedWrapper(attribute: string | undefined): XgboostWrapper | undefined {
  const { success, output } = v.safeParse(savedWrapperSchema, parseLooseJson(attribute ?? ''));
  if (!success) return undefined;
  const isClassifier = output._estimator_type === 'classifier';
  const name = isClassifier ? 'XGBClassifier' : 'XGBRegressor';
  return { name, isClassifier, classes: output.classes_, missing: output.missing ?? NaN };
}

/** The stored score is an answer, so it goes back through the link. Several classes' scores are raw already. */
function baseOf(written: string, link: Combine['link'], outputCount: number): number[] {
  const scores = written.replace(/[[\]]/g, '').split(',').map(parseFloat).map(Math.fround);
  const raw = scores.map((score) =>
    link === 'logistic' ? Math.log(score / (1 - score)) : link === 'exp' ? Math.log(score) : score,
  );
  return raw.length === 1 ? new Array<number>(outputCount).fill(raw[0]) : raw;
}

function featuresOf(
  learner: Booster['learner'],
  forest: Forest,
  inputs: Inputs,
  wrapper: XgboostWrapper | undefined,
): LibraryFeature[] {
  const names = learner.feature_names.length > 0 ? learner.feature_names : undefined;
  const codeCounts = categoryCounts(forest);
  return inputs
    .given(wrapper?.features, learner.learner_model_param.num_feature, names)
    .map((given, index) => {
      let feature = given;
      const labels = labelsOf(forest.cats?.enc[index]);
      if (labels.length > 0) feature = inputs.encode(feature, labels, -1);
      else if (codeCounts.has(index) || learner.feature_types[index] === 'c') {
        if (feature.kind !== 'coded') inputs.coded.add(feature.column);
        const codes = Array.from({ length: codeCounts.get(index) ?? 0 }, (_, code) => code);
        feature = inputs.asCodes(feature, codes, -1);
      }
      if (wrapper?.isSparse) feature = inputs.withMissingValue(feature, 0);
      return inputs.withMissingValue(feature, wrapper?.missing ?? NaN);
    });
}

function labelsOf(stored: { offsets?: Float64Array; values: Float64Array } | undefined): Label[] {
  if (!stored) return [];
  const { offsets, values } = stored;
  checkLimit((offsets ?? values).length - 1, 'categories');
  if (!offsets) return [...values];
  if (offsets.some((end, label) => end < offsets[label - 1]) || (offsets.at(-1) ?? 0) !== values.length) {
    throw damagedModel('the names of its categories are cut in the wrong places');
  }
  const bytes = Uint8Array.from(values);
  return Array.from(offsets.subarray(1), (end, label) => textOf(bytes.subarray(offsets[label], end)));
}

/** By node: the codes that go right. */
function categorySets(tree: BoostedTree): Map<number, Float64Array> {
  const sets = new Map<number, Float64Array>();
  let from = 0;
  tree.categories_nodes.forEach((node, place) => {
    if (tree.categories_segments[place] !== from || !(tree.categories_sizes[place] >= 0)) {
      throw damagedModel("its splits' categories overlap");
    }
    sets.set(node, tree.categories.subarray(from, (from += tree.categories_sizes[place])));
  });
  return sets;
}

/** By feature: one more than the highest code that a split names. */
function categoryCounts({ trees }: Forest): Map<number, number> {
  const counts = new Map<number, number>();
  for (const tree of trees) {
    for (const [node, codes] of categorySets(tree)) {
      const feature = tree.split_indices[node];
      const count = codes.reduce((most, code) => Math.max(most, code + 1), counts.get(feature) ?? 0);
      checkLimit(count, 'categories');
      counts.set(feature, count);
    }
  }
  return counts;
}

function sourceTree(tree: BoostedTree, scale: number): SourceTree {
  if (tree.tree_param.size_leaf_vector > 1) throw cannotReproduce('its multi_strategy is multi_output_tree');
  const sets = categorySets(tree);
  // JSON has the shortest decimal that names each float32, which is not that float32 as a double.
  const condition = (node: number): number => Math.fround(tree.split_conditions[node]);
  return {
    left: tree.left_children,
    right: tree.right_children,
    metMissing: (node) => tree.default_left[node] === 1,
    question(node) {
      const right = sets.has(node) ? new Set(sets.get(node)) : undefined;
      return {
        feature: tree.split_indices[node],
        left: right ? (code) => !right.has(code) : lastRoundingTo(doubleBelow(condition(node))),
        missingLeft: tree.default_left[node] === 1,
      };
    },
    figures: (node) => ({
      samples: NaN,
      weight: Math.fround(tree.sum_hessian[node]),
      impurity: NaN,
      gain: Math.fround(tree.loss_changes[node]),
      value: [condition(node) * Math.fround(scale)],
    }),
  };
}
