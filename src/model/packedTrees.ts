import { groupsAt } from './nodeArrays';
import { SPREAD } from './route';
import type { Tree } from './tree';

/** Whether every question sends each row down one of two branches. */
export function isBinary(tree: Tree): boolean {
  return tree.size === 2 * tree.leaves[0] - 1 && !tree.arrays.otherwise.includes(SPREAD);
}

/** A node's word holds, from the top: whether it is a leaf, the slot that it asks about, and its first branch. */
const LEAF = 1 << 31;
const PLACE_BITS = 19;
const PLACE_MASK = 0x7ffff;
const SLOT_MASK = 0xfff;

export const LANES = 8;

export function canPack(tree: Tree, width: number): boolean {
  return tree.size <= PLACE_MASK && width <= SLOT_MASK && isBinary(tree);
}

/**
 * A binary tree laid out for sending many rows down it with no jumps. A row is a run of slots, two for each
 * column: in the first a missing value is below every cut, and in the second above. Branches lie side by side,
 * and a leaf leads to itself, so that a row can wait there for others.
 */
export class PackedTree {
  private readonly words: Int32Array;
  private readonly cuts: Float64Array;
  /** By place: the tree's own node. */
  readonly nodes: Int32Array;
  /** By place, for a question about a category: the branch of a missing value, of each level, and of any other. */
  private readonly branches: (Uint8Array | undefined)[] | undefined;

  /** `slotOf` gives each column's first slot. Splits that share their groups share a table in `tables`. */
  constructor(
    tree: Tree,
    slotOf: Int32Array,
    levelCounts: readonly number[],
    tables: Map<number[][], Uint8Array>,
  ) {
    const words = (this.words = new Int32Array(tree.size));
    const cuts = (this.cuts = new Float64Array(tree.size).fill(Infinity));
    const nodes = (this.nodes = new Int32Array(tree.size));
    for (let place = 0, next = 1; place < tree.size; place++) {
      const node = nodes[place];
      if (tree.isLeaf(node)) {
        words[place] = LEAF | place;
        continue;
      }
      const column = tree.column[node];
      const groups = groupsAt(tree.arrays, node);
      const threshold = tree.threshold[node];
      words[place] = ((slotOf[column] + (groups ? 0 : tree.route(node, NaN))) << PLACE_BITS) | next;
      nodes[next++] = node + 1;
      nodes[next++] = tree.end[node + 1];
      cuts[place] = Number.isNaN(threshold) ? Number.MAX_VALUE : threshold;
      if (!groups) continue;
      this.branches ??= new Array<Uint8Array | undefined>(tree.size).fill(undefined);
      const table = tables.get(groups) ?? branchTable(tree, node, levelCounts[column]);
      tables.set(groups, (this.branches[place] = table));
    }
  }

  /** Finds the places of the leaves of rows that take `width` slots each. Their number is a multiple of `LANES`. */
  descend(slots: Float64Array, width: number, leaves: Int32Array): void {
    if (this.branches) return this.descendSingly(slots, width, leaves, this.branches);
    const { words, cuts } = this;
    // Eight rows at a time, so that the processor has other work while each waits. A helper for a step halves the speed.
    // prettier-ignore
    for (let row = 0; row < leaves.length; row += LANES) {
      const atA = Math.imul(row, width), atB = (atA + width) | 0, atC = (atB + width) | 0, atD = (atC + width) | 0;
      const atE = (atD + width) | 0, atF = (atE + width) | 0, atG = (atF + width) | 0, atH = (atG + width) | 0;
      let a = 0, b = 0, c = 0, d = 0, e = 0, f = 0, g = 0, h = 0;
      for (;;) {
        const wA = words[a], wB = words[b], wC = words[c], wD = words[d];
        const wE = words[e], wF = words[f], wG = words[g], wH = words[h];
        if ((wA & wB & wC & wD & wE & wF & wG & wH) < 0) break;
        a = ((wA & PLACE_MASK) + +(slots[(atA + ((wA >> PLACE_BITS) & SLOT_MASK)) | 0] > cuts[a])) | 0;
        b = ((wB & PLACE_MASK) + +(slots[(atB + ((wB >> PLACE_BITS) & SLOT_MASK)) | 0] > cuts[b])) | 0;
        c = ((wC & PLACE_MASK) + +(slots[(atC + ((wC >> PLACE_BITS) & SLOT_MASK)) | 0] > cuts[c])) | 0;
        d = ((wD & PLACE_MASK) + +(slots[(atD + ((wD >> PLACE_BITS) & SLOT_MASK)) | 0] > cuts[d])) | 0;
        e = ((wE & PLACE_MASK) + +(slots[(atE + ((wE >> PLACE_BITS) & SLOT_MASK)) | 0] > cuts[e])) | 0;
        f = ((wF & PLACE_MASK) + +(slots[(atF + ((wF >> PLACE_BITS) & SLOT_MASK)) | 0] > cuts[f])) | 0;
        g = ((wG & PLACE_MASK) + +(slots[(atG + ((wG >> PLACE_BITS) & SLOT_MASK)) | 0] > cuts[g])) | 0;
        h = ((wH & PLACE_MASK) + +(slots[(atH + ((wH >> PLACE_BITS) & SLOT_MASK)) | 0] > cuts[h])) | 0;
      }
      leaves[row] = a; leaves[row + 1] = b; leaves[row + 2] = c; leaves[row + 3] = d;
      leaves[row + 4] = e; leaves[row + 5] = f; leaves[row + 6] = g; leaves[row + 7] = h;
    }
  }

  private descendSingly(
    slots: Float64Array,
    width: number,
    leaves: Int32Array,
    branches: (Uint8Array | undefined)[],
  ): void {
    const { words, cuts } = this;
    for (let row = 0; row < leaves.length; row++) {
      let place = 0;
      for (let word = words[0]; word >= 0; word = words[place]) {
        const value = slots[row * width + (word >> PLACE_BITS)];
        const table = branches[place];
        const branch = table
          ? table[value < 0 ? 0 : Math.min((value | 0) + 1, table.length - 1)]
          : +(value > cuts[place]);
        place = (word & PLACE_MASK) + branch;
      }
      leaves[row] = place;
    }
  }
}

function branchTable(tree: Tree, node: number, levelCount: number): Uint8Array {
  const table = new Uint8Array(levelCount + 2).fill(tree.arrays.otherwise[node]);
  table[0] = tree.route(node, NaN);
  groupsAt(tree.arrays, node)?.forEach((group, branch) =>
    group.forEach((level) => (table[level + 1] = branch)),
  );
  return table;
}

/** Writes a column's values for some rows into its two slots in each. */
export function fillSlots(slots: Float64Array, width: number, slot: number, values: Float64Array): void {
  for (let row = 0, at = slot; row < values.length; row++, at += width) {
    const value = values[row];
    const isMissing = Number.isNaN(value);
    slots[at] = isMissing ? -Infinity : value;
    slots[at + 1] = isMissing ? Infinity : Math.min(value, Number.MAX_VALUE);
  }
}
