import { rateAt, rateMass } from '../../assess/rates/segments';
import { sum } from '../../base/arrays';
import type { Model } from '../../model/model';
import type { Tree } from '../../model/tree';
import { conditionInto, describeCondition, type Condition } from '../conditions';
import { countOf } from '../numbers';
import { printable } from '../picture/labelText';
import { conditionInFull } from '../rule';
import { byRows } from '../visible';

/** A branch on a slide. It stands to the right of its parent, and is as tall as its own branches together. */
export interface SlideBranch {
  /** Absent for the smallest of many branches, which share a cell. */
  node?: number;
  text: string;
  rows: number;
  rate: number;
  children: SlideBranch[];
}

export interface PlacedCell extends SlideBranch {
  lines: string[];
  x: number;
  y: number;
  width: number;
  height: number;
}

export const LINE_HEIGHT = 1.25;
export const PADDING = 12;
export const GAP = 6;
/** With more room than this, a small tree would be all box. */
const TALLEST_ROW = 170;

/** In ems. The viewer chooses the font, so this allows for one wider than Arial. */
export function widthOf(text: string): number {
  let width = 0;
  for (const letter of text) {
    if (/[ijlft.,:;'"!|() ]/.test(letter)) width += 0.34;
    else if (/[mwMW%@<=>≤]/.test(letter)) width += 0.9;
    else if (/\p{Lu}/u.test(letter)) width += 0.71;
    else width += letter > '\u2e7f' ? 1.05 : 0.61;
  }
  return width;
}

/** Breaks between words, and inside one that is too long for a line. */
export function wrap(text: string, ems: number): string[] {
  const lines = [''];
  for (const word of printable(text).split(' ')) {
    const joined = `${lines[lines.length - 1]} ${word}`.trim();
    if (widthOf(joined) <= ems) lines[lines.length - 1] = joined;
    else {
      if (lines.at(-1)) lines.push('');
      for (const piece of word
        .split(/(?<=[_/-])/)
        .flatMap((part) => (widthOf(part) > ems ? [...part] : part))) {
        if (widthOf(lines.at(-1) + piece) > ems) lines.push('');
        lines[lines.length - 1] += piece;
      }
    }
  }
  return lines;
}

/** The questions that explain most, as many as leave `room` ends. The root is always one. */
function opened(tree: Tree, room: number): Set<number> {
  const open = new Set([0]);
  const worth = (node: number): number => tree.weight(node) * tree.stats.gain[node] || 0;
  const waiting = tree.children(0);
  for (let ends = waiting.length; ends < room && waiting.length > 0;) {
    const [node] = waiting.sort((a, b) => worth(b) - worth(a) || a - b).splice(0, 1);
    if (tree.isLeaf(node) || ends + tree.branchCount(node) - 1 > room) continue;
    open.add(node);
    ends += tree.branchCount(node) - 1;
    waiting.push(...tree.children(node));
  }
  return open;
}

/** The root's branches, with at most `room` ends, highest rate first. `inFull` lists every category. */
export function cellsOf(
  model: Model,
  focus: number | undefined,
  room: number,
  inFull: boolean,
): SlideBranch[] {
  const [tree] = model.trees;
  const open = opened(tree, room);
  const cellOf = (node: number): SlideBranch => {
    const condition = conditionInto(tree, node) as Condition;
    const text =
      node === 0
        ? 'Every row'
        : inFull
          ? conditionInFull(model, { ...condition, except: undefined })
          : describeCondition(model, condition);
    return { node, text, ...rateAt(tree, node, focus), children: open.has(node) ? branchesOf(node) : [] };
  };
  const branchesOf = (node: number): SlideBranch[] => {
    const shown = tree.children(node).sort(byRows(tree));
    const rest = shown.length > room ? shown.splice(room - 1) : [];
    const cells = shown.map(cellOf).sort((a, b) => b.rate - a.rate);
    if (rest.length === 0) return cells;
    const total = (amount: (child: number) => number): number => sum(rest.map(amount));
    const others = {
      text: `${model.columns[tree.column[node]].name}: ${countOf(rest.length, 'smaller branch', 'smaller branches')}`,
      rows: total((child) => tree.stats.samples[child]),
      rate:
        total((child) => rateAt(tree, child, focus).rate * rateMass(tree, child)) /
        (total((child) => rateMass(tree, child)) || 1),
      children: [],
    };
    return [...cells, others];
  };
  return tree.isLeaf(0) ? [cellOf(0)] : branchesOf(0);
}

/** Places the cells in a rectangle at 0, 0, parents first. Nothing, if their words do not fit at this size. */
export function placeCells(
  cells: SlideBranch[],
  width: number,
  height: number,
  size: number,
): PlacedCell[] | undefined {
  const depthOf = (list: SlideBranch[]): number =>
    Math.max(0, ...list.map(({ children }) => 1 + depthOf(children)));
  const endsOf = (list: SlideBranch[]): number => sum(list.map(({ children }) => endsOf(children) || 1));
  // Each branch shares out its own width, so that a shallow one gives its words the room.
  const widthFor = (cell: SlideBranch, x: number): number => (width - x) / depthOf([cell]);
  const linesOf = (cell: SlideBranch, x: number): string[] =>
    wrap(cell.text, (widthFor(cell, x) - GAP - 2 * PADDING) / size);
  const needOf = (cell: SlideBranch, x: number): number => {
    const lines = Math.max(2, linesOf(cell, x).length + Number(cell.children.length > 0));
    const below = sum(cell.children.map((child) => needOf(child, x + widthFor(cell, x))));
    return Math.max(below, lines * size * LINE_HEIGHT + PADDING + GAP);
  };

  const placed: PlacedCell[] = [];
  const place = (list: SlideBranch[], x: number, top: number, room: number): void => {
    const spare = (room - sum(list.map((cell) => needOf(cell, x)))) / endsOf(list);
    let y = top;
    for (const cell of list) {
      const tall = needOf(cell, x) + spare * endsOf([cell]);
      placed.push({
        ...cell,
        lines: linesOf(cell, x),
        x,
        y,
        width: widthFor(cell, x) - GAP,
        height: tall - GAP,
      });
      place(cell.children, x + widthFor(cell, x), y, tall);
      y += tall;
    }
  };
  const need = sum(cells.map((cell) => needOf(cell, 0)));
  if (need > height || width / depthOf(cells) < 10 * size) return undefined;
  place(cells, 0, 0, Math.max(need, Math.min(height, TALLEST_ROW * endsOf(cells))));
  return placed;
}
