import type { Model } from '../model/model';
import { branchCount, valueBranchCount, type Split } from '../model/node';
import type { Prediction, Predictor, RowValues } from '../model/predictor';
import { branchOf, SPREAD } from '../model/route';

/** Values that go the same way: above `low` up to and including `high`, or `only` one level or NaN. */
export interface Stretch {
  low?: number;
  high?: number;
  only?: number;
}

/** Any value of the stretch has the same effect. `to` is the nearest to the row's own. */
export interface Change extends Stretch {
  column: number;
  from: number;
  to: number;
  cost: number;
}

export interface Counterfactual {
  changes: Change[];
  prediction: Prediction;
}

/** A set of rows: the stretches left to each column met so far, and the nodes that they have yet to pass. */
interface Region {
  columns: Map<number, Stretch[]>;
  changes: Change[];
  pending?: { node: number; next: Region['pending'] };
}

/** Only a row that is spread over many leaves can need this many: its choices multiply. */
const STEP_LIMIT = 300_000;

/**
 * The change to the fewest columns that alters a row's prediction, and of those the least. A number's move
 * costs its share of the column's range; another category, or filling a blank, costs 1; blanking costs 2, and is
 * tried only in a column with a branch for missing values alone. Undefined if there is none within the step limit.
 */
export function smallestChange(
  model: Model,
  predictor: Predictor,
  row: RowValues,
): Counterfactual | undefined {
  const search = new Search(model, predictor, row);
  for (let most = 1; ; most++) {
    const { best, complete } = search.run(most);
    if (best || complete) return best;
  }
}

export function applyChanges(row: RowValues, changes: readonly Change[]): RowValues {
  return (column) => changes.find((change) => change.column === column)?.to ?? row(column);
}

class Search {
  private steps = 0;
  private readonly present: number;
  private readonly blankable = new Set<number>();

  constructor(
    private readonly model: Model,
    private readonly predictor: Predictor,
    private readonly row: RowValues,
  ) {
    this.present = predictor.predict(row).value;
    for (let node = 0; node < predictor.tree.size; node++) {
      const split = predictor.tree.split(node);
      if (split && branchCount(split) > valueBranchCount(split)) this.blankable.add(split.column);
    }
  }

  /** Branch and bound over changes to at most `most` columns. `complete` if allowing more would not help. */
  run(most: number): { best?: Counterfactual; complete: boolean } {
    let best: Counterfactual | undefined;
    let complete = true;
    const stack: Region[] = [{ columns: new Map(), changes: [], pending: { node: 0, next: undefined } }];
    for (let region = stack.pop(); region; region = stack.pop()) {
      if (++this.steps > STEP_LIMIT) return { complete: true };
      const { changes, pending } = region;
      if (changes.length > most) complete = false;
      else if (best && changes.length === most && costOf(changes) >= costOf(best.changes)) continue;
      else if (pending) for (const part of this.divide(region, pending)) stack.push(part);
      else {
        const prediction = this.predictor.predict(applyChanges(this.row, changes));
        if (prediction.value !== this.present) best = { changes, prediction };
      }
    }
    return { best, complete };
  }

  /** The parts into which the next node divides a region, cheapest last. */
  private divide(region: Region, { node, next }: NonNullable<Region['pending']>): Region[] {
    const { tree } = this.predictor;
    const split = tree.split(node);
    if (!split) return [{ ...region, pending: next }];
    const { column } = split;
    const others = region.changes.filter((change) => change.column !== column);
    const parts = byBranch(split, region.columns.get(column) ?? this.everyValue(column));
    return Array.from(parts, ([branch, stretches]) => {
      const change = stretches
        .map((stretch) => this.changeInto(column, stretch))
        .reduce((least, other) => (other.cost < least.cost ? other : least));
      const children = branch === SPREAD ? tree.children(node) : [tree.child(node, branch)];
      return {
        columns: new Map(region.columns).set(column, stretches),
        changes: Object.is(change.from, change.to) ? others : [...others, change],
        pending: children.reduce((rest, child) => ({ node: child, next: rest }), next),
      };
    })
      .sort((a, b) => a.changes.length - b.changes.length || costOf(a.changes) - costOf(b.changes))
      .reverse();
  }

  private everyValue(column: number): Stretch[] {
    const own = this.row(column);
    const { levels } = this.model.columns[column];
    const stretches: Stretch[] = levels?.map((_, only) => ({ only })) ?? [{}];
    if (Number.isNaN(own) || (levels && own >= levels.length)) stretches.unshift({ only: own });
    if (!Number.isNaN(own) && this.blankable.has(column)) stretches.push({ only: NaN });
    return stretches;
  }

  private changeInto(column: number, stretch: Stretch): Change {
    const from = this.row(column);
    const to = nearest(stretch, from);
    const { min = 0, max = 0 } = this.model.columns[column].histogram ?? {};
    let cost = Number.isNaN(to) ? 2 : 1;
    if (Object.is(from, to)) cost = 0;
    else if (stretch.only === undefined && !Number.isNaN(from)) {
      // An infinite value is far from everything, but costs must still add up and compare.
      cost = Math.min(Math.abs(to - from) / (max - min || 1), 1e9);
    }
    return { ...stretch, column, from, to, cost };
  }
}

function costOf(changes: readonly Change[]): number {
  return changes.reduce((sum, change) => sum + change.cost, 0);
}

function byBranch(split: Split, stretches: readonly Stretch[]): Map<number, Stretch[]> {
  const parts = new Map<number, Stretch[]>();
  for (const stretch of stretches.flatMap((whole) => cutAt(whole, split.threshold))) {
    const branch = branchOf(split, nearest(stretch, NaN));
    const part = parts.get(branch);
    if (part) part.push(stretch);
    else parts.set(branch, [stretch]);
  }
  return parts;
}

function cutAt(stretch: Stretch, cut: number | undefined): Stretch[] {
  const { low = -Infinity, high = Infinity, only } = stretch;
  if (only !== undefined || cut === undefined || cut <= low || cut >= high) return [stretch];
  return [
    { ...stretch, high: cut },
    { ...stretch, low: cut },
  ];
}

/** The stretch's nearest value; for NaN, any of its values. */
function nearest({ low, high, only }: Stretch, value: number): number {
  if (only !== undefined) return only;
  if (high !== undefined && !(value <= high)) return high;
  if (low !== undefined && !(value > low)) return nextAbove(low);
  return Number.isNaN(value) ? 0 : value;
}

function nextAbove(value: number): number {
  if (value === 0) return Number.MIN_VALUE;
  const double = Float64Array.of(value);
  new BigInt64Array(double.buffer)[0] += value > 0 ? 1n : -1n;
  return double[0];
}
