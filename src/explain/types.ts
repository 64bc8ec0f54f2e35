import type { PruneStep } from '../learn/prune/pruneStep';
import type { RuledOut } from '../learn/search/candidate';
import type { Levels, Model, TrainedModel } from '../model/model';
import type { Split, Stop, TreeNode } from '../model/node';
import type { NodePath, Tree } from '../model/tree';

/** One column's best split at a node, from the search that training uses. */
export interface Rival {
  column: number;
  /** Absent when the column offers no split here. */
  split?: Split;
  /** The impurity less the weighted mean of `branches`' impurities. */
  gain: number;
  /** The nodes that the split would make. */
  branches: TreeNode[];
  /** What C4.5 ranks by: the gain scaled by the known share of rows, less the penalty for trying many cuts. */
  ratio?: {
    knownShare: number;
    adjustedGain: number;
    penalty: number;
    splitInformation: number;
    gainRatio: number;
  };
  /** `best` is the algorithm's pick. A `tie` scores the same, and a `near-tie` within 5% of it. */
  standing?: 'best' | 'tie' | 'near-tie';
  ruledOut?: RuledOut;
}

/** The error on a node's training rows, as a share or an RMSE: of the tree below it, and of a greedy one as large. */
export interface GreedyOutcome {
  error: number;
  greedyError: number;
}

export interface NodeReport {
  /** For a question that lookahead chose over the best rival. */
  greedy?: GreedyOutcome;
  /** Every used column, best first. */
  rivals: Rival[];
  /** C4.5's bar: a column needs this adjusted gain. */
  averageGain?: number;
  /** The labels of categories that the tree does not ask about, which its file lacks. */
  levels: Levels;
}

/** Rows of each class; for regression, one count and the rows' mean target. */
export interface Bar {
  counts: number[];
  mean?: number;
}

/** How one column's values relate to the target at a node. Every number is finite. */
export type ColumnPicture = { column: number; missing: Bar } & (
  | {
      kind: 'numbers';
      /** Equal bins from `min` to `max`. */
      min: number;
      max: number;
      /** Rows with an infinite or far outlying value, which count in the end bins. */
      beyond: number;
      bins: Bar[];
      /** For regression: [value, target] for an even sample of the rows. */
      points?: [number, number][];
      /** [cut, gain] for every cut that the search tries, thinned to each stretch's best if there are many. */
      curve: [number, number][];
      cutCount: number;
    }
  | {
      kind: 'categories';
      /** The commonest levels at the node, commonest first. */
      bars: (Bar & { level: number })[];
      otherLevels: number;
    }
);

export type TreeEdit =
  | { kind: 'prune'; path: NodePath }
  /** One more split, or as far as the rows can be split. */
  | { kind: 'grow'; path: NodePath; fully: boolean }
  /** Split on a column at its best cut or a given one. Moving a cut keeps the questions below; otherwise they regrow. */
  | { kind: 'split'; path: NodePath; column: number; threshold?: number }
  /** A further cut of a numeric split. The smaller part becomes a leaf. */
  | { kind: 'band'; path: NodePath; threshold: number }
  /** Send a category down another branch, or a new one after the last. The questions below stay. */
  | { kind: 'move'; path: NodePath; level: number; branch: number }
  /** Have a leaf predict a class or, with none, what its rates say. */
  | { kind: 'overrule'; path: NodePath; decides?: number }
  /** Keep the first `splits` of the size ladder. */
  | { kind: 'resize'; splits: number };

/** Any edit: of the tree, or of what it shows and decides. A field left out clears what it names. */
export type ModelEdit =
  | TreeEdit
  | { kind: 'name'; path: NodePath; name: string }
  | { kind: 'focus'; focus?: number }
  | { kind: 'cutoff'; cutoff?: number };

/** The present tree grown further. */
export interface Shoots {
  model: Model;
  /** The new splits in the order of their making. */
  order: number[];
}

/** The present tree grown further, with the order in which its splits are added as the tree gets larger. */
export interface SizeLadder {
  tree: Tree;
  /** Indices into `tree`, parents first. */
  order: number[];
  /** The present tree is the first `current` splits. */
  current: number;
  /** By index into `tree`: for each leaf of the present tree that has grown, why it was one. */
  stops: Record<number, Stop | undefined>;
}

/** Which rows to list. */
export type RowSelection =
  /** The training rows that reach a node. `worstFirst` orders them by their error, and not as the file does. */
  | { kind: 'node'; path: NodePath; onlyWrong: boolean; worstFirst?: boolean; tree?: number }
  /** A cell of the confusion matrix of the model's own score, or of its evaluation on the file with this link. */
  | { kind: 'confusion'; link?: string; actual: number; predicted: number };

/** The file that a selection's rows are in, if that is not the training file. */
export function evaluatedLink(selection: RowSelection): string | undefined {
  return selection.kind === 'confusion' ? selection.link : undefined;
}

export interface RowPage {
  /** If other trees than this one were tested on the rows: what those said of them all, and how many this one gets right. */
  tested?: { prediction: string; rightHere: number };
  total: number;
  header: string[];
  /** Cells as the file has them. `share` is under 1 for a row that C4.5 spread. */
  rows: { line: number; cells: string[]; prediction: string; wrong: boolean; share: number }[];
}

/** A record of a real training run, to step through. */
export interface TrainingTrace {
  /** The tree before pruning. */
  grown: Tree;
  /** Indices into `grown`, in the order in which they were split or made leaves. */
  growthOrder: number[];
  pruning: PruneStep[];
  model: TrainedModel;
}
