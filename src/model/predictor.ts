import { zeros } from '../base/arrays';
import { answerAt, decide, likeliestClass, overruledTo, weightSharesAt, type Answer } from './answer';
import { SPREAD } from './route';
import type { Tree } from './tree';

/** A row's value in a column, coded as in a `Column`. */
export type RowValues = (column: number) => number;

/** A leaf, and the share of a row that reaches it. */
export interface Arrival {
  leaf: number;
  share: number;
}

export interface Prediction extends Answer {
  /** In tree order. One arrival with the whole row, unless a split spread it. */
  arrivals: Arrival[];
}

export class Predictor {
  private readonly leafPredictions: (Prediction | undefined)[];

  constructor(readonly tree: Tree) {
    this.leafPredictions = new Array<Prediction | undefined>(tree.size).fill(undefined);
  }

  /** Rows that end in the same single leaf get the same object, so callers can cache by it. */
  predict(row: RowValues): Prediction {
    const node = this.descend(0, row);
    return this.tree.isLeaf(node) ? this.atLeaf(node) : this.blend(this.spread(node, row));
  }

  /** Follows a row to a leaf, or to a split that spreads it. */
  private descend(from: number, row: RowValues): number {
    const { tree } = this;
    let node = from;
    while (!tree.isLeaf(node)) {
      const branch = tree.route(node, row(tree.column[node]));
      if (branch === SPREAD) break;
      node = tree.child(node, branch);
    }
    return node;
  }

  private spread(from: number, row: RowValues): Arrival[] {
    const arrivals: Arrival[] = [];
    const pending = [{ node: from, share: 1 }];
    for (let next = pending.pop(); next; next = pending.pop()) {
      const node = this.descend(next.node, row);
      if (this.tree.isLeaf(node)) arrivals.push({ leaf: node, share: next.share });
      for (const child of this.tree.children(node).reverse()) {
        const share = next.share * branchShare(this.tree, child);
        if (share > 0) pending.push({ node: child, share });
      }
    }
    return arrivals;
  }

  private atLeaf(leaf: number): Prediction {
    return (this.leafPredictions[leaf] ??= { ...answerAt(this.tree, leaf), arrivals: [{ leaf, share: 1 }] });
  }

  private blend(arrivals: Arrival[]): Prediction {
    const { tree } = this;
    const blended = (listOf: (leaf: number) => number[]): number[] => {
      const totals = zeros(tree.width);
      for (const { leaf, share } of arrivals)
        listOf(leaf).forEach((amount, place) => (totals[place] += share * amount));
      return totals;
    };
    if (!tree.hasClasses)
      return { value: blended((leaf) => [this.atLeaf(leaf).value])[0], probabilities: [], arrivals };
    const probabilities = blended((leaf) => this.atLeaf(leaf).probabilities);
    const shares = tree.decision.ratesByRows && blended((leaf) => weightSharesAt(tree, leaf));
    const value = overruledTo(tree, mainLeaf(arrivals)) ?? decide(tree.decision, probabilities, shares);
    return { value, probabilities, arrivals };
  }
}

/** The leaf that is a row's segment: of those that a spread row reaches, the first with the largest share. */
export function mainLeaf(arrivals: readonly Arrival[]): number {
  return arrivals[likeliestClass(arrivals.map(({ share }) => share))].leaf;
}

/** The part of a spread row that goes from a node's parent to the node. */
export function branchShare(tree: Tree, node: number): number {
  const parent = tree.parent[node];
  const total = tree.weight(parent);
  return total > 0 ? tree.weight(node) / total : 1 / tree.children(parent).length;
}
