import type { Drift } from '../../assess/inUse/drift';
import type { Judging } from '../../assess/inUse/errorTable';
import type { ErrorSlices } from '../../assess/inUse/errorTree';
import type { Permutation } from '../../assess/inUse/permutation';
import type { Stability } from '../../assess/inUse/stability';
import type { Tree } from '../../model/tree';
import { bulkOf } from '../bulk';
import { rowsWithShare } from '../facts';
import type { BarPart, Colouring } from '../picture/colouring';
import type { WordedDiff } from './wordedDiff';

/** What was found out about a model, as plain data. `file` names the CSV that it is about, and `link` finds it. */
export type Analysis = { file?: string; link?: string } & (
  | ({ kind: 'errors'; judging: Judging } & ErrorSlices)
  | ({ kind: 'drift' } & Drift)
  | ({ kind: 'diff' } & WordedDiff)
  | ({ kind: 'stability' } & Stability)
  | ({ kind: 'importance'; learned?: number } & Permutation)
);

export type AnalysisOf<Kind extends Analysis['kind']> = Extract<Analysis, { kind: Kind }>;

/** Some rows of an analysis's file: those at a node, those in a part of a column, or a group of changed answers. */
export type RowPick =
  { node: number } | { column: number; part: number | 'missing' | 'strangers' } | { group: number };

/** One line of a list. */
export interface Finding {
  title: string;
  figure?: string;
  detail?: string;
  /** A word that marks it out from the rest of its list. */
  alarm?: string;
  node?: number;
  rows?: RowPick;
  /** Shares of the rows, then and now. */
  bars?: { label: string; before: number; after: number; rows: RowPick }[];
}

/** An analysis in words, which the view's panel and the command line both show. */
export interface Findings {
  /** Its panel's heading. */
  name: string;
  verdict: string;
  /** The way to ask the same of other rows, if there is one. */
  variation?: string;
  lists: { title: string; findings: Finding[]; total: number }[];
  /** How it was measured, and what was left out. */
  notes: string[];
}

/** An analysis laid over the tree. */
export interface Overlay {
  /** In place of the tree's own colours. */
  colouring: Colouring;
  /** In place of a leaf's answer. */
  leafTitle?: (node: number) => string;
  /** What a node says, in place of its own figures. */
  linesAt: (node: number) => string[];
  isFaded?: (node: number) => boolean;
  /** The nodes to bring into sight. */
  marked: number[];
}

const MOST_FINDINGS = 60;

/** A list of the first few items. With no items there is no list. */
export function findingList<Item>(
  title: string,
  items: readonly Item[],
  findingOf: (item: Item, index: number) => Finding,
): Findings['lists'] {
  const findings = items.slice(0, MOST_FINDINGS).map(findingOf);
  return items.length > 0 ? [{ title, findings, total: items.length }] : [];
}

/** Colours every node by one rule. Its bar is filled as far as `fillOf` says, or else faintly by its share of the rows. */
export function colouredBy(
  tree: Tree,
  legend: Colouring['legend'],
  colourOf: (node: number) => string,
  fillOf?: (node: number) => number | undefined,
): Colouring {
  const bulk = bulkOf(tree);
  const barOf = (node: number): BarPart[] => {
    const fill = fillOf?.(node);
    const to = Math.min(1, Math.max(0, (fill ?? bulk[node] / bulk[0]) || 0));
    return [{ from: 0, to, colour: colourOf(node), faint: fill === undefined }];
  };
  return { legend, everyNode: true, colourOf, flowOf: colourOf, barOf };
}

/** "12 rows (5%)", for a node that has no more to say. */
export function sizeLine(tree: Tree, node: number): string {
  return rowsWithShare(tree, bulkOf(tree)[node]);
}

export function rampKey(
  title: string,
  low: string,
  high: string,
  colourAt: (place: number) => string,
): Colouring['legend'] {
  return {
    kind: 'ramp',
    title,
    low,
    high,
    colours: Array.from({ length: 13 }, (_, stop) => colourAt(stop / 12)),
  };
}

export function namedKey(colours: Record<string, string>): Colouring['legend'] {
  return { kind: 'classes', classes: Object.entries(colours).map(([label, colour]) => ({ label, colour })) };
}
