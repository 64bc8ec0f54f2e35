import { isBinary } from '../../model/packedTrees';
import type { Tree } from '../../model/tree';
import type { TreeShap } from './treeShap';

/*
 * What a small subtree gives to the columns depends only on a row's pattern: which of the columns above it would
 * turn the row away, and where the row goes within it. Rows repeat patterns, so each is worked out once, as in
 * Fast TreeSHAP (Yang, 2021).
 */

const MOST_BITS = 16;
/** A subtree is taken whole if about this many rows share each of its patterns. */
const ROWS_PER_PATTERN = 32;

/** Whether the leaves have, on average, far fewer patterns than there are rows. */
export function repeatsPatterns({ tree, distinct }: TreeShap, rowCount: number): boolean {
  let patterns = 0;
  for (let node = 0; node < tree.size; node++) {
    if (distinct[node] > MOST_BITS) return false;
    if (tree.isLeaf(node)) patterns += Math.min(rowCount, 2 ** distinct[node]);
  }
  return tree.size > 1 && 4 * patterns < rowCount * tree.leaves[0] && isBinary(tree);
}

/** Adds trees' contributions to `amounts`, which has `width` for each row. */
export class PatternAdder {
  /** By depth: for each row, a bit for each column above that turns it away. */
  private readonly above: Uint16Array[];
  private readonly within: Uint16Array;
  private readonly fresh: Float64Array;
  private table = new Float64Array(0);

  constructor(
    private readonly columns: readonly Float64Array[],
    private readonly amounts: Float64Array,
    private readonly width: number,
  ) {
    this.within = new Uint16Array(amounts.length / width);
    this.above = [this.within.slice()];
    this.fresh = new Float64Array(width);
  }

  add(shap: TreeShap): void {
    const { tree, distinct, order } = shap;
    const { above, within } = this;
    const mostBits = Math.min(MOST_BITS, Math.log2(within.length / ROWS_PER_PATTERN));
    for (let node = 0; node < tree.size;) {
      const depth = tree.depth[node];
      let patterns = (above[depth] ??= within.slice());
      if (node > 0)
        this.mark(above[depth - 1], patterns, tree, tree.parent[node], tree.branch[node], order[node]);
      if (!tree.isLeaf(node) && distinct[node] + tree.leaves[node] - 1 > mostBits) {
        node++;
        continue;
      }
      const questions = tree.lineage(node).slice(0, -1);
      let bits = distinct[node];
      for (let inner = node; inner < tree.end[node]; inner++) {
        if (tree.isLeaf(inner)) continue;
        this.mark(patterns, (patterns = within), tree, inner, 0, bits++);
        questions.push(inner);
      }
      const asked = Int32Array.from(new Set(questions.map((question) => tree.column[question])));
      this.addSubtree(shap, node, asked, patterns, bits);
      node = tree.end[node];
    }
  }

  /** Copies the patterns, and sets a bit for each row that does not take this branch of a question. */
  private mark(
    from: Uint16Array,
    to: Uint16Array,
    tree: Tree,
    node: number,
    branch: number,
    bit: number,
  ): void {
    const values = this.columns[tree.column[node]];
    const cut = tree.threshold[node];
    const { length } = to;
    if (Number.isNaN(cut)) {
      for (let row = 0; row < length; row++)
        to[row] = from[row] | ((tree.route(node, values[row]) ^ branch) << bit);
    } else if (tree.route(node, NaN) === 0) {
      for (let row = 0; row < length; row++) to[row] = from[row] | ((+(values[row] > cut) ^ branch) << bit);
    } else {
      for (let row = 0; row < length; row++)
        to[row] = from[row] | ((+(values[row] <= cut) ^ branch ^ 1) << bit);
    }
  }

  private addSubtree(
    shap: TreeShap,
    top: number,
    asked: Int32Array,
    patterns: Uint16Array,
    bits: number,
  ): void {
    const { columns, amounts, width, fresh } = this;
    const count = asked.length;
    const room = (1 + Math.min(patterns.length, 2 ** bits)) * count;
    if (this.table.length < room) this.table = new Float64Array(room);
    const { table } = this;
    /** By pattern: where its amounts start in the table, or 0 until a row has it. */
    const entries = new Int32Array(2 ** bits);
    for (let row = 0, start = 0, last = 0; row < patterns.length; row++, start += width) {
      let entry = entries[patterns[row]];
      if (entry === 0) {
        entry = entries[patterns[row]] = last += count;
        shap.add(columns, row, fresh, 0, top);
        for (let i = 0; i < count; i++) {
          table[entry + i] = fresh[asked[i]];
          fresh[asked[i]] = 0;
        }
      }
      for (let i = 0; i < count; i++) amounts[(start + asked[i]) | 0] += table[(entry + i) | 0];
    }
  }
}
