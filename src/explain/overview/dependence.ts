import type { Term } from '../../model/ensemble';
import { branchShare } from '../../model/predictor';

/** Values to try in a column. */
export interface Probes {
  column: number;
  values: readonly number[];
}

/** A set of probes is the bits of one integer. */
const SET_SIZE = 31;

/**
 * Partial dependence as Friedman (2001) finds it from the trees alone: the mean raw output with a column held at each
 * probe, while questions about the others divide the rows as they did in training. It leaves out the model's base.
 */
export function dependence(terms: readonly Term[], { column, values }: Probes): number[] {
  const curve: number[] = [];
  for (let from = 0; from < values.length; from += SET_SIZE) {
    const part = { column, values: values.slice(from, from + SET_SIZE) };
    curve.push(...jointDependence(terms, part, { column: -1, values: [0] }).map(([mean]) => mean));
  }
  return curve;
}

/** The same with two columns held, by probe of the first and then of the second. Each has up to 31. */
export function jointDependence(terms: readonly Term[], first: Probes, second: Probes): number[][] {
  const width = second.values.length;
  const totals = new Float64Array(first.values.length * width);
  const add = (firstSet: number, secondSet: number, amount: number): void => {
    for (let rows = firstSet; rows !== 0; rows &= rows - 1) {
      const start = lowestBit(rows) * width;
      for (let cells = secondSet; cells !== 0; cells &= cells - 1) totals[start + lowestBit(cells)] += amount;
    }
  };
  for (const term of terms) walk(term, first, second, add);
  return first.values.map((_, row) => Array.from(totals.subarray(row * width, (row + 1) * width)));
}

function lowestBit(set: number): number {
  return 31 - Math.clz32(set & -set);
}

function walk(
  { tree, values }: Term,
  first: Probes,
  second: Probes,
  add: (firstSet: number, secondSet: number, amount: number) => void,
): void {
  const { column, parent, depth, branch, end } = tree;
  // By depth: the probes that come this way, and the share of the rows that do.
  const [firstSets, secondSets] = [[2 ** first.values.length - 1], [2 ** second.values.length - 1]];
  const shares = [1];
  const passing = (probes: Probes, set: number, node: number): number => {
    let kept = 0;
    for (let left = set; left !== 0; left &= left - 1) {
      if (tree.route(parent[node], probes.values[lowestBit(left)]) === branch[node]) kept |= left & -left;
    }
    return kept;
  };
  // Neighbouring leaves mostly have the same probes, so their values are added up first.
  let [heldFirst, heldSecond, held] = [firstSets[0], secondSets[0], tree.size === 1 ? values[0] : 0];
  for (let node = 1; node < tree.size; node++) {
    const level = depth[node];
    const asked = column[parent[node]];
    const firstSet =
      asked === first.column ? passing(first, firstSets[level - 1], node) : firstSets[level - 1];
    const secondSet =
      asked === second.column ? passing(second, secondSets[level - 1], node) : secondSets[level - 1];
    const share =
      shares[level - 1] * (asked === first.column || asked === second.column ? 1 : branchShare(tree, node));
    if (firstSet === 0 || secondSet === 0) node = end[node] - 1;
    else if (column[node] >= 0) {
      firstSets[level] = firstSet;
      secondSets[level] = secondSet;
      shares[level] = share;
    } else if (firstSet === heldFirst && secondSet === heldSecond) held += share * values[node];
    else {
      add(heldFirst, heldSecond, held);
      heldFirst = firstSet;
      heldSecond = secondSet;
      held = share * values[node];
    }
  }
  add(heldFirst, heldSecond, held);
}
