import { importance } from '../../assess/score/importance';
import { sum } from '../../base/arrays';
import { termsFor, type Term } from '../../model/ensemble';
import type { Model } from '../../model/model';
import { branchShare } from '../../model/predictor';
import { dependence, jointDependence, type Probes } from './dependence';
import { cutsOf, leadingLevels, spreadCuts } from './probes';

const CURVE_CUTS = 60;
const SHOWN_LEVELS = 12;
/** Pairs are sought among this many columns, on a grid of this many probes each way. */
const PAIRED_COLUMNS = 8;
const GRID_PROBES = 8;
/** A pair whose joint effect is less than this share of the largest single effect is left out. */
const LEAST_INTERACTION = 0.02;

export interface ColumnUse {
  column: number;
  /** Of all the splits' gain. */
  share: number;
  splits: number;
}

/** How one raw output moves from its mean as one column changes. */
export interface Effect {
  column: number;
  /** A category's levels; or cuts, and then each effect holds up to its cut, with one more for beyond the last. */
  at: number[];
  effects: number[];
  missing: number;
  /** For numbers: the cuts that gain most, each with its share of the column's gain, and how many there are. */
  cuts: [cut: number, share: number][];
  cutCount: number;
}

/** What two columns do together beyond the sum of what each does alone. */
export interface Interaction {
  columns: [number, number];
  /** For each: as in `Effect`. */
  at: [number[], number[]];
  /** By probe of the first, then of the second. */
  grid: number[][];
  /** The grid's root mean square. */
  strength: number;
}

/** The columns that the trees ask about, those that gain most first. */
export function columnUses(model: Model): ColumnUse[] {
  const uses = importance(model).map((share, column) => ({ column, share, splits: 0 }));
  for (const tree of model.trees) for (const column of tree.column) if (column >= 0) uses[column].splits++;
  return uses.filter(({ splits }) => splits > 0).sort((a, b) => b.share - a.share);
}

/** The mean and the standard deviation of what a tree adds, over its training rows. */
export function spreadOf({ tree, values }: Term): { mean: number; deviation: number } {
  const reach = new Float64Array(tree.size).fill(1);
  for (let node = 1; node < tree.size; node++)
    reach[node] = reach[tree.parent[node]] * branchShare(tree, node);
  const over = (amount: (value: number) => number): number =>
    reach.reduce(
      (total, share, node) => (tree.isLeaf(node) ? total + share * amount(values[node]) : total),
      0,
    );
  const mean = over((value) => value);
  return { mean, deviation: Math.sqrt(over((value) => (value - mean) ** 2)) };
}

export function effectsOf(model: Model, output: number, columns: readonly number[]): Effect[] {
  const terms = termsFor(model, output);
  const trees = terms.map(({ tree }) => tree);
  const mean = sum(terms.map((term) => spreadOf(term).mean));
  return columns.map((column) => {
    const cuts = cutsOf(trees, column);
    const total = sum(cuts.gains) || 1;
    const best = cuts.at
      .map((cut, place): [number, number] => [cut, cuts.gains[place] / total])
      .sort((a, b) => b[1] - a[1]);
    const { levels } = model.columns[column];
    const at = levels ? leadingLevels(model, trees, column, SHOWN_LEVELS) : spreadCuts(cuts, CURVE_CUTS);
    const values = [...at, ...(levels ? [] : [justAbove(at)]), NaN];
    const effects = dependence(terms, { column, values }).map((effect) => effect - mean);
    return {
      column,
      at,
      effects: effects.slice(0, -1),
      missing: effects[values.length - 1],
      cuts: best.slice(0, 200),
      cutCount: best.length,
    };
  });
}

/** A number past the last of some cuts, by about the gap between them. */
export function justAbove(cuts: readonly number[]): number {
  const [first = 0, last = first] = [cuts.at(0), cuts.at(-1)];
  return last + ((last - first) / cuts.length || Math.abs(last) / 2 || 1);
}

/** The pairs that interact, strongest first. */
export function interactionsOf(model: Model, output: number, checkpoint?: () => void): Interaction[] {
  const terms = termsFor(model, output);
  const trees = terms.map(({ tree }) => tree);
  const probed = columnUses({ ...model, trees })
    .slice(0, PAIRED_COLUMNS)
    .map(({ column }): Probes & { at: number[] } => {
      if (model.columns[column].levels) {
        const at = leadingLevels(model, trees, column, GRID_PROBES);
        return { column, at, values: at };
      }
      const at = spreadCuts(cutsOf(trees, column), GRID_PROBES - 1);
      return { column, at, values: [...at, justAbove(at)] };
    })
    .filter(({ values }) => values.length > 1);
  let largestAlone = 0;
  const pairs = probed.flatMap((first, place) =>
    probed.slice(place + 1).map((second): Interaction => {
      checkpoint?.();
      const joint = jointDependence(terms, first, second);
      const mean = meanOf(joint.flat());
      const rows = joint.map((row) => meanOf(row) - mean);
      const cells = joint[0].map((_, cell) => meanOf(joint.map((row) => row[cell])) - mean);
      const grid = joint.map((row, i) => row.map((value, j) => value - mean - rows[i] - cells[j]));
      largestAlone = Math.max(largestAlone, sizeOf(rows), sizeOf(cells));
      return {
        columns: [first.column, second.column],
        at: [first.at, second.at],
        grid,
        strength: sizeOf(grid.flat()),
      };
    }),
  );
  return pairs
    .filter(({ strength }) => strength > LEAST_INTERACTION * largestAlone)
    .sort((a, b) => b.strength - a.strength);
}

function meanOf(values: readonly number[]): number {
  return sum(values) / values.length;
}

function sizeOf(values: readonly number[]): number {
  return Math.sqrt(meanOf(values.map((value) => value * value)));
}
