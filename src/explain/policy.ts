import { InputError } from '../base/errors';
import { parseOptions } from '../base/options';
import { quote } from '../base/wording';
import { focusOf } from '../model/answer';
import type { Decision } from '../model/decision';
import { classesOf, type Model } from '../model/model';
import type { Split } from '../model/node';
import { NUMBERED_SEGMENT, segmentName } from '../model/segmentNames';
import type { NodePath, Tree } from '../model/tree';

const LONGEST_NAME = 80;

export function nodeAtPath(tree: Tree, path: NodePath): number {
  const node = tree.find(path);
  if (node === undefined) throw new InputError('usage', 'The tree no longer has that node.');
  return node;
}

function requireLeaf(tree: Tree, node: number): void {
  if (!tree.isLeaf(node)) throw new InputError('usage', 'Only a leaf is a segment.');
}

/** The tree with a leaf named. With no name, it is numbered again. */
export function named(tree: Tree, leaf: number, given: string): Tree {
  requireLeaf(tree, leaf);
  const name = given.replace(/[\s\p{Cc}]+/gu, ' ').trim();
  if (name === segmentName(tree, leaf)) return tree;
  if (name.length > LONGEST_NAME)
    throw new InputError('usage', `A segment's name may have up to ${LONGEST_NAME} characters.`);
  if (NUMBERED_SEGMENT.test(name))
    throw new InputError('usage', `Names like ${quote(name)} are for segments that have none of their own.`);
  if (Object.values(tree.arrays.notes).some((note) => note?.segment === name))
    throw new InputError('usage', `Another segment is named ${quote(name)}.`);
  return tree.noted([leaf], { segment: name || undefined });
}

/** The tree with a leaf that predicts a class whatever its rates. With no class, its rates decide again. */
export function overruled(tree: Tree, leaf: number, decides: number | undefined): Tree {
  requireLeaf(tree, leaf);
  if (!tree.hasClasses || (decides ?? 0) >= tree.width)
    throw new InputError('usage', 'A leaf can only be overruled to one of the classes.');
  return tree.noted([leaf], { decides });
}

/** The model under another rule, with options that would train it so. */
export function withDecision(model: Model, decision: Decision): Model {
  const { training } = model;
  const focus = decision.focus === undefined ? undefined : classesOf(model)[decision.focus];
  return {
    ...model,
    trees: model.trees.map((tree) => tree.deciding(decision)),
    training: training && {
      ...training,
      options: parseOptions({ ...training.options, focus, cutoff: decision.cutoff }),
    },
  };
}

/** What is stated in terms of the class of interest, and would change its meaning with it. */
export function focusIsHeldBy({ trees, training }: Model): string | undefined {
  if (trees[0].decision.cutoff !== undefined) return 'The cut-off';
  return training?.options.monotone?.length ? 'The monotone order' : undefined;
}

/** Shows another class's rate, which changes no prediction. */
export function withFocus(model: Model, focus: number | undefined): Model {
  const { decision } = model.trees[0];
  const classes = classesOf(model);
  if (focus !== undefined && focus >= classes.length)
    throw new InputError('usage', 'There is no such class.');
  if (focus === focusOf(model)) return model;
  const holder = focusIsHeldBy(model);
  if (!holder) return withDecision(model, { ...decision, focus });
  const label = quote(classes[decision.focus ?? 0]);
  throw new InputError('usage', `${holder} is for ${label}. Clear it to show the rate of another class.`);
}

/** A split with one category on another branch, which may be a new last one, and each branch's place in the old split. */
export function withLevelMoved(
  split: Split | undefined,
  level: number,
  to: number,
): { split: Split; origins: (number | undefined)[] } {
  const { groups, missing } = split ?? {};
  const from = groups?.findIndex((group) => group.includes(level)) ?? -1;
  if (!split || !groups || from < 0 || to < 0 || to > groups.length)
    throw new InputError('usage', 'This node has no such category or branch.');
  const branches = [...groups, []]
    .map((group, branch) => ({
      origin: branch < groups.length ? branch : undefined,
      group: [...group.filter((member) => member !== level), ...(branch === to ? [level] : [])].sort(
        (a, b) => a - b,
      ),
    }))
    .filter(({ group }) => group.length > 0);
  const origins = branches.map(({ origin }) => origin);
  if (missing === groups.length) origins.push(missing);
  if (origins.length < 2)
    throw new InputError('usage', 'That would leave one branch. Prune the node to remove its split.');
  // A branch that has lost its last category hands its missing values on with it.
  const placeOf = (branch: number): number =>
    origins.includes(branch)
      ? origins.indexOf(branch)
      : branches.findIndex(({ group }) => group.includes(level));
  return {
    split: {
      ...split,
      groups: branches.map(({ group }) => group),
      missing: missing === undefined ? undefined : placeOf(missing),
      otherwise: split.otherwise === 'spread' ? 'spread' : placeOf(split.otherwise),
    },
    origins,
  };
}

/** Where a further cut of a numeric split goes: below the node and the bands that it has already. */
export function bandPlace(tree: Tree, node: number, threshold: number): number {
  const column = tree.column[node];
  if (Number.isNaN(tree.threshold[node]))
    throw new InputError('usage', 'Only a split on numbers or dates has bands.');
  let place = node;
  while (tree.column[place] === column && !Number.isNaN(tree.threshold[place])) {
    if (tree.threshold[place] === threshold) throw new InputError('usage', 'The split has that cut already.');
    place = tree.child(place, tree.route(place, threshold));
  }
  return place;
}
