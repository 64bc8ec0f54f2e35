import type { Model } from '../../model/model';
import type { Split } from '../../model/node';
import { SPREAD } from '../../model/route';
import type { Tree } from '../../model/tree';
import { branchCondition } from '../../present/conditions';
import { describeSupport } from '../../present/explain';
import { testFor, type Syntax } from './syntax';

/** How a language writes a run of tests, of which the first that holds gives the answer. */
export interface Cascade extends Syntax {
  indent: string;
  when: (test: string) => string;
  /** Closes the block that `when` opened. */
  endWhen?: string;
  /** Open and close a run of tests. */
  brackets?: [string, string];
  /** Gives a value. `last` marks the one that follows the tests of a run. */
  give: (value: string, last: boolean) => string;
}

interface Run {
  lines: string[];
  valueAt: (leaf: number) => string;
  whenSpread: string;
}

/** Writes a tree in one language. */
export class Emitter<Target extends Cascade = Cascade> {
  /** Whether some row can go down several branches at once. */
  readonly spreads: boolean;
  /** How many blocks deep each node's code goes. */
  readonly nesting: Int32Array;

  constructor(
    readonly model: Model,
    readonly syntax: Target,
    readonly tree: Tree,
  ) {
    this.spreads = tree.questions().some((split) => this.test(split, SPREAD));
    this.nesting = new Int32Array(tree.size);
    for (let node = tree.size - 1; node >= 0; node--) {
      if (tree.isLeaf(node)) continue;
      const last = this.lastChild(node);
      this.nesting[node] = this.tree
        .children(node)
        .reduce((most, child) => Math.max(most, this.nesting[child] + (child === last ? 0 : 1)), 0);
    }
  }

  test(split: Split, branch: number): string | undefined {
    return testFor(this.model, this.syntax, split, branch);
  }

  /**
   * The whole tree as tests. Each node's deepest branch comes last and needs no block of its own, so blocks
   * nest no deeper than log2 of the leaves however deep the tree is. A row that is spread gets `whenSpread`.
   */
  cascade(level: number, valueAt: (leaf: number) => string, whenSpread = ''): string[] {
    const run: Run = { lines: [], valueAt, whenSpread };
    this.writeRun(run, 0, level);
    return run.lines;
  }

  /** One test, and the value to give if it holds. */
  guarded(test: string, value: string, level: number): string[] {
    const { when, give, endWhen } = this.syntax;
    const lines = [this.at(level, when(test)), this.at(level + 1, give(value, false))];
    return endWhen ? [...lines, this.at(level, endWhen)] : lines;
  }

  at(level: number, text: string): string {
    return this.syntax.indent.repeat(level) + text;
  }

  private writeRun(run: Run, first: number, outer: number): void {
    const { model, tree, syntax } = this;
    const { lines, valueAt, whenSpread } = run;
    // No one reads through an ensemble, and its size is what limits it.
    const explains = !model.combine;
    const brackets = tree.split(first) && syntax.brackets;
    const level = brackets ? outer + 1 : outer;
    if (brackets) lines.push(this.at(outer, brackets[0]));
    let node = first;
    for (let split = tree.split(node); split; split = tree.split(node)) {
      const last = this.lastChild(node);
      const spread = this.test(split, SPREAD);
      if (spread) lines.push(...this.guarded(spread, whenSpread, level));
      for (const child of tree.children(node)) {
        const test = child === last ? undefined : this.test(split, tree.branch[child]);
        if (!test) continue;
        lines.push(this.at(level, syntax.when(test)));
        this.writeRun(run, child, level + 1);
        if (syntax.endWhen) lines.push(this.at(level, syntax.endWhen));
      }
      if (explains)
        lines.push(
          this.at(level, syntax.comment(`Otherwise ${branchCondition(model, split, tree.branch[last])}`)),
        );
      node = last;
    }
    const answer = syntax.give(valueAt(node), node !== first);
    lines.push(
      this.at(level, explains ? `${answer}  ${syntax.comment(describeSupport(model, tree, node))}` : answer),
    );
    if (brackets) lines.push(this.at(outer, brackets[1]));
  }

  private lastChild(node: number): number {
    return this.tree
      .children(node)
      .reduce((deepest, child) => (this.nesting[child] >= this.nesting[deepest] ? child : deepest));
  }
}
