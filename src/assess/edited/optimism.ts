import { countWhile, keepRows } from '../../base/arrays';
import { growRows } from '../../learn/grow/grow';
import { sortRowsHere } from '../../learn/parallel/sortRows';
import { lossesAsLeaves, OBJECTIVES } from '../../learn/prune/objectives';
import { Tree } from '../../model/tree';
import { foldsForScoring, outcomesFor } from '../validation/refitting';
import type { RowPlan } from '../validation/rowPlan';

/** A fold's tree grows on no more rows than this, so that the first edit of a huge tree is quick too. */
const MOST_ROWS = 100_000;
/** Splits are pooled while their savings are within this factor, and until there are this many. */
const POOL = { factor: 1.5, least: 10 };

interface Point {
  /** The loss that a split saves on the rows that it was grown on. */
  saving: number;
  /** How much of that it fails to save on as many unseen rows. */
  optimism: number;
}

/** A tree's figures, in the units of the score. */
export interface Outlook {
  training: number;
  /** What its root alone has on the training rows. */
  root: number;
  unseen: number;
}

/**
 * How far training rows flatter a tree, split by split. Full trees are grown on the score's folds, and show how much
 * of a saving of each size is luck. On random labels that is all of it, whatever the tree's shape.
 */
export class Optimism {
  /** By saving, from 0 up. */
  private readonly curve: Point[];
  /** The root's mean loss on unseen rows, and the mean loss at which the score is 0. */
  private readonly rootLoss: number;
  private readonly scale: number;
  private readonly weights: Float64Array | undefined;

  /** With `stakes`, an error counts as much as its class's stake. */
  constructor(
    private readonly plan: RowPlan,
    stakes?: readonly number[],
  ) {
    const { data, settings } = plan;
    const { blocks } = plan;
    this.weights = stakes ? data.targets.map((label, row) => stakes[label] * (blocks?.[row] ?? 1)) : blocks;
    // As an edit does.
    const unlimited = {
      ...settings,
      maxDepth: undefined,
      maxLeaves: undefined,
      minGain: 0,
      minSamplesSplit: 2,
    };
    const points: Point[] = [];
    const roots = outcomesFor(plan);
    for (const fold of foldsForScoring(plan)) {
      const step = Math.ceil(fold.train.length / MOST_ROWS);
      const [train, test] = [fold.train, fold.test].map((rows) =>
        keepRows(rows, (place) => place % step === 0),
      );
      const tree = new Tree(growRows(data, unlimited, sortRowsHere(data, train)).nodes).deciding(
        plan.decision,
      );
      const [learned, tested] = [train, test].map((rows) => this.savings(tree, rows));
      const ratio = this.casesIn(train) / this.casesIn(test);
      for (let node = 0; node < tree.size; node++) {
        const sign = learned[node] < 0 ? -1 : 1;
        if (!tree.isLeaf(node))
          points.push({
            saving: sign * learned[node],
            optimism: sign * (learned[node] - ratio * tested[node]),
          });
      }
      roots.add(
        tree.collapse(() => ({ reason: 'by-hand' })),
        test,
      );
    }
    this.curve = pooled(points);
    const isClass = data.classCount > 0;
    this.rootLoss = roots.mean((row) => roots.loss(row, isClass) * (stakes?.[data.targets[row]] ?? 1));
    this.scale = isClass ? 1 : roots.mean(roots.squaredDeviations());
  }

  of(tree: Tree): Outlook {
    const rows = this.plan.training;
    const cases = this.casesIn(rows);
    const savings = this.savings(tree, rows);
    let saved = 0;
    let luck = 0;
    for (let node = 0; node < tree.size; node++) {
      if (tree.isLeaf(node)) continue;
      saved += savings[node];
      luck += (savings[node] < 0 ? -1 : 1) * this.at(Math.abs(savings[node]));
    }
    const scoreAt = (saving: number): number =>
      this.scale > 0 ? 1 - (this.rootLoss - saving / cases) / this.scale : 1;
    return { training: scoreAt(saved), root: scoreAt(0), unseen: scoreAt(saved - luck) };
  }

  /** Between the curve's points it is a line. Beyond them, a larger saving has no more luck in it. */
  private at(saving: number): number {
    const { curve } = this;
    const next = countWhile(curve.length, (place) => curve[place].saving <= saving);
    const [below, above] = [curve[next - 1], curve.at(next)];
    if (!above) return below.optimism;
    return (
      below.optimism +
      ((above.optimism - below.optimism) * (saving - below.saving)) / (above.saving - below.saving)
    );
  }

  /** By question: its loss on these rows as a leaf, less that of its branches. The score heeds no weights but counts. */
  private savings(tree: Tree, rows: Int32Array): Float64Array {
    const losses = lossesAsLeaves(
      tree,
      OBJECTIVES.errors,
      { ...this.plan.data, weights: this.weights },
      rows,
    );
    const savings = losses.slice();
    for (let node = 1; node < tree.size; node++) savings[tree.parent[node]] -= losses[node];
    return savings;
  }

  private casesIn(rows: Int32Array): number {
    const { blocks } = this.plan;
    return blocks ? rows.reduce((total, row) => total + blocks[row], 0) : rows.length;
  }
}

/** The means of runs of like savings. The first is that of the splits that save nothing. */
function pooled(points: Point[]): Point[] {
  points.sort((a, b) => a.saving - b.saving);
  const meanOf = (run: Point[]): Point => ({
    saving: run.reduce((total, { saving }) => total + saving, 0) / (run.length || 1),
    optimism: run.reduce((total, { optimism }) => total + optimism, 0) / (run.length || 1),
  });
  let from = countWhile(points.length, (place) => points[place].saving === 0);
  const curve = [meanOf(points.slice(0, from))];
  while (from < points.length) {
    const limit = Math.max(
      POOL.factor * points[from].saving,
      points[Math.min(points.length, from + POOL.least) - 1].saving,
    );
    const to = countWhile(points.length, (place) => points[place].saving <= limit);
    curve.push(meanOf(points.slice(from, to)));
    from = to;
  }
  return curve;
}
