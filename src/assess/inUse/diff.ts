import { InputError } from '../../base/errors';
import { answerAt } from '../../model/answer';
import { classesOf, type Model } from '../../model/model';
import { branchCount, valueBranchCount, type Split } from '../../model/node';
import type { Tree } from '../../model/tree';

/**
 * `moved` is another cut of the same column, `regrouped` another division of its categories, and `rerouted` another
 * way for missing or unseen values. `answer` is a leaf that says something else.
 */
export type ChangeKind = 'moved' | 'regrouped' | 'rerouted' | 'replaced' | 'added' | 'removed' | 'answer';

export interface TreeChange {
  kind: ChangeKind;
  tree: number;
  /** The node in the earlier model's tree, and in the later one's. */
  before: number;
  after: number;
}

export interface Diff {
  /** Whether the two ask the same questions and give the same answers. Their counts may still differ. */
  same: boolean;
  /** In the later model's order. Nothing below an added, removed or replaced split is listed. */
  changes: TreeChange[];
  /** Whether they differ in their number of trees, or in how those make one answer. */
  combinedOtherwise: boolean;
}

/** Means this close differ only by the order in which they were summed. */
const SAME_AMOUNT = 1e-12;

export function isSameAmount(a: number, b: number): boolean {
  return Math.abs(a - b) <= SAME_AMOUNT * Math.max(Math.abs(a), Math.abs(b));
}

/** Columns are matched by name and categories by label, so the order of either does not count. */
export function diffModels(before: Model, after: Model): Diff {
  if (before.task !== after.task)
    throw new InputError('usage', `A ${before.task} model cannot be compared with a ${after.task} model.`);
  // A tree that answers for itself is no version of one that adds to others.
  const changes = after.trees
    .slice(0, before.combine?.by === after.combine?.by ? before.trees.length : 0)
    .flatMap((tree, index) =>
      diffTrees({ model: before, tree: before.trees[index] }, { model: after, tree }, index),
    );
  const combining = ({ trees, combine }: Model): string =>
    JSON.stringify([trees.length, combine?.by, combine?.base, combine?.outputs, combine?.link]);
  const combinedOtherwise = combining(before) !== combining(after);
  return { same: changes.length === 0 && !combinedOtherwise, changes, combinedOtherwise };
}

interface Side {
  model: Model;
  tree: Tree;
}

function diffTrees(old: Side, now: Side, tree: number): TreeChange[] {
  const changes: TreeChange[] = [];
  const pending = [[0, 0]];
  for (let pair = pending.pop(); pair; pair = pending.pop()) {
    const [before, after] = pair;
    const note = (kind: ChangeKind, at = { before, after }): number => changes.push({ kind, tree, ...at });
    const [was, is] = [old.tree.split(before), now.tree.split(after)];
    if (!was || !is) {
      if (was ?? is) note(was ? 'removed' : 'added');
      else if (!answerAlike(old, before, now, after)) note('answer');
      continue;
    }
    const [a, b] = [questionIn(old.model, was), questionIn(now.model, is)];
    if (a.name !== b.name || a.form !== b.form) {
      note('replaced');
      continue;
    }
    const sources = sourceBranches(a, b);
    const kind = differenceOf(a, b, sources);
    if (kind) note(kind);
    for (let branch = sources.length - 1; branch >= 0; branch--) {
      if (sources[branch] >= 0)
        pending.push([old.tree.child(before, sources[branch]), now.tree.child(after, branch)]);
    }
  }
  return changes;
}

function answerAlike(old: Side, before: number, now: Side, after: number): boolean {
  const [a, b] = [answerAt(old.tree, before), answerAt(now.tree, after)];
  if (!old.tree.hasClasses || !now.tree.hasClasses) return isSameAmount(a.value, b.value);
  const [was, is] = [classesOf(old.model), classesOf(now.model)];
  if (!now.model.combine) return was[a.value] === is[b.value];
  // A forest averages its trees' rates, so any change of them can change its answer.
  return is.every((label, at) => isSameAmount(a.probabilities[was.indexOf(label)] ?? 0, b.probabilities[at]));
}

/** A split in terms that two models share. */
interface Question {
  split: Split;
  name: string;
  form: 'cut' | 'groups' | 'presence';
  branchOfLabel: Map<string, number>;
}

function questionIn({ columns }: Model, split: Split): Question {
  const { name, levels = [] } = columns[split.column];
  const { groups = [], threshold } = split;
  return {
    split,
    name,
    form: split.groups ? 'groups' : threshold === undefined ? 'presence' : 'cut',
    branchOfLabel: new Map(groups.flatMap((group, branch) => group.map((level) => [levels[level], branch]))),
  };
}

/** For each of the later question's branches, the earlier one's that is most like it, or -1. None is taken twice. */
function sourceBranches(a: Question, b: Question): number[] {
  const [had, has] = [valueBranchCount(a.split), valueBranchCount(b.split)];
  const sources = Array.from({ length: branchCount(b.split) }, (_, branch) => {
    if (branch === has) return a.split.missing === had ? had : -1;
    return b.form === 'groups' ? -1 : branch;
  });
  const overlaps = new Map<number, number>();
  for (const [label, branch] of b.branchOfLabel) {
    const source = a.branchOfLabel.get(label);
    if (source !== undefined)
      overlaps.set(branch * had + source, (overlaps.get(branch * had + source) ?? 0) + 1);
  }
  const sizeOf = ({ split }: Question, branch: number): number => split.groups?.[branch].length ?? 0;
  const pairs = Array.from(overlaps, ([key, shared]) => {
    const [branch, source] = [Math.floor(key / had), key % had];
    return { branch, source, likeness: shared / (sizeOf(a, source) + sizeOf(b, branch) - shared) };
  });
  const taken = new Set<number>();
  for (const { branch, source } of pairs.sort((x, y) => y.likeness - x.likeness)) {
    if (sources[branch] < 0 && !taken.has(source)) taken.add((sources[branch] = source));
  }
  // Of two branches each, those that are left over stand for one another.
  if (had === 2 && has === 2 && taken.size === 1) sources[sources.indexOf(-1)] = taken.has(0) ? 1 : 0;
  return sources;
}

function differenceOf(a: Question, b: Question, sources: number[]): ChangeKind | undefined {
  if (a.split.threshold !== b.split.threshold) return 'moved';
  const isRegrouped =
    a.branchOfLabel.size !== b.branchOfLabel.size ||
    [...b.branchOfLabel].some(([label, branch]) => a.branchOfLabel.get(label) !== sources[branch]);
  if (isRegrouped) return 'regrouped';
  const asBefore = (branch: Split['otherwise']): Split['otherwise'] =>
    branch === 'spread' ? branch : sources[branch];
  const gapsAlike = (a.split.missing ?? a.split.otherwise) === asBefore(b.split.missing ?? b.split.otherwise);
  const unseenAlike = b.form !== 'groups' || a.split.otherwise === asBefore(b.split.otherwise);
  return gapsAlike && unseenAlike ? undefined : 'rerouted';
}
