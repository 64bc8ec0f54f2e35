import * as v from 'valibot';
import { damagedModel } from '../refusals';

/** JSON has arrays where UBJSON has typed ones, and booleans in versions before 1.6. NaN has become null. */
const numbers = v.pipe(
  v.custom<ArrayLike<unknown>>((input) => Array.isArray(input) || input instanceof Float64Array),
  v.transform((input) => (input instanceof Float64Array ? input : Float64Array.from(input, numberOf))),
);

function numberOf(item: unknown): number {
  return typeof item === 'number' || typeof item === 'boolean' ? Number(item) : NaN;
}

const count = v.pipe(v.string(), v.digits(), v.transform(Number));

const treeSchema = v.object({
  left_children: numbers,
  right_children: numbers,
  split_indices: numbers,
  /** A leaf's value, or a question's cut. */
  split_conditions: numbers,
  default_left: numbers,
  loss_changes: numbers,
  sum_hessian: numbers,
  categories: v.optional(numbers, []),
  categories_nodes: v.optional(numbers, []),
  categories_segments: v.optional(numbers, []),
  categories_sizes: v.optional(numbers, []),
  tree_param: v.object({ size_leaf_vector: count }),
});

const forestSchema = v.object({
  trees: v.array(treeSchema),
  /** By tree: its class. */
  tree_info: numbers,
  /** By tree: DART's weight, which older versions keep with the booster. */
  weight_drop: v.optional(numbers),
  gbtree_model_param: v.object({ num_parallel_tree: v.optional(count, '1') }),
  /** By feature, since 3.1: its categories, as UTF-8 with offsets or as numbers. */
  cats: v.optional(v.object({ enc: v.array(v.object({ offsets: v.optional(numbers), values: numbers })) })),
});

const learnerSchema = v.object({
  attributes: v.object({ best_iteration: v.optional(count), scikit_learn: v.optional(v.string()) }),
  feature_names: v.optional(v.array(v.string()), []),
  feature_types: v.optional(v.array(v.string()), []),
  gradient_booster: v.variant('name', [
    v.object({ name: v.literal('gbtree'), model: forestSchema }),
    v.object({ name: v.literal('dart'), gbtree: v.object({ model: forestSchema }), weight_drop: numbers }),
    v.object({ name: v.literal('gblinear') }),
  ]),
  learner_model_param: v.object({
    base_score: v.string(),
    num_class: count,
    num_feature: count,
    num_target: v.optional(count, '1'),
  }),
  objective: v.object({ name: v.string() }),
});

const boosterSchema = v.object({ learner: learnerSchema, version: numbers });

export type Booster = v.InferOutput<typeof boosterSchema>;
export type Forest = v.InferOutput<typeof forestSchema>;
export type BoostedTree = v.InferOutput<typeof treeSchema>;

/** A pickled booster has its model beside its training settings. */
export function boosterFrom(json: unknown): Booster {
  const model = v.is(v.object({ Model: v.unknown() }), json) ? json.Model : json;
  const result = v.safeParse(boosterSchema, model, { abortEarly: true });
  if (result.success) return result.output;
  throw damagedModel(`${v.getDotPath(result.issues[0]) ?? 'it'} is not as XGBoost writes it`);
}

/** XGBoost and Python write NaN and Infinity, which JSON lacks. Undefined if it is not JSON even so. */
export function parseLooseJson(text: string): unknown {
  const standard = (token: string): string => (token === 'NaN' ? 'null' : '1e999');
  // Counting quotes tells a value from a column's name, and cannot backtrack as a pattern for strings would.
  let inString = false;
  const mended = /NaN|Infinity/.test(text)
    ? text.replace(/\\.|"|NaN|Infinity/g, (token) => {
        if (token === '"') inString = !inString;
        return inString || token.length < 3 ? token : standard(token);
      })
    : text;
  try {
    return JSON.parse(mended);
  } catch {
    return undefined;
  }
}
