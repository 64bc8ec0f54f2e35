// A comparison is put into words where both models are at hand. The view has only the later one.
import type { ChangedGroup, FileComparison, ScoreChange } from '../../assess/inUse/changedRows';
import type { ChangeKind, Diff, TreeChange } from '../../assess/inUse/diff';
import { answerAt } from '../../model/answer';
import type { Model } from '../../model/model';
import { branchCount, type Split } from '../../model/node';
import { branchOf, SPREAD } from '../../model/route';
import type { NodePath, Tree } from '../../model/tree';
import { countsRows } from '../bulk';
import { branchCondition, branchLabel, listOf, type Condition } from '../conditions';
import { answerLabel } from '../explain';
import { countOf, formatCut, formatExact, formatNumber, type CutDetail } from '../numbers';
import { conditionsTo, describeRule, narrowedBy, ruleTo } from '../rule';

const GROUPS_WORDED = 200;
const LABELS_NAMED = 5;

export interface WordedChange {
  kind: ChangeKind;
  tree: number;
  /** In the later model. */
  node: number;
  path: NodePath;
  rule: string;
  /** Training rows there, if the model counts them. */
  rows?: number;
  /** A question with its branches, or a leaf's answer. */
  before: string;
  after: string;
  sentence: string;
  /** What stood there, short enough for a node. */
  was: string;
}

export type WordedGroup = Omit<ChangedGroup, 'rows' | 'leaves'> & {
  rows: number;
  rule?: string;
  node?: number;
};

interface Size {
  trees: number;
  leaves: number;
}

export interface WordedDiff extends Omit<Diff, 'changes'> {
  /** What the earlier model is called. */
  earlier: string;
  sizes: [before: Size, after: Size];
  changes: WordedChange[];
  onFile?: {
    rows: number;
    changedRows: number;
    groups: WordedGroup[];
    groupCount: number;
    scores?: ScoreChange;
  };
  /** Whether either model learned from that file. */
  isSeen?: boolean;
}

function sizeOf({ trees }: Model): Size {
  return { trees: trees.length, leaves: trees.reduce((total, tree) => total + tree.leaves[0], 0) };
}

export function wordDiff(
  before: Model,
  after: Model,
  diff: Diff,
  earlier: string,
  onFile?: FileComparison,
): WordedDiff {
  return {
    ...diff,
    earlier,
    sizes: [sizeOf(before), sizeOf(after)],
    changes: diff.changes.map((change) => wordChange(before, after, change)),
    onFile: onFile && {
      rows: onFile.rows,
      changedRows: onFile.changedRows,
      groups: onFile.groups.slice(0, GROUPS_WORDED).map(({ rows, leaves, ...group }) => ({
        ...group,
        rows: rows.length,
        rule: leaves && jointRule(before, after, leaves),
        node: leaves?.after,
      })),
      groupCount: onFile.groups.length,
      scores: onFile.scores,
    },
  };
}

interface Place {
  model: Model;
  tree: Tree;
  node: number;
}

function wordChange(before: Model, after: Model, change: TreeChange): WordedChange {
  const old = { model: before, tree: before.trees[change.tree], node: change.before };
  const now = { model: after, tree: after.trees[change.tree], node: change.after };
  const split = old.tree.split(old.node);
  return {
    kind: change.kind,
    tree: change.tree,
    node: now.node,
    path: now.tree.pathOf(now.node),
    rule: ruleTo(after, now.tree, now.node),
    rows: countsRows(now.tree) ? now.tree.stats.samples[now.node] : undefined,
    before: inFull(old, change.kind),
    after: inFull(now, change.kind),
    sentence: sentenceOf(change.kind, old, now),
    was: !split
      ? answerOf(old)
      : change.kind === 'moved'
        ? branchLabel(before, split, 0)
        : splitWords(before, split),
  };
}

function answerOf({ model, tree, node }: Place, format = formatNumber): string {
  const answer = answerAt(tree, node);
  return tree.hasClasses ? answerLabel(model, answer) : format(answer.value);
}

/** "plan", or "tenure (≤ 5.5)". */
function splitWords(model: Model, split: Split): string {
  const { name } = model.columns[split.column];
  return split.groups ? name : `${name} (${branchLabel(model, { ...split, missing: undefined }, 0)})`;
}

