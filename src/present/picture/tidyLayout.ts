import { sum } from '../../base/arrays';

export interface Extent {
  width: number;
  height: number;
}

export interface Point {
  x: number;
  y: number;
}

export type Rect = Point & Extent;

/** A box to place. Parents come before their children, and siblings from left to right. */
export interface LayoutItem {
  /** An index into the items; -1 for the first. */
  parent: number;
  box: Extent;
  /** The label of the branch that leads here, and that branch's width. */
  label: Extent;
  flow: number;
}

export interface Placed {
  box: Rect;
  withLabel: Rect;
  /** The branch leaves the parent, runs down past its taller neighbours, bends, and ends at its label. */
  route: Point[];
  label: Point;
}

const MARGIN = 16;
const SIBLING_GAP = 12;
const COUSIN_GAP = 20;
/** Room for the ring around a selected box. */
const LABEL_LIFT = 2;
const BEND = { least: 20, most: 84, perReach: 0.1, perFlow: 0.8 };

/** How far a subtree reaches to each side of its root's centre, level by level. */
type Outline = { left: number; right: number }[];

/** A tidy tree after Reingold and Tilford (1981): subtrees are pushed together until their outlines meet. */
export function tidyLayout(items: readonly LayoutItem[]): Extent & { placed: Placed[] } {
  const children = items.map((): number[] => []);
  items.forEach(({ parent }, index) => children[parent]?.push(index));
  const { offsets, outline } = packSubtrees(items, children);
  const left = Math.min(...outline.map((level) => level.left));
  const right = Math.max(...outline.map((level) => level.right));

  const centres = [MARGIN - left];
  const depths = [0];
  for (let index = 1; index < items.length; index++) {
    centres.push(centres[items[index].parent] + offsets[index]);
    depths.push(depths[items[index].parent] + 1);
  }
  const rows = stackRows(items, depths, offsets);
  const placed = items.map(({ box, label }, index): Placed => {
    const { top } = rows[depths[index]];
    const [width, above] = [Math.max(box.width, label.width), label.height + LABEL_LIFT];
    return {
      box: { ...box, x: centres[index] - box.width / 2, y: top },
      withLabel: { x: centres[index] - width / 2, y: top - above, width, height: box.height + above },
      route: [],
      label: { x: centres[index], y: top - LABEL_LIFT - label.height / 2 },
    };
  });
  children.forEach((siblings, parent) => {
    const { box } = placed[parent];
    const total = sum(siblings.map((child) => items[child].flow));
    const squeeze = Math.min(1, (0.7 * box.width) / total);
    // Branches leave side by side, so that together they are as wide as the branch that came in.
    let x = centres[parent] - (squeeze * total) / 2;
    for (const child of siblings) {
      const start = x + (squeeze * items[child].flow) / 2;
      const row = rows[depths[child]];
      x += squeeze * items[child].flow;
      placed[child].route = [
        { x: start, y: box.y + box.height },
        { x: start, y: rows[depths[parent]].bottom },
        { x: centres[child], y: row.labelTop },
        { x: centres[child], y: row.top - LABEL_LIFT - items[child].label.height },
      ];
    }
  });
  return { width: right - left + 2 * MARGIN, height: rows[rows.length - 1].bottom + 2 * MARGIN, placed };
}

/** Each item's centre relative to its parent's, and the outline of the whole. */
function packSubtrees(
  items: readonly LayoutItem[],
  children: number[][],
): { offsets: number[]; outline: Outline } {
  const offsets = items.map(() => 0);
  const outlines: Outline[] = [];
  for (let index = items.length - 1; index >= 0; index--) {
    const merged: Outline = [];
    let last = 0;
    for (const child of children[index]) {
      const shared = outlines[child].slice(0, merged.length);
      last = offsets[child] = Math.max(
        0,
        ...shared.map(({ left }, level) => merged[level].right - left + (level ? COUSIN_GAP : SIBLING_GAP)),
      );
      outlines[child].forEach(({ left, right }, level) => {
        merged[level] = { left: merged.at(level)?.left ?? left + last, right: right + last };
      });
    }
    const middle = last / 2;
    for (const child of children[index]) offsets[child] -= middle;
    const half = Math.max(items[index].box.width, items[index].label.width) / 2;
    outlines[index] = [
      { left: -half, right: half },
      ...merged.map(({ left, right }) => ({ left: left - middle, right: right - middle })),
    ];
  }
  return { offsets, outline: outlines[0] };
}

interface Row {
  labelTop: number;
  top: number;
  bottom: number;
}

/** A row's branches get more room to bend the wider they are and the further they reach sideways. */
function stackRows(items: readonly LayoutItem[], depths: number[], offsets: number[]): Row[] {
  const needs: { box: number; label: number; bend: number }[] = [];
  items.forEach(({ box, label, flow }, index) => {
    const need = (needs[depths[index]] ??= { box: 0, label: 0, bend: 0 });
    need.box = Math.max(need.box, box.height);
    need.label = Math.max(need.label, label.height);
    need.bend = Math.max(need.bend, Math.abs(offsets[index]) * BEND.perReach + flow * BEND.perFlow);
  });
  let bottom = MARGIN;
  return needs.map(({ box, label, bend }, depth) => {
    const labelTop = bottom + (depth && Math.min(BEND.most, BEND.least + bend));
    const top = labelTop + label + LABEL_LIFT;
    bottom = top + box;
    return { labelTop, top, bottom };
  });
}
