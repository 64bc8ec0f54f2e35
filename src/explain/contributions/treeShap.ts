import { branchShare } from '../../model/predictor';
import { SPREAD } from '../../model/route';
import type { Tree } from '../../model/tree';

/** Gauss-Legendre points and weights on [0, 1], which integrate any polynomial of degree below 2 `count` exactly. */
function quadrature(count: number): [points: Float64Array, weights: Float64Array] {
  const [points, weights] = [new Float64Array(count), new Float64Array(count)];
  for (let root = 0; root < count; root++) {
    let x = Math.cos((Math.PI * (root + 0.75)) / (count + 0.5));
    let slope = 1;
    for (let step = 0; step < 8; step++) {
      let [lower, legendre] = [1, x];
      for (let n = 2; n <= count; n++)
        [lower, legendre] = [legendre, ((2 * n - 1) * x * legendre - (n - 1) * lower) / n];
      slope = (count * (x * legendre - lower)) / (x * x - 1);
      x -= legendre / slope;
    }
    points[root] = (1 + x) / 2;
    weights[root] = 1 / ((1 - x * x) * slope * slope);
  }
  return [points, weights];
}

/**
 * Exact path-dependent Shapley values for one tree (Lundberg and others, 2020), in one walk (Yu and others, 2022).
 *
 * On the way to a leaf, each column lets through a share `s` of the row if it is known, and a share `z` of the
 * training rows if it is not. With f(t) = z + (s - z) t for each column, the leaf gives a column its value times
 * the integral over [0, 1] of (s - z) / f(t) times the product of every f. That is a polynomial, so a few points
 * give it exactly. Products go down the tree, and their sums over the leaves come back up.
 */
export class TreeShap {
  /** What the tree adds for a row of which nothing is known. */
  readonly expected: number;
  /** By node: how many different columns lead to it, and which of those, in order, the last question asked about. */
  readonly distinct: Int32Array;
  readonly order: Int32Array;
  private readonly points: Float64Array;
  /** By node: its share of its parent's rows, and `z` for the column that leads to it. */
  private readonly share: Float64Array;
  private readonly unknownShare: Float64Array;
  /** By node: the depth of the last node above it that the same column led to; 0 if none did. */
  private readonly earlier: Int32Array;
  /** By depth, on the present path: the node, the branch that the row takes there, and `s`. */
  private readonly path: Int32Array;
  private readonly taken: Int32Array;
  private readonly knownShare: Float64Array;
  /** By depth and point: the product so far, 1 / f, and the sum over the leaves below. */
  private readonly products: Float64Array;
  private readonly inverses: Float64Array;
  private readonly sums: Float64Array;

  /** `values` is by node. */
  constructor(
    readonly tree: Tree,
    private readonly values: Float64Array,
  ) {
    const { size, depth, parent, column } = tree;
    const levels = depth.reduce((most, each) => Math.max(most, each)) + 1;
    const share = (this.share = new Float64Array(size).fill(1));
    const unknownShare = (this.unknownShare = new Float64Array(size).fill(1));
    this.earlier = new Int32Array(size);
    const distinct = (this.distinct = new Int32Array(size));
    this.order = new Int32Array(size);
    const reach = new Float64Array(size).fill(1);
    const [lastByColumn, previous] = [new Map<number, number>(), new Int32Array(size)];
    let expected = size === 1 ? values[0] : 0;
    for (let node = 1; node < size; node++) {
      for (let left = node - 1; left !== parent[node]; left = parent[left]) {
        lastByColumn.set(column[parent[left]], previous[left]);
      }
      const above = (previous[node] = lastByColumn.get(column[parent[node]]) ?? 0);
      lastByColumn.set(column[parent[node]], node);
      share[node] = branchShare(tree, node);
      unknownShare[node] = unknownShare[above] * share[node];
      this.earlier[node] = depth[above];
      distinct[node] = distinct[parent[node]] + Number(above === 0);
      this.order[node] = above === 0 ? distinct[parent[node]] : this.order[above];
      reach[node] = reach[parent[node]] * share[node];
      if (tree.isLeaf(node)) expected += reach[node] * values[node];
    }
    this.expected = expected;
    const [points, weights] = quadrature(
      Math.ceil(distinct.reduce((most, each) => Math.max(most, each), 1) / 2),
    );
    this.points = points;
    [this.path, this.taken] = [new Int32Array(levels), new Int32Array(levels)];
    this.knownShare = new Float64Array(levels).fill(1);
    const byPoint = (): Float64Array => new Float64Array(levels * this.points.length).fill(1);
    [this.products, this.inverses, this.sums] = [byPoint(), byPoint(), byPoint()];
    this.products.set(weights);
  }

  /**
   * Adds what the leaves under `top` give to each column for one row: to `into[start + column]`.
   * `columns` has each column's values.
   */
  add(columns: readonly Float64Array[], row: number, into: Float64Array, start: number, top = 0): void {
    const { tree, values, points, share, unknownShare, earlier, path, taken, knownShare } = this;
    const { products, inverses, sums } = this;
    const { column, end, branch } = tree;
    const count = points.length;
    if (tree.size === 1) return;
    taken[0] = tree.route(0, columns[column[0]][row]);
    // The question whose branches are being walked is `path[level]`.
    for (let node = 1, level = 0; ;) {
      if (node === end[path[level]]) {
        if (level === 0) return;
        const done = path[level];
        const before = earlier[done];
        const lead = knownShare[level] - unknownShare[done];
        const leadBefore = knownShare[before] - unknownShare[path[before]];
        let total = 0;
        for (let at = level * count, old = before * count, last = at + count; at < last; at++, old++) {
          const sum = sums[at];
          total += sum * (lead * inverses[at] - leadBefore * inverses[old]);
          sums[at - count] += sum;
        }
        into[start + column[path[--level]]] += total;
        continue;
      }
      const before = earlier[node];
      const goes = taken[level] === SPREAD ? share[node] : +(taken[level] === branch[node]);
      const known = knownShare[before] * goes;
      const unknown = unknownShare[node];
      if (end[node] <= top || node >= end[top] || known + unknown === 0) {
        node = end[node];
        continue;
      }
      const lead = known - unknown;
      const above = level * count;
      const old = before * count;
      if (column[node] < 0) {
        const value = values[node];
        const leadBefore = knownShare[before] - unknownShare[path[before]];
        let total = 0;
        for (let point = 0; point < count; point++) {
          const inverse = inverses[old + point];
          const rest = value * products[above + point] * inverse;
          const sum = rest * (unknown + lead * points[point]);
          total += rest * lead - sum * leadBefore * inverse;
          sums[above + point] += sum;
        }
        into[start + column[path[level]]] += total;
      } else {
        for (let point = 0, at = above + count; point < count; point++, at++) {
          const factor = unknown + lead * points[point];
          products[at] = products[above + point] * inverses[old + point] * factor;
          inverses[at] = 1 / factor;
          sums[at] = 0;
        }
        path[++level] = node;
        knownShare[level] = known;
        taken[level] = tree.route(node, columns[column[node]][row]);
      }
      node++;
    }
  }
}
