import type { ColumnUse } from '../../explain/overview/overview';
import type { NodePath } from '../../model/tree';
import type { ColumnSchema } from '../../table/columnSchema';
import type { Scale } from './outputs';

export interface TreeSummary {
  /** The raw output that it adds to, where each tree adds to one of several. */
  output?: number;
  leaves: number;
  depth: number;
  /** Its first question. */
  question: string;
  /** The standard deviation of what it adds, over its training rows. */
  influence: number;
}

/** A model that the view does not hold itself: another library's, or one of many trees. */
export interface Overview {
  /** The model with only its first tree. */
  text: string;
  /** With the labels that only its other trees need. */
  columns: ColumnSchema[];
  trees: TreeSummary[];
  uses: ColumnUse[];
  /** The raw outputs that are worth showing. */
  outputs: { output: number; scale: Scale }[];
}

/** Why a model gives one row its answer. */
export interface Why {
  /** Which row. */
  title: string;
  answer: string;
  scale: Scale;
  /** The raw output for an average row, and for this one. */
  base: number;
  total: number;
  /** Largest first. */
  parts: { name: string; value: string; amount: number }[];
  /** By the model's column, coded as in a `Column`. Null is missing. */
  row: (number | null)[];
  /** For an ensemble. */
  trees?: {
    /** The raw output before the first tree that adds to it, and after each. */
    running: number[];
    /** The trees that move this row furthest from what they give on average. */
    leading: { tree: number; lift: number }[];
  };
  /** Where the debugger is: its tree, its node, and how many of `running`'s trees have been added. */
  step?: { tree: number; path: NodePath; added: number; caption: string };
}