function inFull(place: Place, kind: ChangeKind): string {
  const split = place.tree.split(place.node);
  if (!split) return answerOf(place, formatExact);
  const branches = Array.from({ length: branchCount(split) }, (_, branch) => {
    const isDefault = kind === 'rerouted' && split.otherwise === branch;
    return branchCondition(place.model, split, branch, 'exact') + (isDefault ? ' (default)' : '');
  });
  return branches.join(' | ');
}

function sentenceOf(kind: ChangeKind, old: Place, now: Place): string {
  const [was, is] = [old, now].map(({ tree, node }) => tree.split(node) as Split);
  const leaves = ({ tree, node }: Place): string => countOf(tree.leaves[node], 'leaf', 'leaves');
  const column = (): string => now.model.columns[is.column].name;
  switch (kind) {
    case 'answer': {
      const format = answerOf(old) === answerOf(now) ? formatExact : formatNumber;
      const [from, to] = [old, now].map((place) => answerOf(place, format));
      return from === to ? `The rates behind ${to} changed` : `The answer changed from ${from} to ${to}`;
    }
    case 'added':
      return `The leaf ${answerOf(old)} became a split on ${splitWords(now.model, is)} with ${leaves(now)}`;
    case 'removed':
      return `The split on ${splitWords(old.model, was)} with ${leaves(old)} became the leaf ${answerOf(now)}`;
    case 'replaced':
      return `The split on ${splitWords(old.model, was)} with ${leaves(old)} gave way to one on ${splitWords(now.model, is)} with ${leaves(now)}`;
    case 'moved': {
      const cuts = (detail: CutDetail): string[] => [
        formatCut(old.model.columns[was.column], was.threshold ?? NaN, detail),
        formatCut(now.model.columns[is.column], is.threshold ?? NaN, detail),
      ];
      const [from, to] = cuts(new Set(cuts('plain')).size > 1 ? 'plain' : 'exact');
      return `The cut on ${column()} moved from ${from} to ${to}`;
    }
    case 'regrouped':
      return `${column()} divides into ${groupsOf(now, is)}, and before into ${groupsOf(old, was)}`;
    case 'rerouted': {
      const wayOf = ({ model }: Place, split: Split, value: number): string => {
        const branch = branchOf(split, value);
        return branch === SPREAD
          ? 'every branch'
          : branchLabel(model, { ...split, missing: undefined }, branch);
      };
      const ways = (value: number): string[] => [wayOf(old, was, value), wayOf(now, is, value)];
      const areGaps = !is.groups || new Set(ways(NaN)).size > 1;
      const [from, to] = ways(areGaps ? NaN : -1);
      return `${areGaps ? 'Missing' : 'Unseen'} values of ${column()} go to ${to}, and before to ${from}`;
    }
  }
}

function groupsOf({ model }: Place, { column, groups = [] }: Split): string {
  const { levels = [] } = model.columns[column];
  const sets = groups.map(
    (group) =>
      `{${listOf(
        group.map((level) => levels[level]),
        'and',
        LABELS_NAMED,
      )}}`,
  );
  return listOf(sets, 'and', LABELS_NAMED);
}

/** What the rows have in common that reach one leaf of each tree, so that a moved cut reads as the range between. */
function jointRule(before: Model, after: Model, leaves: { before: number; after: number }): string {
  const columns = [...after.columns];
  const translated = conditionsTo(before.trees[0], leaves.before).map((condition): Condition => {
    const old = before.columns[condition.column];
    let column = columns.findIndex(({ name, type }) => name === old.name && type === old.type);
    if (column < 0) column = columns.push(old) - 1;
    if (!old.levels) return { ...condition, column };
    const levels = [...new Set([...(columns[column].levels ?? []), ...old.levels])];
    columns[column] = { ...columns[column], levels };
    const recode = (given?: readonly number[]): number[] | undefined =>
      given?.map((level) => levels.indexOf(old.levels?.[level] ?? ''));
    return { ...condition, column, levels: recode(condition.levels), except: recode(condition.except) };
  });
  return describeRule(
    { ...after, columns },
    translated.reduce(narrowedBy, conditionsTo(after.trees[0], leaves.after)),
  );
}
